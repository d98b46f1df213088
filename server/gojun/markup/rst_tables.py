"""The grid tables and simple tables of reStructuredText, whose cells are told apart by column."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, pairwise, zip_longest

from gojun.markup.builder import Builder
from gojun.markup.layout import width
from gojun.markup.table import Table

_BORDER = r"={2,}+(?: ++={2,}+){1,200}+ *"
_ROWS = rf"(?:\n(?! *{_BORDER}).*+)++"
TABLE = re.compile(
    r"(?<!\S)(?<![\w=] )(?:(?P<grid>\+(?:-++\+)++ *(?:\n *[+|].*+)++)"
    rf"|(?P<border>{_BORDER})(?:{_ROWS}\n *{_BORDER}){{1,2}}?(?=\n *\n|\s*\Z))"
)
_BAR = re.compile(r"\|(?=\s|$)|(?<=\s)\||^\|")
_RULE = re.compile(r"[\s=+-]*+$|\s*\+[-=]")

Span = tuple[int, int]


def _lines(table: re.Match[str]) -> Iterator[tuple[int, str]]:
    """The offset and text of each line, from the column where the table begins."""
    text = table.string
    indent = table.start() - text.rfind("\n", 0, table.start()) - 1
    for line in re.compile(r"\n(.*)").finditer(text, *table.span()):
        yield line.start(1) + indent, line[1][indent:].rstrip()


def _cells(table: re.Match[str], line: str) -> list[Span]:
    if table["grid"]:
        return [(left.end(), right.start()) for left, right in pairwise(_BAR.finditer(line))]
    columns = list(accumulate(map(width, line), initial=0))
    edges = [bisect_left(columns, run.start()) for run in re.finditer("=+", table["border"])]
    return list(pairwise(min(edge, len(line)) for edge in [*edges, len(line)]))


def read_table(out: Builder, table: re.Match[str], inline: Table) -> None:
    rows: list[list[list[Span]]] = [[]]
    for start, line in _lines(table):
        if _RULE.match(line) or not (table["grid"] or line[0].isspace()):
            rows.append([])
        if not _RULE.match(line):
            rows[-1].append([(start + left, start + right) for left, right in _cells(table, line)])
    first = len(out.blocks)
    for row in rows:
        for cell in zip_longest(*row, fillvalue=(0, 0)):
            above = None
            for start, end in cell:
                text = out.text[start:end]
                start, end = end - len(text.lstrip()), start + len(text.rstrip())
                if text.rstrip().endswith("::") or text.lstrip().startswith(".. "):
                    break
                if start >= end or text.lstrip()[:2] in ("* ", "- "):
                    out.end_block()
                    start += 2
                elif above is not None:
                    out.wrap(above, start)
                inline.read(out, start, max(start, end))
                above = end
            out.end_block()
    for block in out.blocks[first:]:
        block.is_boxed = True


def table_shapes(source: str) -> object:
    """The columns at which each line's cells begin and end, which a fix must not shift."""
    shapes: list[object] = []
    for table in TABLE.finditer(source.replace("\r\n", "\n")):
        for _, line in _lines(table):
            cells = _cells(table, line)
            if table["grid"]:
                shapes.append([width(line[:right]) for _, right in cells])
            else:
                shapes.append([line[left:right][-1:].strip() == "" for left, right in cells[:-1]])
    return shapes
