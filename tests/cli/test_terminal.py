"""The real process at a terminal."""

import signal
import sys
from pathlib import Path

import pytest

from gojun.cli import terminal
from gojun.lint.settings import Settings
from samples import CLEAN, FAULTY, FAULTY_WITH_COMMA, FIXED

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
PROMPT = "\n> "


def paragraphs(*sentences):
    return "\n\n".join(sentences)


def start(*arguments):
    def heed_ctrl_c():  # tests that a shell started in the background inherit it as ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = ["-m", "gojun", *arguments]
    return pexpect.spawn(
        sys.executable, command, encoding="utf-8", timeout=120, preexec_fn=heed_ctrl_c
    )


def answer(child, *answers):
    for each in answers:
        child.expect_exact(PROMPT)
        child.sendline(each)


def finish(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_each_answer(linter, save):
    [finding] = linter.check(FAULTY, Settings())
    first = save("a.txt", paragraphs(*[FAULTY] * 4, *[FAULTY_WITH_COMMA] * 2))
    second, third = save("b.txt", paragraphs(FAULTY, FAULTY)), save("c.txt", FAULTY)
    child = start("fix", ".")
    answer(child, "ｙ", "", "what", "n", "2", "i", "y", "q")
    assert finish(child) == 0 and "3 文を直しました" in child.before
    other = finding.alternatives[0].suggestion
    chosen = paragraphs(FIXED, FAULTY, FAULTY, other, *[FAULTY_WITH_COMMA] * 2)
    assert first.read_text("utf-8") == chosen
    assert second.read_text("utf-8") == paragraphs(FIXED, FAULTY)
    assert third.read_text("utf-8") == FAULTY
    assert FAULTY_WITH_COMMA in Path(".gojun-ignore").read_text("utf-8")


def test_a_file_edited_meanwhile_is_kept_and_the_rest_go_on(save):
    edited, other = save("a.txt", FAULTY), save("b.txt", FAULTY)
    child = start("fix", ".")
    child.expect_exact(PROMPT)
    save(edited, CLEAN + FAULTY)
    child.sendline("a")
    assert finish(child) == 2 and "changed since gojun read it" in child.before
    assert (edited.read_text("utf-8"), other.read_text("utf-8")) == (CLEAN + FAULTY, FIXED)


def test_ctrl_c_leaves_the_file_as_it_was(save):
    path = save("a.txt", paragraphs(FAULTY, FAULTY))
    child = start("fix", ".")
    answer(child, "y")
    child.expect_exact(PROMPT)
    child.sendintr()
    assert finish(child) == 130 and "Traceback" not in child.before
    assert path.read_text("utf-8") == paragraphs(FAULTY, FAULTY)


@pytest.mark.parametrize(("wait", "shown"), [(0, f"章 50%\r{' ' * 6}\r"), (3600, "")])
def test_progress_waits_and_then_wipes_itself(monkeypatch, capsys, wait, shown):
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", wait)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    progress = terminal.ProgressLine()
    progress.show("章 50%")
    progress.close()
    assert capsys.readouterr().err == shown
