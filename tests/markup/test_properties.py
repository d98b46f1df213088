"""Seeded random documents and fixes, for each format."""

import random
import re
from collections import Counter
from itertools import pairwise

import pytest
from docutils.core import publish_doctree
from markdown_it import MarkdownIt

from gojun.markup import EXTENSIONS, read
from manuscripts import prose

NOUNS = ["写真", "友人", "旅行", "会議", "資料", "来週", "東京", "部長", "「規則」", "API"]
PARTICLES = "をがにでとへ"

MARKDOWN = ["**@**", "*@*", "[@](a#b)", "[@][r]", "`@`", "$x$", "@[^1]", "<b>@</b>", "~~@~~"]
FORMATS = {
    # How a noun may be marked up, and what may stand around a paragraph and before its lines.
    "a.txt": (
        ["｜@《よみ》", "《《@》》", "@［＃「@」に傍点］"],
        [("@", ""), ("題\n\n> @", "> "), ("・@", "　")],
    ),
    "a.md": (
        MARKDOWN,
        [
            ("@", ""),
            ("> 1. @", ">    "),
            ("- a\n  - @", "    "),
            (":::tip\n@\n:::", ""),
            ("|a|\n|-|\n|@|", None),
        ],
    ),
    "a.mdx": ([*MARKDOWN, "{a.b}", "<X a={1} />"], [("@", ""), ("<A>\n    @\n</A>", "    ")]),
    "a.html": (
        [
            "<em>@</em>",
            "<a href='a'><b>@</b></a>",
            "<code>@</code>",
            "<ruby>@<rt>よみ</rt></ruby>",
            "@&amp;",
        ],
        [("<p>@</p>", "  "), ("<table><tr><td>@<td>a</table>", "")],
    ),
    "a.tex": (
        [
            "\\emph{@}",
            "{\\bf @}",
            "$x$",
            "\\verb|%|",
            "@\\cite{a}",
            "@\\footnote{注だ。}",
            "\\ruby{@}{よみ}",
            "\\TeX ",
        ],
        [("@", ""), ("\\begin{itemize}\n\\item @\n\\end{itemize}", "  "), ("\\caption{@}", "\t")],
    ),
    "a.rst": (
        ["\\ **@**\\ ", "\\ ``@``\\ ", "\\ :math:`x`\\ ", "@\\ [1]_\\ ", "\\ `@ <a>`__\\ "],
        [("@", ""), ("* @", "  "), (".. note::\n\n   @", "   "), (".. [2] @", "   ")],
    ),
    "a.adoc": (
        ["**@**", "__@__", "``@``", "<<a,@>>", "@footnote:[注だ。]", "link:a[@]", "{name}"],
        [("@", ""), ("* @", "  "), ("NOTE: @", ""), ("|===\n|@\n|===", "")],
    ),
    "a.re": (
        ["@<b>{@}", "@<code>{@}", "@<ruby>{@,よみ}", "@@<fn>{a}", "@<href>{a, @}"],
        [("@", ""), (" * @", "   "), ("//note{\n@\n//}", ""), ("//footnote[a][@]", None)],
    ),
    "a.typ": (
        ["*@*", "_@_", "`@`", "$x$", "#emph[@]", "@#footnote[注だ。]", '#link("a")[@]'],
        [("@", ""), ("- @", "  "), ("#figure([a],\n  caption: [@],\n)", "    ")],
    ),
}
ENDINGS = {"a.md": "\n\n[r]: a\n\n[^1]: a\n", "a.rst": "\n\n.. [1] a\n"}


def markdown_structure(source):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source)
    return [(t.type, sorted(c.type for c in t.children or [] if c.type != "text")) for t in tokens]


def rst_structure(source):
    tree = publish_doctree(source, settings_overrides={"report_level": 5})
    return Counter((n.parent.tagname, n.tagname) for n in tree.findall() if n.parent and n.children)


OTHER_PARSERS = {"a.md": markdown_structure, "a.rst": rst_structure}


def document(rng, name):
    """A page with one long sentence, and the source of each of that sentence's phrases."""
    styles, frames = FORMATS[name]
    frame, prefix = rng.choice(frames)
    phrases = [
        re.sub("@(?!<)", noun, rng.choice(styles) if rng.random() < 0.5 else "@") + particle
        for noun, particle in zip(rng.sample(NOUNS, 6), rng.sample(PARTICLES, 6), strict=True)
    ]
    text = rng.choice(["", "雨だ。"])
    for phrase in phrases:
        wraps = prefix is not None and rng.random() < 0.25
        comma = rng.random() < 0.3 or (wraps and name == "a.txt")
        text += phrase + "、" * comma + (f"\n{prefix}" if wraps else "")
    source = frame.replace("@", text + "見せた。" + rng.choice(["", "雪だ。"])) + ENDINGS.get(
        name, "\n"
    )
    return source.replace("\n", rng.choice(["\n", "\r\n"])), phrases


