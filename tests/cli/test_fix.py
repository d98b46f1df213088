import os
import shutil
import subprocess
from pathlib import Path

import pytest

from samples import CLEAN, FAULTY, FAULTY_WITH_COMMA, FIXED

AMBIGUOUS = "新しい社員が使う端末を用意した。"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
def test_only_the_sentence_changes(gojun, save, encoding):
    def document(sentence):
        return f"{CLEAN} \r\n\n\u3000{sentence}\r\n\r\n{sentence}\t".encode(encoding)

    result = gojun("fix", "-", stdin=document(FAULTY))
    assert (result.exit_code, result.stdout_bytes, result.stderr) == (0, document(FIXED), "")
    path = save("a.txt", document(FAULTY))
    assert gojun("fix", "--write", ".").exit_code == 0
    assert path.read_bytes() == document(FIXED)


def test_empty_input_stays_empty(gojun):
    result = gojun("fix", "-", stdin=b"")
    assert (result.exit_code, result.output) == (0, "")


def test_the_file_name_picks_the_format_of_standard_input(gojun):
    text = "---\ntitle: {0}\n---\n\n```\n{0}\n```\n\n[リンク]({0})\n\n{1}\n"
    result = gojun("fix", "-", "--stdin-filename", "a.md", stdin=text.format(FAULTY, FAULTY))
    assert result.stdout == text.format(FAULTY, FIXED)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize(("encoding", "workflow"), [("utf-8-sig", ""), ("cp932", "true")])
def test_outside_a_terminal_it_prints_a_patch(gojun, save, monkeypatch, encoding, workflow):
    monkeypatch.setenv("GITHUB_ACTIONS", workflow)
    text = "{0}\r\n\r\n::error::\r\n\r\n{0}"
    path = save("原稿/第 1 章.txt", text.format(FAULTY), encoding)
    result = gojun("fix", ".")
    assert result.exit_code == 1 and "--write" in result.stderr
    assert result.stdout_bytes.startswith(b"::stop-commands::" if workflow else b"--- a/")
    assert path.read_bytes() == text.format(FAULTY).encode(encoding)
    apply = ["git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"]
    subprocess.run(apply, input=result.stdout_bytes, check=True)
    assert path.read_bytes() == text.format(FIXED).encode(encoding)
    again = gojun("fix", "--diff", ".")
    assert (again.exit_code, again.stdout) == (0, "")


def test_an_ambiguous_sentence_is_left_to_the_writer(gojun, save):
    save("gojun.toml", 'enable = ["ambiguous-modifier"]\nlanguage = "en"')
    path = save("a.txt", AMBIGUOUS + FAULTY)
    assert "Left 1 ambiguous sentence" in gojun("fix", "--write", ".").stdout
    assert path.read_text("utf-8") == AMBIGUOUS + FIXED


def test_what_cannot_be_written_safely_is_left_and_the_rest_is_fixed(gojun, save):
    save("read-only.md", FAULTY).chmod(0o444)
    Path("twin.bak").hardlink_to(save("linked.md", FAULTY))
    save("table.csv", FAULTY), save("mail.txt", FAULTY, "iso2022_jp")
    causes = {
        "read-only.md": "read-only",
        "linked.md": "hard links",
        "table.csv": "does not know this format",
        "mail.txt": "save it as UTF-8",
    }
    before = [Path(name).read_bytes() for name in causes]
    result = gojun("fix", "--write", *causes, str(save("good.md", FAULTY)))
    assert result.exit_code == 2 and Path("good.md").read_text("utf-8") == FIXED
    assert [Path(name).read_bytes() for name in causes] == before
    for line, (name, cause) in zip(result.stderr.splitlines(), causes.items(), strict=True):
        assert name in line and cause in line


def test_a_clean_file_is_not_rewritten(gojun, save):
    path = save("a.md", CLEAN)
    os.utime(path, (0, 0))
    assert gojun("fix", "--write", ".").stdout == "変更はありません。\n"
    assert path.stat().st_mtime == 0


@pytest.mark.parametrize(
    "arguments", [[], ["--write", ""], ["--write", "--diff", "."], ["--write", "-", "."]]
)
def test_an_unclear_command_changes_nothing(gojun, save, arguments):
    path = save("a.md", FAULTY_WITH_COMMA)
    assert gojun("fix", *arguments).exit_code == 2
    assert path.read_text("utf-8") == FAULTY_WITH_COMMA
