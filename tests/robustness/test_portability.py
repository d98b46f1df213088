"""Machines with no UTF-8 locale, no ASCII paths or no POSIX."""

import re
import shutil
from pathlib import Path

import pytest
import unidic_lite

import gojun
from gojun.model import shipped
from lsp.client import Client
from robustness.process import posix_only, run
from samples import FAULTY, FIXED, PHRASE

PACKAGE = Path(gojun.__file__).parent
POSIX = re.compile(
    r"\b(?:import|from) (?:fcntl|grp|pty|pwd|resource|termios|tty)\b"
    r"|\bos\.(?:fork|f?chown|fchmod|get\w*[ug]id|getloadavg|killpg|nice|set[sp]\w*id|sysconf|uname)\b"
    r"|\bsignal\.(?:SIG(?!INT|TERM|_)|alarm|setitimer)|add_signal_handler|/dev/|/proc/|/tmp\b"
)
SAYS_WHERE_IT_IS = """
import gojun, os, unidic_lite
os.write(2, os.fsencode(gojun.__file__ + unidic_lite.DICDIR))
"""


def test_the_code_names_nothing_that_windows_lacks():
    for path in PACKAGE.rglob("*.py"):
        assert not POSIX.findall(path.read_text("utf-8")), path


@pytest.fixture
def abroad(tmp_path_factory, monkeypatch, save):
    """gojun, its model, MeCab's dictionary and the cache in a Japanese folder, and a C locale."""
    home = tmp_path_factory.mktemp("home") / "山田 太郎's 表計算"
    shutil.copytree(PACKAGE, home / "gojun", ignore=shutil.ignore_patterns("models"))
    (home / "gojun" / "models").symlink_to(shipped())
    (home / "unidic_lite").symlink_to(Path(unidic_lite.__file__).parent)
    monkeypatch.setenv("PYTHONPATH", str(home))
    monkeypatch.setenv("GOJUN_CACHE_DIR", str(home / "キャッシュ"))
    for name, value in ("LC_ALL", "C"), ("PYTHONCOERCECLOCALE", "0"), ("PYTHONUTF8", "0"):
        monkeypatch.setenv(name, value)
    save("原稿 1/gojun.toml", 'exclude = ["下書き/"]')
    return home


@posix_only
def test_the_command_line_abroad(abroad, save):
    chapter, draft = save("原稿 1/章.md", FAULTY), save("原稿 1/下書き/章.md", FAULTY)
    done = run("check", "--format", "concise", before=SAYS_WHERE_IT_IS)
    assert done.stderr.count(str(abroad)) == 4  # once more as it starts anew in UTF-8
    assert re.findall("^(.*):1:1", done.stdout, re.MULTILINE) == [str(chapter)]
    assert list((abroad / "キャッシュ").iterdir())
    assert run("fix", "--write", "原稿 1").returncode == 0
    assert (chapter.read_text("utf-8"), draft.read_text("utf-8")) == (FIXED, FAULTY)
    assert FIXED in run("explain", FAULTY).stdout


@posix_only
def test_the_server_abroad(abroad, folder):
    with Client() as client:
        assert client.open(folder / "原稿 1/章.md", FAULTY).underlined() == [PHRASE]
        assert client.open(folder / "原稿 1/下書き/章.md", FAULTY).underlined() == []
        assert client.log == ""
