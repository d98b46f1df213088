import json
import os
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from gojun import markup
from gojun.model import shipped
from gojun.model.folder import WEIGHTS
from gojun.project.text import MAX_BYTES
from samples import CLEAN, FAULTY, FAULTY_WITH_COMMA, FIXED, PHRASE


@pytest.fixture
def flagged(gojun):
    """The path of each finding."""

    def run(*arguments, **keywords):
        found = json.loads(gojun("check", "--format", "json", *arguments, **keywords).stdout)
        return [Path(each["path"]).as_posix() for each in found]

    return run


def test_exit_status_and_summary(gojun, save):
    assert "検査するファイルがありません" in gojun("check").stdout
    save("a.md", CLEAN)
    result = gojun("check")
    assert (result.exit_code, result.stdout) == (
        0,
        "1 ファイルを検査しました。指摘はありません。\n",
    )
    save("b.md", FAULTY)
    result = gojun("check", "--language", "en")
    assert result.exit_code == 1
    assert result.stdout.endswith("\n1 finding in 2 files. `gojun fix` can mend 1.\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", "binary"), (b"a\0b", "binary")],
)
def test_a_bad_file_is_one_line_and_does_not_stop_the_others(gojun, save, content, cause):
    if content:
        save("bad.md", content)
    alone = gojun("check", "bad.md")
    [line] = alone.output.splitlines()
    assert alone.exit_code == 2 and line.startswith("error: bad.md: ") and cause in line
    both = gojun("check", "bad.md", str(save("good.md", FAULTY)))
    assert both.exit_code == 2 and FIXED in both.stdout


def test_a_file_that_trips_a_reader_does_not_stop_the_others(gojun, save, monkeypatch):
    read = markup.read
    monkeypatch.setattr(
        markup, "read", lambda text, name: read(text, name) if name > "b" else 1 / 0
    )
    save("a.md", FAULTY), save("b.md", FAULTY)
    result = gojun("check")
    assert result.exit_code == 2 and "a.md: not checked" in result.stderr
    assert "b.md:1:1" in result.stdout


def test_a_file_past_the_limit_is_refused(gojun):
    with Path("big.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    result = gojun("check")
    assert result.exit_code == 2 and "big.txt: larger than the limit of 64 MiB" in result.stderr


def test_a_damaged_model_is_one_line_even_with_nothing_to_check(gojun, save):
    shutil.copytree(shipped(), "model", ignore=shutil.ignore_patterns(WEIGHTS))
    save(f"model/{WEIGHTS}", b"cut short")
    result = gojun("check", "--model", "model", "-", stdin="English")
    [line] = result.output.splitlines()
    assert result.exit_code == 2 and "the model is missing or damaged" in line


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp932", "euc_jp", "iso2022_jp"]
)
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_files_as_they_are_saved_give_the_findings_of_the_clean_one(gojun, save, encoding, newline):
    text = f"{CLEAN}\n\n{CLEAN}{FAULTY}\n"
    name = str(save("原稿 1/第一 章.txt", text))
    clean = gojun("check", "--format", "json", name).stdout
    save(name, "\ufeff" * (encoding == "utf-16-be") + text.replace("\n", newline), encoding)
    assert FIXED in clean and gojun("check", "--format", "json", name).stdout == clean


