"""AsciiDoc."""

import re

from gojun.markup.builder import Builder, Format
from gojun.markup.table import (
    BLANK_LINE,
    ENTITY,
    URL,
    Found,
    Table,
    atom,
    balanced,
    block,
    citation,
    comment_block,
    entity,
    glue,
    line_comment,
    mark,
    note,
    pair,
    pin,
    skip,
    unit,
)
from gojun.markup.tokens import JAPANESE

_CHARACTER = r"(?:.|\n(?![ \t]*\n))"
_SPAN = rf"{_CHARACTER}{{1,1000}}?"
_TIGHT_SPAN = rf"\S(?:{_CHARACTER}{{0,1000}}?\S)??"
_BRACKETED = balanced(r"\[", r"\]", r"[^\[\]\\\n]++|\\.|\n(?![ \t]*\n)", 2)
_ROLE = r"(?:\[[\w.#-]{1,50}+\])?"
_MAY_LINK = r"""(?<![^\s<>()\[\];"'|*_])"""
_ATTRIBUTE = r"\{[\w-]++\}[!-Z^-~]{0,1000}+"
_TARGET = (
    rf"(?:(?:{_MAY_LINK}https?://|link:|xref:|mailto:)[^\s\[\]、。]{{0,1000}}+"
    rf"|{_MAY_LINK}{_ATTRIBUTE})"
)
_PARAGRAPH = r"(?:\n[ \t]*+\S.*+)*+"
_DELIMITER = r"-{4,}+|\.{4,}+|\+{4,}+|```"
_LIST_MARKER = r"[ \t]*+(?:[*.]++|-|•|\d++\.|[a-zA-Z]\.|<\d++>)[ \t]++(?:\[[ x*]\] )?"

_INLINE = (
    (unit, r"\\(?P<body>[*_`#^~+{\[<|])"),
    (entity, ENTITY),
    (note, rf"footnote:[\w-]*+\[(?P<body>{_BRACKETED})\]"),
    (citation, rf"cite(?:np)?:[\w-]*+\[{_BRACKETED}\]"),
    (mark, r"\[\[[^\[\]\n]++\]\]|\(\(\([^()\n]++\)\)\)|\{(?:empty|zwsp|wj)\}|\^[^\s^]{1,50}+\^"),
    (unit, r"\(\((?P<body>[^()\n]++)\)\)"),
    (atom, rf"``{_SPAN}``|\+\+\+{_SPAN}\+\+\+|\+\+{_SPAN}\+\+|`[^`\n]++`|~[!-}}]++~"),
    (atom, rf"(?<![\w;:\\])\+{_TIGHT_SPAN}\+(?!\w)"),
    (pair, rf'{_TARGET}\[(?P<body>[^\[\]="\n][^\[\]="]{{0,1000}}?)\^?\]'),
    (pair, r"<<[^,<>\s]++, *(?P<body>[^<>\n]++)>>"),
    (atom, rf"(?:{_TARGET}|(?<![a-z])[a-z]{{3,12}}+:[^\s\[\]、。]{{0,300}}+)\[{_BRACKETED}\]"),
    (atom, rf"<<[^<>\n]++>>|\{{[\w-]++\}}|{URL}"),
    (pair, rf"{_ROLE}(?P<two>\*\*|__|##)(?P<body>{_SPAN})(?P=two)"),
    (pair, rf"(?<![\w;:}}]){_ROLE}(?P<one>[*_#])(?P<body>{_TIGHT_SPAN})(?P=one)(?!\w)"),
    # Japanese has no spaces but those that emphasis and links need around them.
    (glue, rf"(?<=[{JAPANESE}]) (?=[*_#]\S|(?:https?://[^\s\[]{{1,1000}}+|{_ATTRIBUTE})\[)"),
    (glue, rf"(?<=\S[*_#]) (?=[{JAPANESE}])"),
    (pin, r"[*#`]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])"),
)


def _table(out: Builder, found: Found) -> None:
    out.end_block()
    _CELLS.read_within(out, *found.body)
    out.end_block()


_STRUCTURE = (
    (skip, BLANK_LINE),
    (comment_block, r"^(?P<slashes>/{4,}+)\n(?P<body>[\s\S]*?)(?:^(?P=slashes)$|\Z)"),
    (line_comment, r"^//.*"),
    (skip, rf"^(?P<fence>{_DELIMITER})(?:(?<=`).*)? *\n[\s\S]*?(?:^(?P=fence) *$|\Z)"),
    (_table, r"^\|={3,}+ *\n(?P<body>[\s\S]*?)(?:^\|={3,}+ *$|\Z)"),
    (skip, r"^(?P<data>[,:]===)\n[\s\S]*?(?:^(?P=data)$|\Z)"),
    (
        skip,
        r"^\[(?:source|listing|literal|comment|pass|verse|stem|latexmath|asciimath|,)[^\]\n]*+\] *"
        rf"(?:\n(?:\.[^.\s]|\[).*)*+(?:(?=\n(?:{_DELIMITER}))|\n--\n[\s\S]*?(?:^--$|\Z)|{_PARAGRAPH})",
    ),
    (skip, rf"\A= .*{_PARAGRAPH}|^[=#]{{1,6}} .*|^:!?[\w-]++!?:(?:.*\\\n)*+.*|^\[.*\] *$"),
    (skip, r"^[a-z]++::\S*?\[.*\] *$|^(?:[=*_]{4,}+|--|'''|<<<|\+) *$| \+ *$|^> "),
    (skip, rf"^{_LIST_MARKER}|^(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): "),
    (skip, rf"(?:\A|(?<=\n\n))[ \t]++\S.*+{_PARAGRAPH}"),  # an indented paragraph is literal
    (block, r"^\.(?P<body>[^.\s].*)"),
    (skip, r"(?:::++|;;)(?:[ \t]++|$)"),
)
_CELLS = Table(
    (skip, r"(?<![^\s|])[\d.+*<>^]*+[lm]\|[^|]*+"),
    (skip, r"(?:(?<![^\s|])[\d.+*<>^]{0,9}+[adehsv]?)?\|"),
    *_STRUCTURE,
    *_INLINE,
)


def _shape(source: str) -> object:
    """Bare URLs and `code` need a space or the like around them, which the table does not ask."""
    links = re.findall(rf"{_MAY_LINK}https?://[!-~]++(\S?)", source)
    return sorted(map(bool, links)), len(re.findall(r"(?<![\w`])`[^`\n]++`(?![\w`])", source))


FORMAT = Format(Table(*_STRUCTURE, *_INLINE).read, glue=" ", delimiters="*_#h{", shape=_shape)
