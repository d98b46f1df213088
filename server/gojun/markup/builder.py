"""Collects what a format's reader finds into blocks."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial

from gojun.markup.block import Block, Origin
from gojun.markup.document import Document, disabled_spans
from gojun.markup.tokens import ATOM, JAPANESE, KANA, Joint, Kind, Token, joint

_DEEPEST = 20
_BREAK = re.compile(r"\n[ \t\n]*+")
_BLANK = re.compile(r"[ \t]*+")
_NEW_ITEM = re.compile("[　・●○■□◆◇※①-⑳]")
_BEFORE_NOUN = "、，,。．がをにはのでともやへ"
_AFTER_NOUN = re.compile("[ ~]?[がをにはのでともやへ]| ?から| ?より")
_LATIN_SEAM = re.compile(f"[A-Za-z0-9`$](?:(?<=[{JAPANESE}].)|(?<=[{JAPANESE}]( ).))")


@dataclass(frozen=True)
class Format:
    """`glue` parts a word from markup that begins or ends with one of `delimiters`.

    `shape` gives whatever a fix must keep that the tokens do not show.
    """

    parse: Callable[["Builder"], None]
    glue: str = ""
    delimiters: str = ""
    shape: Callable[[str], object] = lambda source: None


class Builder:
    """Offsets are into `text`, the source with no BOM and with "\\n" for every line ending."""

    def __init__(self, text: str, origin: Origin) -> None:
        self.text = text
        self.tokens: list[Token] = []
        self.blocks: list[Block] = []
        self.comments: list[tuple[int, int]] = []
        self.too_deep: list[int] = []
        self._origin = origin
        self._depth = 0

    def add(self, kind: Kind, start: int, end: int, text: str = "") -> None:
        self.tokens.append(Token(kind, start, end, text))

    def prose(self, start: int, end: int) -> None:
        if self.text.find("\n", start, end) >= 0:
            for match in _BREAK.finditer(self.text, start, end):
                self._line(start, match.start())
                self.wrap(*match.span())
                start = match.end()
        self._line(start, end)

    def _line(self, start: int, end: int) -> None:
        if start < end and self.text[start] in " \t" and self._follows(Kind.WRAP, start):
            blank = _BLANK.match(self.text, start, end)
            self.wrap(start, start := blank.end() if blank else start)
        if start < end:
            self.add(Kind.TEXT, start, end, self.text[start:end])

    def _last_character(self) -> str:
        return "".join(token.text for token in self.tokens[-4:]).rstrip()[-1:]

    @property
    def is_between_sentences(self) -> bool:
        return self._last_character() in "。．"

    def _follows(self, kind: Kind, start: int) -> bool:
        return bool(self.tokens) and self.tokens[-1].kind is kind and self.tokens[-1].end == start

    def _take_spaces(self, start: int) -> int:
        """Takes back the spaces just before `start`, and tells where they begin."""
        if self._follows(Kind.UNIT, start) and self.tokens[-1].text == " ":
            return self.tokens.pop().start
        if self._follows(Kind.TEXT, start) and self.text[start - 1] in " \t":
            last = self.tokens.pop()
            start = last.start + len(last.text.rstrip(" \t"))
            self._line(last.start, start)
        return start

    def wrap(self, start: int, end: int) -> None:
        """A line break in a paragraph. Writers also use those for lists and after labels."""
        start = self._take_spaces(start)
        if self._follows(Kind.WRAP, start):
            start = self.tokens.pop().start
        if self.text[start - 1] in ":：" or _NEW_ITEM.match(self.text, end):
            self.end_block()
        elif self.tokens:
            self.add(Kind.WRAP, start, end)

    def atom(self, start: int, end: int) -> None:
        if self._follows(Kind.UNIT, start) and self.tokens[-1].text == ATOM:
            start = self.tokens.pop().start
        self.add(Kind.UNIT, start, end, ATOM)

    def mark(self, start: int, end: int) -> None:
        self.add(Kind.MARK, self._take_spaces(start), end)

    def citation(self, start: int, end: int) -> None:
        """A mark, unless it stands for a noun, as in 詳細は[1]を参照."""
        if self._last_character() in _BEFORE_NOUN and _AFTER_NOUN.match(self.text, end):
            self.atom(start, end)
        else:
            self.mark(start, end)

    def comment(self, start: int, end: int) -> None:
        """An inline comment, which travels with the word before it."""
        self.comments.append((start, end))
        self.add(Kind.MARK, start, end)

    def line_comment(self, start: int, end: int) -> None:
        """A comment up to the end of a line, which is part of that line's break."""
        self.comments.append((start, end))
        self.wrap(start, end)

    def fuse(self, first: int, end: int) -> None:
        """Makes one unit of the tokens from the `first` on, and of the source up to `end`."""
        if tokens := self.tokens[first:]:
            del self.tokens[first:]
            text = "".join(token.text for token in tokens)
            self.add(Kind.UNIT if text else Kind.MARK, tokens[0].start, end, text)

    def annotate(self, length: int, start: int, end: int) -> None:
        """Markup that belongs to all of the last `length` characters, as a ruby reading does."""
        self.add(Kind.MARK, start, end)
        first = len(self.tokens) - 1
        while length > 0 and first > 0 and self.tokens[first - 1].kind in _WITHIN_WORDS:
            first -= 1
            kind, begin, stop, text = self.tokens[first]
            if kind is Kind.TEXT and len(text) > length:
                self.tokens[first : first + 1] = [
                    Token(kind, begin, stop - length, text[:-length]),
                    Token(kind, stop - length, stop, text[-length:]),
                ]
                first += 1
            length -= len(text)
        self.fuse(first, end)

    def nest(self, read: Callable[[], None], start: int, end: int) -> None:
        """Reads markup within markup. Past any sane depth, it is an atom."""
        if self._depth >= _DEEPEST:
            self.pass_over(start, end)
            return self.atom(start, end)
        self._depth += 1
        read()
        self._depth -= 1

    def pass_over(self, start: int, end: int) -> None:
        """Notes where Japanese lies too deep in markup to be read."""
        if kana := KANA.search(self.text, start, end):
            self.too_deep.append(kana.start())

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Sets the present block by, for a footnote that is written inside it."""
        outer, self.tokens = self.tokens, []
        yield
        self.end_block()
        self.tokens = outer

    def end_block(self) -> None:
        tokens, self.tokens = self.tokens, []
        if tokens and KANA.search(self.text, tokens[0].start, tokens[-1].end):
            text = _finish(tokens, self.text, self._origin.joint)
            if KANA.search(text):
                self.blocks.append(Block(text, tokens, self._origin))


_WITHIN_WORDS = (Kind.TEXT, Kind.UNIT, Kind.MARK)


def _finish(tokens: list[Token], source: str, join: Joint) -> str:
    """Trims the block and gives each line break its prose. Returns the block's text."""
    for step in (1, -1):
        for i in range(len(tokens))[::step]:
            kind, start, end, text = tokens[i]
            if kind is Kind.TEXT and (kept := text.lstrip() if step > 0 else text.rstrip()) != text:
                start, end = (end - len(kept), end) if step > 0 else (start, start + len(kept))
                tokens[i] = Token(kind, start, end, kept)
            if tokens[i].text:
                break
    left, waiting = "", None
    for i, (kind, start, _, text) in enumerate(tokens):
        if text:
            if waiting is not None and (space := join(left[-1:], text[0])):
                tokens[waiting] = tokens[waiting]._replace(text=space)
            left, waiting = text, None
        elif (
            kind is Kind.WRAP and waiting is None and source[start] not in "%\\"
        ):  # hides the space
            waiting = i
    return "".join([token.text for token in tokens])


def build(source: str, format: Format, join: Joint | None = None) -> Document:
    """`join` is given when `source` is only part of a document."""
    text = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    @cache
    def dropped() -> list[int]:
        """For each character that `text` lacks, the last offset that comes before it."""
        ends = re.finditer("\\A\ufeff|\r(?=\n)", source)
        return [match.start() - i - (match[0] != "\r") for i, match in enumerate(ends)]

    @cache
    def is_spaced() -> bool:
        seams = _LATIN_SEAM.findall(text)
        return 2 * seams.count(" ") > len(seams)

    def offset(at: int) -> int:
        return at if len(text) == len(source) else at + bisect_left(dropped(), at)

    def read(part: str) -> list[Block]:
        return build(part, format, join).blocks

    join = join or partial(joint, is_spaced=is_spaced)
    origin = Origin(source, offset, join, read, format.shape, format.glue, format.delimiters)
    out = Builder(text, origin)
    if KANA.search(text):
        format.parse(out)
        out.end_block()
    out.blocks.sort(key=lambda block: block.tokens[0].start)
    disabled = [(offset(start), offset(end)) for start, end in disabled_spans(text, out.comments)]
    return Document(out.blocks, disabled, sorted(map(offset, out.too_deep)))
