"""The reader that formats share: a table of patterns, each with what its match means.

A pattern begins with an ASCII character or one of `_STARTS`, and may name a group `body`.
Whatever no pattern matches is prose.
"""

import html
import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from gojun.markup.builder import Builder
from gojun.markup.tokens import Kind

_STARTS = "｜［※《"

BLANK_LINE = r"\n[ \t　]*+(?=\n)"
ENTITY = r"&(?:\w{1,32}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});"
URL = (
    r"https?://(?:[!#-'*-;=?-Z^-z~]|\([!-'*-~]{0,200}+\))+(?<![.,:;!?*_'])"
    r"(?:(?<=[/=#])(?![をにのはがでとへか])[^\s、。，．（）「」()<>\[\]]{1,200}+(?=[\s)）]|$))?"
)


class Found(NamedTuple):
    """A match, the span of its body, and the table that it came from."""

    start: int
    end: int
    body: tuple[int, int]
    table: "Table"


Action = Callable[[Builder, Found], None]


class Table:
    def __init__(self, *rules: tuple[Action, str]) -> None:
        self.rules = rules

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        choices = "|".join(
            f"(?:{pattern.replace('(?P<body>', f'(?P<body{i}>')})(?P<rule{i}>)"
            for i, (_, pattern) in enumerate(self.rules)
        )
        return re.compile(f"(?=[\t-~{_STARTS}])(?:{choices})", re.MULTILINE)

    def read(self, out: Builder, start: int = 0, end: int | None = None) -> None:
        end = len(out.text) if end is None else end
        for match in self._pattern.finditer(out.text, start, end):
            i = int(str(match.lastgroup).removeprefix("rule"))
            action, pattern = self.rules[i]
            span = match.span(f"body{i}" if "(?P<body>" in pattern else 0)
            out.prose(start, match.start())
            action(out, Found(*match.span(), span, self))
            start = match.end()
        out.prose(start, end)

    def read_within(self, out: Builder, start: int, end: int) -> None:
        out.nest(lambda: self.read(out, start, end), start, end)


def balanced(opener: str, closer: str, plain: str, depth: int = 6) -> str:
    """A pattern for what stands between two brackets: `plain` things, and brackets in pairs."""
    pattern = f"(?:{plain})*+"
    for _ in range(depth):
        pattern = f"(?:{plain}|{opener}{pattern}{closer})*+"
    return pattern


def skip(out: Builder, found: Found) -> None:
    """Block syntax, or a block that holds no prose."""
    out.end_block()


def block(out: Builder, found: Found) -> None:
    """Its body is a block of its own, such as a caption."""
    out.end_block()
    found.table.read_within(out, *found.body)
    out.end_block()


def pair(out: Builder, found: Found) -> None:
    """Emphasis, a link, or other markup around prose."""
    out.add(Kind.OPEN, found.start, found.body[0])
    found.table.read_within(out, *found.body)
    out.add(Kind.CLOSE, found.body[1], found.end)


def note(out: Builder, found: Found) -> None:
    """A footnote written in the sentence: a mark there, and a block of its own."""
    out.mark(found.start, found.end)
    with out.aside():
        found.table.read_within(out, *found.body)


def unit(out: Builder, found: Found) -> None:
    """Reads as its body and cannot be cut: an escaped character, a word with its ruby."""
    out.add(Kind.UNIT, found.start, found.end, out.text[slice(*found.body)].replace("\n", ""))


def entity(out: Builder, found: Found) -> None:
    out.add(Kind.UNIT, found.start, found.end, html.unescape(out.text[found.start : found.end]))


def comment_block(out: Builder, found: Found) -> None:
    out.comments.append((found.body[0], found.end))
    out.end_block()


def _spanning(method: Callable[[Builder, int, int], None]) -> Action:
    return lambda out, found: method(out, found.start, found.end)


def token(kind: Kind) -> Action:
    return lambda out, found: out.add(kind, found.start, found.end)


atom = _spanning(Builder.atom)
mark = _spanning(Builder.mark)
citation = _spanning(Builder.citation)
comment = _spanning(Builder.comment)
line_comment = _spanning(Builder.line_comment)
pin = token(Kind.PIN)
glue = token(Kind.GLUE)
