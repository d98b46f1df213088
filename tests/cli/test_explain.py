import re

import click

from gojun.cli.explain import draw
from gojun.lint.linter import Diagram
from samples import CLEAN, FAULTY, FIXED


def test_arcs_line_up_by_display_width():
    diagram = Diagram(["ﾃﾞｰﾀを", "CI から", "届いた", "表が", "示す。"], [4, 2, 3, 4, -1], [0])
    assert [click.unstyle(row) for row in draw(diagram, "red")] == [
        "         ﾃﾞｰﾀを─┐",
        "  CI から─┐     │",
        "      届いた─┐  │",
        "           表が─┤",
        "            示す。",
    ]


def test_it_shows_both_trees_the_reason_and_the_confidence(gojun):
    result = gojun("explain", "--language", "en", FAULTY + CLEAN)
    before, after, reason, clean = result.stdout.split("\n\n")
    for drawing, sentence in (before, FAULTY), (after, FIXED):
        title, _, tree = drawing.partition("\n")
        assert title.endswith(sentence) and re.sub(r"[\s─┐┤│]", "", tree) == sentence
    assert re.search(r"\(confidence \d+%\)$", reason)
    assert result.exit_code == 0 and CLEAN in clean and clean.endswith("No finding.\n")
    assert gojun("explain", "--language", "en", "-", stdin=FAULTY + CLEAN).stdout == result.stdout


def test_it_says_when_there_is_nothing_to_explain(gojun):
    assert "日本語の文がありません" in gojun("explain", "English only.").stdout
