"""A block of prose, which knows where each character came from and how to reorder it safely."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from gojun.markup.cells import DEPTH, Cell, depths, permute
from gojun.markup.layout import glued, lay_out, padded
from gojun.markup.tokens import Joint, Kind, Token

_PADDING = re.compile(" ++(?=[^\r\n])")
_TWO_LINES = re.compile(r"[\r\n]*+((?:.{1,2000}+\n){2})")
_CONTEXT = 500
"""Characters of prose on each side of a sentence that are read again with its fix."""


@dataclass(frozen=True)
class Origin:
    """What the blocks of one document share. `offset` maps a token's offset into `source`."""

    source: str
    offset: Callable[[int], int]
    joint: Joint
    read: Callable[[str], list["Block"]]
    shape: Callable[[str], object]
    glue: str
    delimiters: str


@dataclass
class Block:
    """A paragraph, list item, cell, caption or footnote, as its reader sees it."""

    text: str
    tokens: list[Token] = field(repr=False)
    origin: Origin = field(repr=False)
    is_boxed: bool = False
    """Whether it is a cell of a table that is drawn with characters, and must keep its width."""

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(token.text) for token in self.tokens), initial=0))

    def _token_at(self, at: int) -> int:
        return bisect_right(self._starts, at) - 1

    def _character(self, at: int) -> tuple[int, int]:
        i = self._token_at(at)
        kind, start, end, _ = self.tokens[i]
        if kind is Kind.TEXT:
            start += at - self._starts[i]
            end = start + 1
        return self.origin.offset(start), self.origin.offset(end)

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        """The source of a range of the prose. An atom's takes in its delimiters."""
        last = self._character(end - 1)[1] if end else self._character(0)[0]
        return self._character(start)[0] if start < end else last, last

    def rearrange(
        self, start: int, end: int, parts: Sequence[range | str]
    ) -> tuple[int, int, str] | None:
        """The span of source that holds the sentence, and what to write there.

        `parts` are ranges of the prose in their new order, and new commas and spaces. What is in
        no range is dropped. None where the fix would cut across markup or change how it parses.
        """
        begin, cells = self._cells(start, end)
        own = [range(p.start - start, p.stop - start) if isinstance(p, range) else p for p in parts]
        is_whole = sum(len(cell.text) for cell in cells) == end - start
        if not is_whole or (new := permute(cells, list(filter(None, own)))) is None:
            return None
        origin, breaks = self.origin, [cell.source for cell in cells if cell.kind is Kind.WRAP]
        stop = begin + sum(len(cell.source) for cell in cells)
        if self.is_boxed and (padding := _PADDING.match(origin.source, stop)):
            stop = padding.end()
        is_sound = self._proof(start, end, "".join(cell.text for cell in new.cells), begin, stop)
        for layout in lay_out(new, breaks, origin.joint):
            sources = (glued(layout, glue, origin.delimiters) for glue in ("", origin.glue))
            if self.is_boxed and padding:
                sources = (padded(each, origin.source[begin:stop]) for each in sources)
            if source := next(filter(is_sound, dict.fromkeys(sources)), None):
                return begin, stop, source
        return None

    def _cells(self, start: int, end: int) -> tuple[int, list[Cell]]:
        """Where the sentence's source begins, and its cells with the pairs that reach into it."""
        first, last = self._token_at(start), self._token_at(end - 1)

        def cells_of(indices: range) -> Iterator[Cell]:
            for i in indices:
                kind, begin, stop, text = self.tokens[i]
                if kind is Kind.TEXT:
                    text = text[max(start - self._starts[i], 0) : end - self._starts[i]]
                    yield from (Cell(kind, each, each) for each in text)
                else:
                    span = slice(self.origin.offset(begin), self.origin.offset(stop))
                    yield Cell(kind, self.origin.source[span], text)

        depth = depths(list(cells_of(range(first, last + 1))))
        begin = self.source_span(start, end)[0]
        if self._starts[first] == start:
            first = self._reach(first, -1, -min(depth))
            begin = self.origin.offset(self.tokens[first].start)
        if self._starts[last + 1] == end:
            last = self._reach(last, 1, depth[-1] - min(depth))
        return begin, list(cells_of(range(first, last + 1)))

    def _reach(self, i: int, step: int, wanted: int) -> int:
        """Goes outward from a token, over markup alone, to the other halves of `wanted` pairs."""
        reached, found, most = i, 0, 0
        while most < wanted and 0 <= (i := i + step) < len(self.tokens) and not self.tokens[i].text:
            found -= step * DEPTH.get(self.tokens[i].kind, 0)
            if found > most:
                reached, most = i, found
        return reached

    def _proof(
        self, start: int, end: int, prose: str, begin: int, stop: int
    ) -> Callable[[str], bool]:
        """A test that new source for `begin` to `stop` reads as `prose`, and changes nothing else.

        It reads the fewest lines that show the sentence and its context as the document does.
        """
        origin, source = self.origin, self.origin.source
        sentence = self.source_span(start, end)[0]
        context = self.source_span(max(start - _CONTEXT, 0), min(end + _CONTEXT, len(self.text)))

        def around(text: str, at: int) -> tuple[str, str]:
            return text[max(at - _CONTEXT, 0) : at], text[at : at + end - start + _CONTEXT]

        for head, left, right in _excerpts(source, *context):
            blocks = origin.read(old := head + source[left:right])
            places = ((each, each._prose_offset(len(head) + sentence - left)) for each in blocks)
            twin, at = next(((each, at) for each, at in places if at is not None), (None, 0))
            if twin and around(twin.text, at) == around(self.text, start):
                break
        texts = [
            each.text[:at] + prose + each.text[at + end - start :] if each is twin else each.text
            for each in blocks
        ]
        expected = sorted(texts), _markup(blocks), origin.shape(old)

        def is_sound(new: str) -> bool:
            changed = head + source[left:begin] + new + source[stop:right]
            found = origin.read(changed)
            texts = sorted(each.text for each in found)
            return (texts, _markup(found), origin.shape(changed)) == expected

        return is_sound

    def _prose_offset(self, at: int) -> int | None:
        """The offset of the character of prose whose source begins at `at`."""
        i = bisect_left(range(len(self.text)), at, key=lambda each: self._character(each)[0])
        return i if i < len(self.text) and self._character(i)[0] == at else None


def _excerpts(source: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """Ever more lines around a span, from one on each side to the whole source.

    Each is tried alone, and then under the first two lines of its run of lines. Those may open a
    long table or list, which would otherwise be read in full for each fix.
    """
    margin = 1
    while start > 0 or end < len(source):
        limit = margin + 2 * _CONTEXT
        left, right = max(start - limit, 0), min(end + limit, len(source))
        start = max(source.rfind("\n", left, max(start - margin, 0)) + 1, left)
        start = max(source.rfind("\n", left, max(start - 1, 0)) + 1, left)
        for _ in range(2):
            end = source.find("\n", min(end + margin - 1, right), right) + 1 or right
        yield "", start, end
        top = max(source.rfind("\n\n", 0, start), source.rfind("\n\r\n", 0, start), 0)
        if head := _TWO_LINES.match(source, top, start):
            yield head[1], start, end
        margin = max(200, margin * 4)
    yield "", 0, len(source)


def _markup(blocks: Sequence[Block]) -> Counter[tuple[Kind, str]]:
    return Counter(
        (token.kind, token.text.strip())
        for block in blocks
        for token in block.tokens
        if token.kind not in (Kind.TEXT, Kind.GLUE)
    )