@pytest.mark.parametrize(
    "typed",
    [
        lambda text: text.replace("。", "．"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\u3000" + text,
        lambda text: text.replace("。", "｡"),
    ],
)
def test_text_as_it_is_typed_gets_the_same_fix(gojun, typed):
    assert gojun("fix", "-", stdin=typed(FAULTY)).stdout == typed(FIXED)


def test_half_width_kana_gets_the_same_fix(gojun):
    text = FAULTY.replace(PHRASE, "ﾋﾞﾃﾞｵを")
    assert gojun("fix", "-", stdin=text).stdout == FIXED.replace(PHRASE, "ﾋﾞﾃﾞｵを")


def test_folders_honour_gitignore_and_exclude(flagged, save):
    kept = ["B.MD", "docs/a.md", "docs/keep.gen.md"]
    skipped = ["build/a.md", "docs/a.gen.md", "docs/local.md", "下書き/a.md", "docs/own.md"]
    for name in [*kept, *skipped, "node_modules/a.md", "a.py", "._a.md"]:
        save(name, FAULTY)
    save(".gitignore", "\ufeffbuild/\r\n*.gen.md\r\nbin\\\r\n")
    save("docs/.gitignore", "!keep.gen.md\n/local.md\n")
    save(".git/info/exclude", "own.md\n")
    save("gojun.toml", 'exclude = ["下書き/"]')
    assert sorted(flagged()) == kept
    assert flagged("docs") == kept[1:]
    assert flagged("build", "docs/local.md") == ["build/a.md", "docs/local.md"]


def test_exclude_covers_named_files_and_standard_input(gojun, flagged, save):
    save("gojun.toml", 'exclude = ["old"]\nlanguage = "en"')
    result = gojun("check", str(save("old/a.md", FAULTY)))
    assert result.exit_code == 0 and "Skipped 1 file" in result.stdout
    assert flagged("-", "--stdin-filename", "old/b.md", stdin=FAULTY) == []
    assert flagged("-", "--stdin-filename", "new/b.md", stdin=FAULTY) == ["new/b.md"]
    assert gojun("fix", "-", "--stdin-filename", "old/b.md", stdin=FAULTY).stdout == FAULTY


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_file_is_checked_once_and_links_do_not_loop(flagged, save):
    save("a.md", FAULTY)
    Path("b.md").symlink_to("a.md")
    Path("loop").symlink_to(".")
    Path("dangling.md").symlink_to("nothing")
    assert flagged(".", "a.md") == ["a.md"]


def test_each_file_has_the_nearest_settings_and_options_come_first(gojun, flagged, save):
    save("gojun.toml", 'language = "en"')
    save("sub/gojun.toml", 'keep-together = ["写真を旅行"]')
    save("a.md", FAULTY), save("sub/a.md", FAULTY)
    assert flagged() == ["a.md"]
    assert "1 finding in 1 file" in gojun("check", "a.md").stdout
    assert "1 件の指摘" in gojun("check", "a.md", "--language", "ja").stdout


def test_bad_settings_are_reported_once_and_spoil_only_their_folder(gojun, save):
    save("sub/gojun.toml", 'sensitivty = "high"')
    names = [str(save(name, FAULTY)) for name in ("sub/a.md", "sub/b.md", "c.md")]
    for arguments in ([], names):
        result = gojun("check", *arguments)
        [line] = result.stderr.splitlines()
        assert "unknown key 'sensitivty'; did you mean 'sensitivity'?" in line
        assert result.exit_code == 2 and "c.md:1:1" in result.stdout


def test_a_baseline_silences_old_findings_wherever_they_move(gojun, flagged, save, monkeypatch):
    save("docs/a.md", FAULTY)
    monkeypatch.chdir("docs")
    assert gojun("check", "--update-baseline").exit_code == 0
    assert FAULTY in Path("../.gojun-ignore").read_text("utf-8")
    save("a.md", f"{CLEAN}\n\n{FAULTY}\n"), save("b.md", FAULTY_WITH_COMMA)
    assert flagged() == ["b.md"]
    assert gojun("fix", "--diff", "a.md").stdout == ""


def test_text_that_is_not_japanese_loads_no_model(save):
    save("a.md", "Only English here.\n")
    command = [sys.executable, "-X", "importtime", "-m", "gojun", "check"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "click" in imported
    assert not imported & {"numpy", "onnxruntime", "pygls", "torch"}


def test_the_real_process_needs_no_utf8_locale(save):
    save("原稿 1/章.md", FAULTY, "cp932")
    env = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-m", "gojun", "check"], capture_output=True, env=env)
    assert (done.returncode, done.stderr) == (1, b"")
    assert "章.md:1:1" in done.stdout.decode() and FIXED in done.stdout.decode()
