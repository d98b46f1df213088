import errno
import io
import os
import random

import pytest

from gojun.errors import GojunError
from gojun.lint.finding import Edit
from gojun.project.atomic import replace_bytes
from gojun.project.text import read_stream
from samples import CLEAN, FAULTY

TWO_CODES = [b"\xfb\xfc", b"\xee\xe0"]  # both are 髙 in Shift_JIS
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX owners and links")


def read(data):
    return read_stream(io.BytesIO(data), "a.txt")


@pytest.mark.parametrize(
    ("codec", "mark", "special"),
    [
        ("utf-8", "", "𠮷"),
        ("utf-8", "\ufeff", "😀"),
        ("utf-16-le", "\ufeff", "𠮷"),
        ("utf-16-be", "\ufeff", "𠮷"),
        ("cp932", "", "①ｱ"),
        ("euc_jis_2004", "", "①ｱ"),
    ],
)
def test_splicing_moves_characters_with_their_own_bytes(codec, mark, special):
    rng = random.Random(0)
    for _ in range(10):
        codes = [char.encode(codec) for char in f"{CLEAN}\r\n{special} a\n{FAULTY}"]
        if codec == "cp932":
            codes[3:3] = [rng.choice(TWO_CODES)]
        saved = read(mark.encode(codec) + b"".join(codes))
        cuts, edits = sorted(rng.sample(range(len(codes) + 1), 6)), []
        for start, middle, end in reversed([cuts[:3], cuts[3:]]):
            edits.append(Edit(start, end, saved.text[middle:end] + "、" + saved.text[start:middle]))
            codes[start:end] = [*codes[middle:end], "、".encode(codec), *codes[start:middle]]
        assert saved.splice(edits) == mark.encode(codec) + b"".join(codes)


def test_every_short_line_is_read_as_it_was_written():
    text = CLEAN + FAULTY
    for start in range(len(text) - 5):
        line = text[start : start + 6]
        for codec in ("utf-8", "cp932", "euc_jp"):
            assert read(line.encode(codec)).text == line


def test_a_character_that_the_encoding_lacks_is_refused():
    with pytest.raises(GojunError, match="save it as UTF-8"):
        read(FAULTY.encode("cp932")).splice([Edit(0, 1, "𠮷")])


@posix_only
def test_links_permissions_and_owners_are_kept(tmp_path):
    real, link = tmp_path / "real.md", tmp_path / "link.md"
    real.write_bytes(b"old")
    if os.geteuid() == 0:
        os.chown(real, 1234, 5678)
    real.chmod(0o640)
    os.utime(real, (0, 0))
    link.symlink_to(real.name)
    before = real.stat()
    replace_bytes(link, b"old", b"new")
    after = real.stat()
    assert link.is_symlink() and real.read_bytes() == b"new" and after.st_mtime > 0
    for name in ("st_mode", "st_uid", "st_gid"):
        assert getattr(after, name) == getattr(before, name)


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), GojunError), (KeyboardInterrupt, KeyboardInterrupt)],
)
def test_a_write_that_fails_midway_loses_and_leaves_nothing(tmp_path, monkeypatch, fault, raised):
    def fail(descriptor):
        raise fault

    path = tmp_path / "a.md"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        replace_bytes(path, b"old", b"new")
    assert path.read_bytes() == b"old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("expected", [b"older", None])
def test_anothers_change_is_not_overwritten(tmp_path, expected):
    path = tmp_path / "a.md"
    path.write_bytes(b"theirs")
    with pytest.raises(GojunError, match="has changed"):
        replace_bytes(path, expected, b"new")
    assert path.read_bytes() == b"theirs"
