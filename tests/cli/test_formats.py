import json
import os
import re
from pathlib import Path

import click
import jsonschema
import pytest
from wcwidth import wcswidth

from gojun import markup
from gojun.cli.formats import FORMATS
from samples import CLEAN, FAULTY, FIXED, PHRASE

HERE = Path(__file__).parent
SARIF_SCHEMA = HERE / "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
LEAD = "𠮷田だ。"


@pytest.fixture
def report(gojun, save):
    def run(output, text=f"{CLEAN}\r\n\r\n{LEAD}{FAULTY}\r\n", name="章 1,2.txt"):
        return gojun("check", "--format", output, str(save(name, text))).stdout

    return run


@pytest.mark.parametrize("lead", ["", "𠮷田のｶﾞｲﾄﾞ😀か\u3099 abc だ。", "\u3000", CLEAN * 20])
def test_text_marks_the_phrase_on_a_line_that_fits(report, lead):
    _, line, marks, proposal, *_ = report("text", lead + FAULTY + CLEAN * 3).splitlines()
    assert marks.index("^") == wcswidth(line[: line.index(PHRASE)])
    assert marks.count("^") == wcswidth(PHRASE) and wcswidth(line) < 80
    assert proposal.endswith(FIXED)


def test_a_phrase_is_marked_on_each_of_its_lines(report):
    wrapped = "> " + FAULTY.replace(PHRASE, f"{PHRASE[:2]}\n> {PHRASE[2:]}")
    _, first, marks, second, more, *_ = report("text", wrapped, "a.md").splitlines()
    assert (first, marks) == (f" 1 | > {PHRASE[:2]}", "   |   ^^^^")
    assert second.startswith(f" 2 | > {PHRASE[2:]}") and more == "   | ^^^^"


def test_colour_shows_the_moved_phrase_unless_no_color_is_set(report, monkeypatch):
    plain = report("text")
    monkeypatch.setenv("FORCE_COLOR", "1")
    coloured = report("text")
    assert FIXED.replace(PHRASE, click.style(PHRASE, fg="green", bold=True)) in coloured
    monkeypatch.setenv("NO_COLOR", "1")
    assert report("text") == plain == click.unstyle(coloured)


def test_concise_is_a_line_a_finding(report):
    assert re.fullmatch(rf"章 1,2\.txt:3:5: [a-z-]+ .*{PHRASE}.*\n", report("concise"))


def test_json(report):
    [found] = json.loads(report("json"))
    assert (found["start"], found["end"]) == ({"line": 3, "column": 5}, {"line": 3, "column": 8})
    assert (found["path"], found["original"], found["suggestion"]) == ("章 1,2.txt", FAULTY, FIXED)
    assert PHRASE in found["message"] and found["rule"] and 0 < found["confidence"] <= 1
    assert json.loads(report("json", CLEAN)) == []


def test_sarif_locates_the_phrase_and_the_fix(report):
    [result] = json.loads(report("sarif"))["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%E7%AB%A0%201%2C2.txt"},
        "region": {"startLine": 3, "startColumn": 5, "endLine": 3, "endColumn": 8},
    }
    [change] = result["fixes"][0]["artifactChanges"][0]["replacements"]
    assert change["insertedContent"]["text"] == FIXED
    assert change["deletedRegion"]["endColumn"] == 1 + len(LEAD + FAULTY)


@pytest.mark.skipif(
    not (SARIF_SCHEMA.exists() or os.getenv("CI")), reason="run: npm install --prefix tests/cli"
)
def test_sarif_follows_its_schema(gojun, save):
    schema = json.loads(SARIF_SCHEMA.read_bytes())
    validator = jsonschema.validators.validator_for(schema)(schema)
    save("a.md", f"{FAULTY}\n\n" * 2), save("b.md", CLEAN)
    for names, succeeds in (["b.md"], True), (["a.md", "missing.md"], False):
        log = json.loads(gojun("check", "--format", "sarif", *names).stdout)
        validator.validate(log)
        assert log["runs"][0]["invocations"][0]["executionSuccessful"] is succeeds


def test_github(report):
    [line] = report("github").splitlines()
    assert line.startswith("::warning file=章 1%2C2.txt,line=3,endLine=3,col=5,endColumn=7,title=")
    assert line.endswith(f"%0A=> {FIXED}")


def test_rdjson_counts_bytes(report):
    [found] = json.loads(report("rdjson"))["diagnostics"]
    line = (LEAD + FAULTY).encode()

    def covered(span):
        return line[span["start"]["column"] - 1 : span["end"]["column"] - 1].decode()

    [suggestion] = found["suggestions"]
    assert covered(found["location"]["range"]) == PHRASE
    assert (covered(suggestion["range"]), suggestion["text"]) == (FAULTY, FIXED)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file name")
@pytest.mark.parametrize("output", FORMATS)
def test_users_text_steers_no_terminal_and_no_workflow(report, output):
    aside = "（\x1bc\x07\x9b2J\u202e##[error]）"
    text = FAULTY.replace("旅行", f"旅行{aside}")
    printed = report(output, text, "::error::\x1b[2J\n::error::.txt")
    assert PHRASE in printed and not re.search(r"[\x07\x1b\x9b\u202e]", printed)
    ours = "::warning " if output == "github" else ()  # a command's own data is not searched
    others = "\n".join(line for line in printed.split("\n") if not line.startswith(ours))
    assert not re.search(r"(?m)^\s*::|##\[", others)
    if output == "json":
        assert json.loads(printed)[0]["original"] == text


def test_the_pre_commit_hook_asks_for_every_format():
    hooks = (HERE.parents[1] / ".pre-commit-hooks.yaml").read_text("utf-8")
    listed = re.search(r"files: \(\?i\)\\\.\((.*)\)\$", hooks)[1]
    assert {f".{extension}" for extension in listed.split("|")} == markup.EXTENSIONS
