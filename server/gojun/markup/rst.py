"""reStructuredText and Sphinx: blocks by tree-sitter, inline markup by the rules of docutils."""

import re
from collections.abc import Iterator

import tree_sitter_rst
from tree_sitter import Language, Node, Parser

from gojun.markup.builder import Builder, Format
from gojun.markup.rst_tables import TABLE, read_table, table_shapes
from gojun.markup.table import URL, Table, atom, citation, glue, mark, pair, pin, unit

_LANGUAGE = Language(tree_sitter_rst.language())

_DELIMITERS = r"\-/:、。，．・：；！？…―〜"
_BEFORE = rf"""(?<![^\s'"<(\[{{「『（【〈《［“‘{_DELIMITERS}])"""
_AFTER = rf"""(?![^\s'")>\]}}\\.,;!?」』）】〉》］”’{_DELIMITERS}])"""
_TIGHT = r"\S(?:[\s\S]{0,1000}?[^\s\\])??"
_ROLE = r":[\w.+:-]{1,50}:"
_WORD_ROLE = ":(?:ruby|abbr|term|index):"

_INLINE = Table(
    (glue, r"\\[ ]"),
    (lambda out, found: out.wrap(found.start, found.end), r"\\\n[ \t]*+"),
    (unit, r"\\(?P<body>.)"),
    (atom, rf"{_BEFORE}``{_TIGHT}``{_AFTER}"),
    (citation, rf"{_BEFORE}(?::cite(?::\w++)?:`[^`]++`|\[[A-Za-z][\w.-]*+\]_){_AFTER}"),
    (mark, rf"{_BEFORE}(?:\[(?:\d++|#[\w-]*+|\*)\]_|:su[bp]:`[^`]++`){_AFTER}"),
    (unit, rf"{_BEFORE}{_WORD_ROLE}`(?P<body>[^`<(]+?)(?<!\s)\s*+(?:[<(][^`]*+)?`{_AFTER}"),
    (pair, rf"{_BEFORE}(?::(?:ref|doc):)?`(?P<body>[^`<]+?)(?<!\s)\s++<[^`<>]++>`_{{0,2}}{_AFTER}"),
    (unit, rf"{_BEFORE}`(?P<body>[^`<]++)`__?{_AFTER}"),
    (atom, rf"{_BEFORE}(?:(?:{_ROLE})?`[^`]++`(?:{_ROLE}|__?)?|\|[^|\s][^|]*+\|_{{0,2}}){_AFTER}"),
    (pair, rf"{_BEFORE}(?P<stars>\*\*?+)(?P<body>{_TIGHT})(?P=stars){_AFTER}"),
    (atom, URL),
    (pin, rf"[*`|]|_{_AFTER}"),
)

_PROSE = frozenset(
    "note tip hint important warning caution attention danger error seealso todo epigraph"
    " highlights pull-quote compound glossary hlist".split()
)
"""Directives whose text may begin on their first line."""
_PROSE_BELOW = frozenset(
    "admonition topic sidebar figure only ifconfig container list-table table versionadded"
    " versionchanged deprecated column tab dropdown function class method attribute data"
    " exception option describe".split()
)
"""Directives that take arguments and options, and have prose after a blank line."""
_DIRECTIVE = re.compile(r"\.\. +(?:\w+:)?([\w-]+)::")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_OPTIONS = re.compile(r"[ \t]*+(?:\n[ \t]++:[\w-]++:.*+)*+")
_CAPTION = re.compile(r"(?:\.\. +(?:list-|csv-)?table::|^[ \t]+:caption:) +(.+)", re.MULTILINE)
_LITERAL = re.compile(r"(?<!\s)\s*+::[ \t]*$|::[ \t]*$", re.MULTILINE)
_DEEPEST_INDENT = re.compile(r"^(?:[ \t]{80}|[ \t]*+(?:(?:[-*+]|\w+\.) ++){20}).*", re.MULTILINE)

_SLOW_TO_PARSE = re.compile(r"(?<!\.\. )[*`|\[]++(?=\w)|(?<=^.{200}).++", re.MULTILINE)
"""Inline markup and the ends of long lines, in which the parser can take quadratic time."""
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n){20,}+")
"""At each of these the parser would look ahead over all the rest."""


class _Reader:
    """The parser reads an ASCII copy of the same length, so that its offsets are the text's."""

    def __init__(self, out: Builder) -> None:
        self._out = out
        # The parser knows no tables, so each becomes a paragraph of one word.
        copy = TABLE.sub(lambda match: "x" * (len(match[0]) - 1) + "\n", out.text)
        copy = _DEEPEST_INDENT.sub(self._too_deep, copy.replace("?", ";"))
        copy = _SLOW_TO_PARSE.sub(lambda match: "x" * len(match[0]), copy)
        copy = _BLANK_LINES.sub(lambda match: "\n".ljust(len(match[0]) - 1) + "\n", copy)
        self._copy = copy.encode("ascii", "replace").replace(b"?", b"x").replace(b"\0", b"x")
        self._read_to = 0

    def _too_deep(self, line: re.Match[str]) -> str:
        self._out.pass_over(*line.span())
        return "\n" * len(line[0])

    def read(self, begin: int, stop: int) -> None:
        source = self._copy[begin:stop] + b"\n"
        for node in _leaves(Parser(_LANGUAGE).parse(source).root_node):
            start = begin + node.start_byte
            end = min(begin + node.end_byte, stop)
            if node.type == "comment":
                self._out.comments.append(
                    (start, start + len(self._copy[start:end].splitlines()[0]))
                )
            elif start < self._read_to:
                pass
            elif node.type == "directive":
                self._directive(start, end)
            elif table := TABLE.match(self._out.text, start):
                read_table(self._out, table, _INLINE)
            else:
                self._paragraph(start + 2 * (node.type == "line"), end)

    def _paragraph(self, start: int, end: int) -> None:
        text = self._out.text
        if literal := _LITERAL.search(text, start, end):
            end = literal.start()
            line = text[text.rfind("\n", 0, start) + 1 : start]
            code = re.compile(rf"(?:\n(?:[ \t]{{{len(line) + 1}}}.*+|[ \t]*+$))*+", re.MULTILINE)
            self._read_to = match.end() if (match := code.match(text, literal.end())) else end
        _INLINE.read(self._out, start, end)
        self._out.end_block()

    def _directive(self, start: int, end: int) -> None:
        out = self._out
        if not (head := _DIRECTIVE.match(out.text, start, end)):
            return
        name = head[1].lower()
        blank = _BLANK_LINE.search(out.text, start, end)
        below = blank.start() if blank else end
        for caption in _CAPTION.finditer(out.text, start, below):
            self._paragraph(*caption.span(1))
        if name in _PROSE and (options := _OPTIONS.match(out.text, head.end(), end)):
            first = options.end()
            if out.text[first : first + 1].strip():
                self._paragraph(first, below)
            else:
                below = first
        if name in _PROSE | _PROSE_BELOW and below < end:
            out.nest(lambda: self.read(below + 1, end), below, end)


def _leaves(root: Node) -> Iterator[Node]:
    """The nodes that may hold prose, and the comments, in order."""
    stack = [root]
    while stack:
        node = stack.pop()
        if node.type in ("paragraph", "term", "line", "directive", "comment"):
            yield node
        elif node.type not in ("section", "substitution_definition", "doctest_block"):
            stack += reversed(node.named_children)


def _parse(out: Builder) -> None:
    _Reader(out).read(0, len(out.text))


FORMAT = Format(_parse, glue="\\ ", delimiters="*`:|[_", shape=table_shapes)
