"""What a fix does to the markup of its sentence."""

import pytest

from gojun.lint.settings import Settings
from manuscripts import reorder
from samples import FAULTY, FIXED, PHRASE

SWAP = "友人が/写真を/見せた。"


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "a.txt",
            "写真《しゃしん》を｜友人《とも》が見せた。",
            "｜友人《とも》が写真《しゃしん》を見せた。",
        ),
        ("a.md", "**写真**を[友人](a)が[^1]見せた。", "[友人](a)が[^1]**写真**を見せた。"),
        ("a.md", "**写真を友人が**見せた。", "**友人が写真を**見せた。"),
        ("a.md", "*雨だ。写真を友人が見せた。*", "*雨だ。友人が写真を見せた。*"),
        ("a.md", "**写真を、**[^1]友人が見せた。", "友人が**写真を**[^1]見せた。"),
        ("a.md", "> 写真を\r\n> 友人が見せた。", "> 友人が\r\n> 写真を見せた。"),
        ("a.md", "- 写真を友\n  人が見せた。", "- 友人が\n  写真を見せた。"),
        ("a.md", "写真を友人が見\nせた。", "友人が写真を見\nせた。"),
        (
            "a.html",
            "<ruby>写真<rt>え</rt></ruby>を&#21451;人が見せた。",
            "&#21451;人が<ruby>写真<rt>え</rt></ruby>を見せた。",
        ),
        (
            "a.tex",
            "写真\\footnote{注だ。}を % 覚え\n友人~\\cite{a}が見せた。",
            "友人~\\cite{a}が % 覚え\n写真\\footnote{注だ。}を見せた。",
        ),
        ("a.rst", "**写真**\\ を友人が見せた。", "友人が\\ **写真**\\ を見せた。"),
        ("a.adoc", "*写真* を友人が見せた。", "友人が *写真* を見せた。"),
        ("a.adoc", "写真を *友人* が見せた。", "*友人* が写真を見せた。"),
        ("a.re", "@<b>{写真}を友人@<fn>{a}が見せた。", "友人@<fn>{a}が@<b>{写真}を見せた。"),
        ("a.typ", "*写真*を#emph[友人]が見せた。", "#emph[友人]が*写真*を見せた。"),
    ],
)
def test_markup_travels_with_its_words(name, before, after):
    assert reorder(before, name, SWAP) == after


@pytest.mark.parametrize(
    ("name", "source", "order"),
    [
        ("a.md", "写真**を友**人が見せた。", SWAP),
        ("a.md", "写真を**友人が見せた**。", SWAP),
        ("a.md", "[写真を友人が]見せた。\n\n[写真を友人が]: a", SWAP),
        ("a.md", "写真を1. 友人が見せた。", "1. 友人が/写真を/見せた。"),
        ("a.md", "写真を# 友人が見せた。", "# 友人が/写真を/見せた。"),
        ("a.md", "**「写真」を**友人が見せた。", "友人が/「写真」を/見せた。"),
        ("a.txt", "｜写真を友人《あれ》が見せた。", SWAP),
        ("a.txt", "写真を友人が［＃「を友人が」に傍点］見せた。", SWAP),
        ("a.txt", "写真《え》を昨日見せた。", "昨日/写真を/見せた。"),
        ("a.tex", "写真を\\bf 友人が見せた。", SWAP),
        ("a.rst", "写真を- 友人が見せた。", "- 友人が/写真を/見せた。"),
    ],
)
def test_a_fix_that_would_change_the_markup_is_refused(name, source, order):
    assert reorder(source, name, order) is None


def test_a_new_comma_stays_outside_emphasis_and_before_the_line_break():
    source = "**写真を**\n友人が見せた。"
    assert reorder(source, "a.md", "写真を/<、>/友人が見せた。") == "**写真を**、\n友人が見せた。"


def test_a_line_break_avoids_a_place_where_it_would_start_a_list():
    fixed = reorder(
        "私が- 印の写真を\n昨日の朝に見せた。", "a.md", "私が/昨日の朝に/- 印の写真を/見せた。"
    )
    assert fixed.replace("\n", "") == "私が昨日の朝に- 印の写真を見せた。"
    assert fixed.count("\n") == 1
    assert "\n-" not in fixed


def test_lines_that_are_broken_by_sense_keep_their_words():
    source = "つまり、\n長い旅行から帰ってきた友人が\n写真を\n見せた。"
    fixed = reorder(source, "a.tex", "長い旅行から帰ってきた友人が/つまり、/写真を見せた。")
    assert fixed == "長い旅行から帰ってきた友人が\nつまり、\n写真を\n見せた。"


def test_a_drawn_table_keeps_its_columns():
    table = "+------------------------+\n| {} |\n+------------------------+\n"
    source, order = table.format("写真を友人が見せた。  "), "友人が/<、>/写真を/見せた。"
    assert reorder(source, "a.rst", order) == table.format("友人が、写真を見せた。")
    assert (
        reorder(
            source.replace("--+", "+").replace("   |", " |"), "a.rst", order.replace("、", "、、")
        )
        is None
    )


@pytest.mark.parametrize(
    ("name", "page", "phrase"),
    [
        ("a.txt", "お知らせ\r\n　{}\r\n", "写真《しゃしん》を"),
        ("a.md", "# 題\n\n> - {}\n", "[写真](a.png)を"),
        ("a.mdx", "<Note>\n    {}\n</Note>\n", "**写真**を"),
        ("a.html", "<p>{}</p>", "<ruby>写真<rt>しゃしん</rt></ruby>を"),
        ("a.tex", "\\caption{{{}}}", "\\emph{写真}\\cite{a}を"),
        ("a.rst", ".. note::\n\n   {}\n", "写真を"),
        ("a.adoc", "* {}\n", "**写真**を"),
        ("a.re", "//footnote[a][{}]\n", "@<b>{写真}を"),
        ("a.typ", "#figure(caption: [{}])\n", "*写真*を"),
    ],
)
def test_a_sentence_gets_the_fix_that_it_gets_in_plain_text(linter, name, page, phrase):
    [plain] = linter.check(FAULTY, Settings())
    assert plain.fix.suggestion.replace("、", "") == FIXED
    source = page.format(FAULTY.replace(PHRASE, phrase))
    [finding] = linter.check(source, Settings(), name)
    start, end = finding.fix.span
    fixed = source[:start] + finding.fix.suggestion + source[end:]
    assert fixed == page.format(plain.fix.suggestion.replace(PHRASE, phrase))
    assert linter.check(fixed, Settings(), name) == []
