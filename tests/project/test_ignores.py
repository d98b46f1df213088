import shutil
import subprocess
from dataclasses import replace

import pytest

from gojun.errors import GojunError
from gojun.lint.finding import Finding
from gojun.project.ignores import FILENAME, add_ignores, read_ignores

BLANK = Finding("rule", "message", 0, 1, (0, 1), (0, 1), "", "", None, (), 1.0)
FINDINGS = sorted(
    (replace(BLANK, prose=f"{n} 番目の文だ。") for n in range(8)), key=lambda f: f.key
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / FILENAME


def test_it_lists_each_sentence_once_whatever_the_order_of_adding(path, tmp_path):
    assert read_ignores(path) == frozenset()
    add_ignores(path, FINDINGS[:3:-1])
    add_ignores(path, FINDINGS * 2)
    add_ignores(tmp_path / "at once", FINDINGS)
    assert read_ignores(path) == {each.key for each in FINDINGS}
    assert path.read_bytes() == (tmp_path / "at once").read_bytes()
    lines = path.read_text("utf-8").splitlines()
    assert lines[2:] == ["version 1", *(f"{each.key} {each.prose}" for each in FINDINGS)]


def test_any_sentence_takes_one_line(path):
    odd = replace(BLANK, prose="# あ\n\u2028\x1b[2J\0\ud800い")
    add_ignores(path, [odd])
    assert read_ignores(path) == {odd.key}
    assert path.read_text("utf-8").splitlines()[-1].endswith("[2J  い")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_the_writers_notes_and_line_ends_are_kept(path, encoding):
    a, b, c = (f"{each.key} {each.prose}" for each in FINDINGS[:3])
    path.write_text(f"version 1\n{a}\n# 引用なので\n{c}\n", encoding, newline="\r\n")
    add_ignores(path, FINDINGS[:3])
    assert path.read_bytes().decode() == f"version 1\r\n{a}\r\n{b}\r\n# 引用なので\r\n{c}\r\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version 2\n", "upgrade gojun"),
        ("version 1\n<<<<<<< HEAD\n", ":2: a merge conflict"),
        ("version 1\n\nただの文だ。\n", ":3: expected"),
    ],
)
def test_a_file_that_is_not_understood_is_named_and_kept(path, text, message):
    path.write_text(text, "utf-8")
    for use in read_ignores, lambda path: add_ignores(path, FINDINGS):
        with pytest.raises(GojunError, match=message):
            use(path)
    assert path.read_text("utf-8") == text


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_two_branches_merge(tmp_path):
    shared = FINDINGS[::2]
    paths = [tmp_path / name for name in ("ours", "base", "theirs")]
    for path, own in zip(paths, ([FINDINGS[1]], [], [FINDINGS[5]]), strict=True):
        add_ignores(path, shared)
        add_ignores(path, own)
    subprocess.run(["git", "merge-file", *paths], check=True)
    assert read_ignores(paths[0]) == {each.key for each in (*shared, FINDINGS[1], FINDINGS[5])}
