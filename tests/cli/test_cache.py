import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from gojun.model import load, shipped
from gojun.model.folder import WEIGHTS
from gojun.project import cache
from samples import CLEAN, FAULTY, FAULTY_WITH_COMMA, PHRASE

TEXT = CLEAN + FAULTY + FAULTY_WITH_COMMA
CHECK = ("check", "--format", "json", "a.md")


@pytest.fixture
def expected(gojun, save):
    save("a.md", TEXT)
    output = gojun(*CHECK, "--no-cache").output
    assert PHRASE in output
    return output


@pytest.fixture
def database(cache_folder):
    return cache_folder / cache.FILE


def test_no_cache_writes_nothing(expected, cache_folder):
    assert not list(cache_folder.iterdir())


def test_a_second_run_gives_the_same_findings_with_no_model(gojun, expected, monkeypatch):
    assert gojun(*CHECK).output == expected
    monkeypatch.delattr(load, "load_model")
    assert gojun(*CHECK).output == expected


def test_a_second_run_imports_nothing_heavy(gojun, expected):
    gojun(*CHECK)
    command = [sys.executable, "-X", "importtime", "-m", "gojun", *CHECK]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.stdout == expected
    assert not {"numpy", "onnxruntime", "fugashi"} & set(done.stderr.split())


def test_it_holds_no_text(gojun, expected, database):
    gojun(*CHECK)
    data = database.read_bytes()
    for word in ("写真", "今日", "部屋"):
        assert word.encode() not in data and ascii(word)[1:-1].encode() not in data


def test_other_settings_are_judged_afresh(gojun, expected, save):
    gojun(*CHECK)
    save("gojun.toml", 'keep-together = ["写真を旅行"]')
    assert PHRASE not in gojun(*CHECK).output


def test_a_changed_model_is_judged_afresh(gojun, expected, folder):
    model = shutil.copytree(shipped(), folder / "model")
    assert gojun(*CHECK, "--model", "model").output == expected
    config = (model / "config.json").read_text("utf-8")
    (model / "config.json").write_text(config.replace('"normal": ', '"normal": 99', 1), "utf-8")
    assert gojun(*CHECK, "--model", "model").exit_code == 0


def test_a_damaged_shipped_model_ends_the_run_with_one_line(gojun, save, monkeypatch, folder):
    model = shutil.copytree(shipped(), folder / "m", ignore=shutil.ignore_patterns(WEIGHTS))
    monkeypatch.undo()
    monkeypatch.setattr(load, "shipped", lambda: model)
    result = gojun("check", "--no-cache", *(str(save(folder / n, TEXT)) for n in ("a.md", "b.md")))
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)


def test_damage_never_changes_a_finding(gojun, expected, database):
    gojun(*CHECK)
    sound, chance = database.read_bytes(), random.Random(0)
    used = [at for at, byte in enumerate(sound) if byte]
    for _ in range(60):
        data = bytearray(sound)
        for at in chance.sample(used, 3):
            data[at] ^= 1 << chance.randrange(8)
        database.write_bytes(data[: chance.choice([None, None, chance.randrange(len(data))])])
        assert gojun(*CHECK).output == expected


def test_a_ruined_cache_is_made_anew(gojun, expected, database):
    database.write_bytes(b"ruined" * 1000)
    assert [gojun(*CHECK).output for _ in range(2)] == [expected] * 2
    assert database.read_bytes().startswith(b"SQLite")


def test_a_cache_that_cannot_be_written_is_done_without(gojun, expected, monkeypatch, folder):
    monkeypatch.setenv("GOJUN_CACHE_DIR", str(folder / "a.md" / "cache"))
    assert gojun(*CHECK).output == expected


def test_it_is_bounded(gojun, expected, database, monkeypatch):
    monkeypatch.setattr(cache, "MAX_SENTENCES", 2)
    assert gojun(*CHECK).output == expected
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("SELECT count(*) FROM verdicts").fetchone() == (2,)


def test_parallel_runs_share_it(expected):
    command = [sys.executable, "-m", "gojun", *CHECK]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    runs = [subprocess.Popen(command, **pipes) for _ in range(4)]
    assert [run.communicate()[0] for run in runs] == [expected] * 4
