"""A reordered sentence as source text: its line breaks put back, its markup parted from words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from unicodedata import combining, east_asian_width

from gojun.markup.cells import Cell, Permuted, columns, cuts, depths
from gojun.markup.tokens import Joint, Kind

_ATTEMPTS = 4
_AFTER_COMMA = re.compile(r"(?<=[、，､])(?<!\d，)|(?<=,)(?= )")
_AFTER_PARTICLE = re.compile(
    "(?<=を)|(?:(?<=[がのにはへとでもてば])|(?<=から|より))(?![ぁ-んー\u3099\u309a]|[関対際])"
)
_NO_LINE_START = re.compile(r"[、，､,。．｡.！？!?・」』）)］】〉》ー　]")

# What each kind of place costs, in characters of distance from where the break was.
_COMMA, _SEAM, _PARTICLE, _FORMER, _IN_MARKUP = 0, 2, 4, 40, 10
_BY_SENSE = -10_000


def lay_out(new: Permuted, breaks: Sequence[str], joint: Joint) -> Iterator[list[Cell]]:
    """Ways to put the `breaks` back in their order, best first."""
    places = _places(new, joint) if new.lifted else {}
    column = columns(new.cells)
    for _ in range(_ATTEMPTS if new.lifted else 1):
        free, chosen = dict(places), []
        if len(free) < len(new.lifted):
            return
        for old in new.lifted:
            chosen.append(min((abs(column[i] - old) + cost, i) for i, cost in free.items())[1])
            del free[chosen[-1]]
        cells = list(new.cells)
        for i in sorted(chosen, reverse=True):
            cells[i : i + (cells[i].source == " ")] = [Cell(Kind.WRAP, "", "")]
        sources = iter(breaks)
        yield [c._replace(source=next(sources)) if c.kind is Kind.WRAP else c for c in cells]
        # Some break was in a bad place, and it may be any of them.
        for i in chosen:
            places[i] = max(places[i], 0) + _FORMER


def _places(new: Permuted, joint: Joint) -> dict[int, int]:
    """The cells before which a break would leave the prose as it is, each with its cost."""
    text = "".join(cell.text for cell in new.cells)
    costs = dict.fromkeys(new.former, _FORMER)
    costs |= {match.start(): _PARTICLE for match in _AFTER_PARTICLE.finditer(text)}
    costs |= dict.fromkeys(new.seams, _SEAM)
    costs |= {match.start(): _COMMA for match in _AFTER_COMMA.finditer(text)}
    if new.is_ragged:
        costs |= dict.fromkeys(new.former, _BY_SENSE)
    cut, depth = cuts(new.cells), depths(new.cells)
    places = {}
    for at, cost in costs.items():
        if not (0 < at < len(text) and at in cut) or text[at - 1] == " ":
            continue
        i = cut[at]
        space = " " if new.cells[i].source == " " else ""
        right = text[at + len(space) :][:1]
        is_taken = Kind.WRAP in (new.cells[i - 1].kind, new.cells[i].kind)
        if not (is_taken or _NO_LINE_START.match(right)) and joint(text[at - 1], right) == space:
            places[i] = cost + _IN_MARKUP * (depth[i] > 0)
    return places


def glued(cells: Sequence[Cell], glue: str, delimiters: str) -> str:
    """The source, with `glue` wherever one of the markup's `delimiters` touches a word."""
    source = cells[0].source
    for left, right in pairwise(cells):
        ends = left.kind not in (Kind.TEXT, Kind.OPEN) and left.source[-1] in delimiters
        begins = right.kind not in (Kind.TEXT, Kind.CLOSE) and right.source[0] in delimiters
        if (ends and _is_word(right)) or (begins and _is_word(left)):
            source += glue
        source += right.source
    return source


def _is_word(cell: Cell) -> bool:
    return cell.kind is Kind.TEXT and cell.text not in " 、，,。．."


def width(text: str) -> int:
    """In the columns of a terminal."""
    return sum(1 + (east_asian_width(c) in ("W", "F")) for c in text if not combining(c))


def padded(new: str, old: str) -> str:
    """`new` with the spaces that make its last line as wide as that of `old`."""
    return new + " " * (width(old.splitlines()[-1]) - width(new.splitlines()[-1]))