def shuffled(rng, text):
    """The span of the long sentence, and parts for a random order with random commas."""
    start = 3 * text.startswith("雨だ。")
    phrases = [
        range(start + match.start(), start + match.end())
        for match in re.finditer(f"[^、{PARTICLES}]+[{PARTICLES}]", text[start:])
    ]
    i, j = sorted(rng.sample(range(len(phrases) + 1), 2))
    phrases[i:j] = rng.sample(phrases[i:j], j - i)
    parts = [part for phrase in phrases for part in [phrase, "、"][: rng.choice([1, 1, 2])]]
    end = text.index("見せた。") + 4
    return start, end, [*parts, range(end - 4, end)]


@pytest.mark.parametrize("name", FORMATS)
def test_a_fix_keeps_the_structure(name):
    rng, offered = random.Random(name), 0
    for _ in range(150):
        source, phrases = document(rng, name)
        [block] = [each for each in read(source, name).blocks if "見せた" in each.text]
        start, end, parts = shuffled(rng, block.text)
        assert sum(isinstance(part, range) for part in parts) == len(phrases) + 1, source
        if not (edit := block.rearrange(start, end, parts)):
            continue
        offered += 1
        fixed = source[: edit[0]] + edit[2] + source[edit[1] :]
        new = "".join(p if isinstance(p, str) else block.text[p.start : p.stop] for p in parts)
        texts = [each.text for each in read(source, name).blocks]
        texts[texts.index(block.text)] = block.text[:start] + new + block.text[end:]
        assert sorted(each.text for each in read(fixed, name).blocks) == sorted(texts), source
        assert all(phrase.removeprefix("\\ ") in fixed for phrase in phrases), source
        assert sorted(re.sub(r"、|\\ ", "", fixed)) == sorted(re.sub(r"、|\\ ", "", source))
        if structure := OTHER_PARSERS.get(name):
            assert structure(fixed) == structure(source), source
    assert offered >= 120


JUNK = [
    *"\n\n\n\r\t 　\0\ud800\ufeff\ufffc𠮷*_`$%&#@|\\{}[]<>()=+-:.~^!\"'/｜《》［］「」、。",
    *["雨が", "傘を", "さした。", "API"],
    *"** ``` :: // //} ［＃ <!-- --> <![ &# <ruby> </ruby> <rt> <code>".split(),
    *r"\begin{a} \end{a} \emph{ \footnote{ \verb \item @<b>{ #f[ #f( |=== {/* */} :::".split(),
    *["\n- ", "\n> ", "\n.. note:: ", "\n+--+\n", "\n== ==\n", "](a)", "\n    ", "[^1]"],
]


@pytest.mark.parametrize("name", FORMATS)
def test_broken_input_reads_and_fixes_without_harm(name):
    rng = random.Random(name)
    for _ in range(300):
        source = "".join(rng.choices(JUNK + ["雨が", "傘を"] * 12, k=rng.randint(1, 30)))
        for block in read(source, name).blocks:
            size = len(block.text)
            spans = [block.source_span(i, i + 1) for i in range(size)]
            assert all(0 <= start < end <= len(source) for start, end in spans), source
            assert all(a == b or a[1] <= b[0] for a, b in pairwise(spans)), source
            a, b = sorted(rng.choices(range(size + 1), k=2))
            if edit := block.rearrange(0, size, [range(a, b), range(a), range(b, size)]):
                fixed = source[: edit[0]] + edit[2] + source[edit[1] :]
                new = block.text[a:b] + block.text[:a] + block.text[b:]
                # In so little text, one fix can tip the habit of spacing Latin words.
                texts = [each.text.replace(" ", "") for each in read(fixed, name).blocks]
                assert new.replace(" ", "") in texts, source


@pytest.mark.parametrize("name", FORMATS)
def test_deep_nesting_does_not_hide_the_rest(name):
    for opener, closer in ["{}", "[]", ("> ", ""), ("* ", ""), ("<b>", "</b>"), ("#emph[", "]")]:
        source = f"{opener * 1500}あ{closer * 1500}\n\n<p>雨だ。\n"
        assert prose(source, name)[-1].endswith("雨だ。")


def test_every_format_is_walked():
    assert {name[1:] for name in FORMATS} <= EXTENSIONS
