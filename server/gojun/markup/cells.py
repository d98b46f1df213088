"""One sentence taken apart, and put together in a new order with its markup."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from gojun.markup.tokens import Kind

DEPTH = {Kind.OPEN: 1, Kind.CLOSE: -1}


class Cell(NamedTuple):
    """A character of prose, or a whole token of any other kind."""

    kind: Kind
    source: str
    text: str


class Permuted(NamedTuple):
    """`lifted` are the line breaks taken out, as offsets in the old source less its breaks.

    `seams` are where parts meet and `former` where those breaks' words went, in the new prose.
    """

    cells: list[Cell]
    lifted: list[int]
    seams: set[int]
    former: set[int]
    is_ragged: bool
    """Whether the writer broke the lines by sense, and not to a width."""


def offsets(cells: Sequence[Cell]) -> list[int]:
    return list(accumulate((len(cell.text) for cell in cells), initial=0))


def columns(cells: Sequence[Cell]) -> list[int]:
    widths = (0 if cell.kind is Kind.WRAP else len(cell.source) for cell in cells)
    return list(accumulate(widths, initial=0))


def depths(cells: Sequence[Cell]) -> list[int]:
    return list(accumulate((DEPTH.get(cell.kind, 0) for cell in cells), initial=0))


def cuts(cells: Sequence[Cell]) -> dict[int, int]:
    """For each offset of the prose that can be cut, the first cell that belongs after the cut."""
    found: dict[int, int] = {}
    opened: list[int] = []
    starts = offsets(cells)
    for i, cell in enumerate(cells):
        if cell.text:
            found[starts[i]] = opened[0] if opened else i
            opened.clear()
        elif cell.kind is Kind.OPEN:
            opened.append(i)
        elif cell.kind is Kind.CLOSE and opened:
            opened.pop()
    return found | {0: 0, starts[-1]: len(cells)}


def permute(cells: Sequence[Cell], parts: Sequence[range | str]) -> Permuted | None:
    """None where a part that moves holds half of a pair of markup, or a pin."""
    ranges = [part for part in parts if isinstance(part, range)]
    old = sorted(ranges, key=lambda part: part.start)
    starts, cut, column = offsets(cells), cuts(cells), columns(cells)
    if not all(part.start in cut and part.stop in cut for part in old):
        return None
    misplaced = [i for i, part in enumerate(old) if part != ranges[i]]
    moving = old[misplaced[0] : misplaced[-1] + 1] if misplaced else []

    # A part takes with it the markup of the characters that are dropped after it.
    pieces: dict[range, list[Cell]] = {part: [] for part in old}
    bounds = [0, *(cut[part.start] for part in old[1:]), len(cells)]
    breaks: dict[range, list[int]] = {part: [] for part in old}
    lifted = []
    for part, (first, last) in zip(old, pairwise(bounds), strict=True):
        for i in range(first, last):
            cell, is_kept = cells[i], starts[i] in part
            if cell.kind is Kind.WRAP and (part in moving or not is_kept):
                lifted.append(column[i])
                breaks[part].append(min(starts[i], part.stop) - part.start)
                cell = Cell(Kind.TEXT, cell.text, cell.text)
            if cell.source and (is_kept or not cell.text):
                pieces[part].append(cell)
        if pieces[part][-1].kind is Kind.GLUE:
            pieces[part].pop()
    if moving and not _free(pieces, moving, ranges[misplaced[0]], ranges[misplaced[-1]]):
        return None

    wraps = (column[i] for i, cell in enumerate(cells) if cell.kind is Kind.WRAP)
    lines = [end - start for start, end in pairwise(wraps)]
    new = Permuted([], lifted, set(), set(), bool(lines) and 2 * min(lines) < max(lines))
    at = 0
    for each in parts:
        new.seams.add(at)
        if isinstance(each, range):
            new.cells.extend(pieces[each])
            new.former.update(at + was for was in breaks[each])
        else:
            if at in new.former and each.strip():
                new.former.add(at + len(each.rstrip()))
            new.cells.extend(Cell(Kind.TEXT, character, character) for character in each)
        at += len(each)
    return new


def _free(
    pieces: dict[range, list[Cell]], moving: Sequence[range], first: range, last: range
) -> bool:
    """Hands the markup around all the moving pieces to the new `first` and `last` of them.

    Tells whether each piece is then whole.
    """
    region = [cell for part in moving for cell in pieces[part]]
    visible = [i for i, cell in enumerate(region) if cell.text]
    depth = depths(region)
    floor = min(depth[visible[0] : visible[-1] + 1])
    if floor < 0:
        return False
    head = region[: depth.index(floor)]
    closers = (i for i in range(visible[-1], len(region)) if depth[i + 1] < floor)
    tail = region[next(closers, len(region)) :]
    del pieces[moving[0]][: len(head)]
    del pieces[moving[-1]][len(pieces[moving[-1]]) - len(tail) :]
    for part in moving:
        depth = depths(pieces[part])
        if min(depth) < 0 or depth[-1] or any(cell.kind is Kind.PIN for cell in pieces[part]):
            return False
    pieces[first][:0] = head
    pieces[last] += tail
    return True
