"""Kills, full disks and peers that leave."""

import os
import sqlite3
import subprocess
import sys

import pytest

from gojun.model import load
from gojun.project import cache
from lsp.client import PATIENCE
from robustness.process import posix_only, run
from samples import FAULTY, FAULTY_WITH_COMMA, FIXED

KILLED_IN_THE_SECOND_WRITE = """
import os
writes = iter([lambda: None, lambda: os._exit(9)])
os.fsync = lambda descriptor: next(writes)()
"""
ROOM_FOR_100_BYTES = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"


def test_a_killed_fix_leaves_each_file_old_or_new_and_can_be_run_again(gojun, save):
    files = [save(name, FAULTY) for name in ("a.md", "b.md", "c.md")]
    assert run("fix", "--write", ".", before=KILLED_IN_THE_SECOND_WRITE).returncode == 9
    assert [each.read_text("utf-8") for each in files] == [FIXED, FAULTY, FAULTY]
    assert "2 文を直しました" in gojun("fix", "--write", ".").stdout
    assert [each.read_text("utf-8") for each in files] == [FIXED] * 3


@posix_only
def test_a_full_disk_costs_only_what_does_not_fit(save, folder):
    large, small = save("a.md", FAULTY + "\n" * 100), save("b.md", FAULTY)
    done = run("fix", "--write", ".", before=ROOM_FOR_100_BYTES)
    [line] = done.stderr.splitlines()
    assert done.returncode == 2 and line.startswith("error: a.md: not written")
    assert (large.read_text("utf-8"), small.read_text("utf-8")) == (FAULTY + "\n" * 100, FIXED)
    assert sorted(path.name for path in folder.iterdir()) == [".git", "a.md", "b.md"]


@posix_only
@pytest.mark.parametrize("streams", [["stdout"], ["stdout", "stderr"]])
def test_output_that_does_not_fit_is_an_error(save, folder, streams):
    with save("log", "-" * 100).open("ab") as full:
        done = run("check", before=ROOM_FOR_100_BYTES, **dict.fromkeys(streams, full))
    assert done.returncode == 2 and len((done.stderr or "error").splitlines()) == 1


@posix_only
def test_a_closed_pipe_is_quiet_and_not_taken_for_findings():
    reader, writer = os.pipe()
    os.close(reader)
    done = run("check", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@posix_only
def test_it_runs_with_no_standard_streams(save):
    save("a.md", "English.")
    assert run("check", "a.md", "-", preexec_fn=lambda: os.closerange(0, 3)).returncode == 0


def test_a_read_only_cache_is_used_and_left_as_it_is(gojun, save, cache_folder, monkeypatch):
    save("b.md", FAULTY)
    gojun("check")
    database, connect = cache_folder / cache.FILE, sqlite3.connect
    before = database.read_bytes()
    # Permissions would not stop root.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, wait: connect(f"{path.as_uri()}?mode=ro", uri=True)
    )
    save("a.md", FAULTY_WITH_COMMA)
    result = gojun("check")
    assert (result.stdout, result.stderr) == (gojun("check", "--no-cache").stdout, "")
    assert database.read_bytes() == before
    monkeypatch.delattr(load, "load_model")
    assert gojun("check", "b.md").exit_code == 1


@pytest.mark.parametrize("damage", [(b"TABLE v", b"TABL\xff v"), (b"t BLOB,", b"t BLOB ")])
def test_a_damaged_schema_is_made_anew(gojun, save, cache_folder, damage):
    save("a.md", FAULTY)
    expected, database = gojun("check").output, cache_folder / cache.FILE
    database.write_bytes(database.read_bytes().replace(*damage))
    assert [gojun("check").output for _ in range(2)] == [expected] * 2
    assert damage[0] in database.read_bytes()


def test_an_editor_that_dies_in_mid_message_as_the_model_loads_leaves_no_process():
    initialize = b'{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    server = subprocess.Popen([sys.executable, "-m", "gojun", "serve"], **pipes)
    try:
        server.stdout.close()
        server.stderr.close()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(initialize), initialize))
        server.stdin.write(b"Content-Length: 99\r\n\r\n{")
        server.stdin.close()
        server.wait(PATIENCE)
    finally:
        server.kill()
