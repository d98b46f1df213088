"""Re:VIEW."""

from gojun.markup.builder import Builder, Format
from gojun.markup.table import (
    BLANK_LINE,
    URL,
    Found,
    Table,
    atom,
    block,
    citation,
    comment,
    line_comment,
    mark,
    pair,
    pin,
    skip,
    unit,
)

_INSIDE = r"[^}\\\n]{0,2000}+(?:\\.[^}\\\n]{0,2000}+){0,100}+"
_BEFORE_COMMA = r"[^,}\\\n]{0,2000}+(?:\\.[^,}\\\n]{0,2000}+){0,100}+"
_ARGUMENT = r"(?:[^\]\\\n]|\\.)*+"
_ARGUMENTS = rf"(?:\[{_ARGUMENT}\])*+"
_LINES = r"(?:(?!//\}).*+\n?)*+"
_BODY = rf"(?:\{{[ \t]*${_LINES}(?://\}})?)?"
_STYLES = "b|i|u|strong|em|ami|bou|tcy|ins|del"
_BOXES = "note|memo|tip|info|warning|important|caution|notice|quote|lead|read|flushright|centering"

_INLINE = (
    (pair, rf"@<(?:{_STYLES})>\{{(?P<body>{_INSIDE})\}}"),
    (pair, rf"@<(?:{_STYLES})>(?P<fence>[$|])(?P<body>.{{0,2000}}?)(?P=fence)"),
    (pair, rf"@<href>\{{{_BEFORE_COMMA}, *(?P<body>{_INSIDE})\}}"),
    (unit, rf"@<(?:ruby|kw|idx)>\{{(?P<body>{_BEFORE_COMMA}){_INSIDE}\}}"),
    (mark, rf"@<(?:fn|endnote|hidx)>\{{{_INSIDE}\}}"),
    (comment, rf"@<comment>\{{{_INSIDE}\}}"),
    (citation, rf"@<bib>\{{{_INSIDE}\}}"),
    (skip, r"@<br>\{\}"),
    (atom, rf"@<\w+>(?:\{{{_INSIDE}\}}|\$[^$\n]*+\$|\|[^|\n]*+\|)|{URL}"),
    (pin, r"@<\w+>.?"),
    (unit, r"\\(?P<body>[\]}])"),
)
_CELLS = Table((line_comment, "^#@.*"), (skip, r"\t+|\n"), *_INLINE)


def _table(out: Builder, found: Found) -> None:
    """Its first line has a caption, and the rest are rows with tabs between the cells."""
    _BLOCKS.read(out, found.start, found.body[0] - 1)
    _CELLS.read(out, *found.body)
    out.end_block()


_BLOCKS = Table(
    (skip, BLANK_LINE),
    (line_comment, "^#@.*"),
    (block, r"^ +(?:\*+|\d+\.) (?P<body>.*+(?:\n[ \t]++(?![*:]+ |\d+\. |\n).*+)*+)"),
    (skip, r"^=.*|^ *: .*|^\*+ |^//\}"),
    (_table, rf"^//(?:em)?table{_ARGUMENTS}\{{[ \t]*\n(?P<body>{_LINES})"),
    (skip, rf"^//(?:{_BOXES}){_ARGUMENTS}\{{"),
    (block, rf"^//(?:emlist|emlistnum|emtable|source)\[(?P<body>{_ARGUMENT})\]{_ARGUMENTS}{_BODY}"),
    (
        block,
        r"^//(?:(?:foot|end)note|image|indepimage|(?:img)?table|list|listnum|texequation)"
        rf"\[{_ARGUMENT}\]\[(?P<body>{_ARGUMENT})\]{_ARGUMENTS}{_BODY}",
    ),
    (skip, rf"^//\w+{_ARGUMENTS}{_BODY}"),
    *_INLINE,
)

FORMAT = Format(_BLOCKS.read)
