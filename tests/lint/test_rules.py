"""The examples in docs/rules.md are what the shipped model really does."""

import re
from pathlib import Path

import pytest

import gojun
from gojun.lint.rules import RULES
from gojun.order.ambiguity import find_ambiguity
from trees import reading

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/rules.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^## (\S+)\n(.*?)(?=^## )", PAGE, re.S | re.M))
EXAMPLES = [
    (rule, *pair)
    for rule, text in SECTIONS.items()
    for pair in re.findall("✗ (.+)\n.*✓ (.+)", text)
]


def test_every_rule_has_a_section():
    assert set(SECTIONS) == set(RULES)


@pytest.mark.parametrize(("rule", "before", "after"), EXAMPLES)
def test_the_example_of_each_rule(rule, before, after):
    [finding] = gojun.check(before)
    assert (finding.rule, finding.suggestion) == (rule, after)
    assert gojun.check(after) == []


def test_an_ambiguous_modifier_is_shown_from_high_and_never_fixed():
    [text] = re.findall(r"\? (.+)", SECTIONS["ambiguous-modifier"])
    assert gojun.check(text) == []
    [finding] = gojun.check(text, sensitivity="high")
    assert (finding.rule, finding.fix) == ("ambiguous-modifier", None)
    assert len(finding.alternatives) == 1
    assert gojun.fix(text, sensitivity="high") == text


def test_two_plausible_heads_give_both_readings():
    doubtful = reading("若い 先生が 教える 生徒だ。")
    assert find_ambiguity(doubtful) is None
    doubtful.arcs[0] = [0, 0.6, 0, 0.4]
    found = find_ambiguity(doubtful)
    assert (found.near, found.tree.heads[0], found.order) == (1, 3, [1, 2, 0, 3])


def test_the_readmes_sample_is_found_and_repaired():
    text = (ROOT / "examples/sample.md").read_text("utf-8")
    assert len(gojun.check(text, filename="sample.md")) >= 3
    assert gojun.check(gojun.fix(text, filename="sample.md"), filename="sample.md") == []
