"""HTML, and the tags that Markdown may hold."""

import re
from collections.abc import Callable
from html.parser import HTMLParser
from itertools import accumulate

from gojun.markup.builder import Builder, Format
from gojun.markup.table import ENTITY, URL, Table, atom, entity, pin, skip
from gojun.markup.tokens import Kind, Token


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_AROUND_PROSE = _names(
    "a abbr b bdi bdo big cite data del dfn em font i ins mark nobr s small span strike strong"
    " time u"
)
_NOUNS = _names("code kbd samp tt var math svg q button select output")
_MARKS = _names("sup sub")
_READINGS = _names("rt rp rtc")
_NO_PROSE = _names("h1 h2 h3 h4 h5 h6 title script style pre xmp listing textarea template")
_BLOCKS = _names(
    "address article aside blockquote body br caption center dd details dialog div dl dt fieldset"
    " figcaption figure footer form head header hr html label legend li link main menu meta nav"
    " noscript ol option p section summary table tbody td tfoot th thead tr ul"
)
_TAG = re.compile(r"<(/?)([A-Za-z][^\s/>]*)")

TEMPLATES = (
    (atom, r"\{\{[^{}]{0,500}+\}\}"),
    (skip, r"\{%[^{}]{0,500}?%\}"),
)
"""What site generators put in pages."""

_TEXT = Table(
    (entity, ENTITY),
    (skip, r"\$\$[^$]{1,5000}+\$\$|\\\[[\s\S]{1,2000}?\\\]"),
    (atom, rf"\\\(.{{1,500}}?\\\)|{URL}"),
    *TEMPLATES,
    (pin, "<(?=[A-Za-z/!?])"),
)


class Tags:
    """Gives each tag its meaning. While `hiding`, the text that comes is no prose."""

    def __init__(self, out: Builder) -> None:
        self._out = out
        self.hiding = ""
        self._hidden_from = self._nesting = 0
        self._ruby: tuple[list[Token], int] | None = None

    def tag(self, start: int, end: int) -> None:
        out = self._out
        if not (match := _TAG.match(out.text, start, end)):
            if not self.hiding:
                is_comment = out.text.startswith(("<!--", "{/*"), start)
                out.comment(start, end) if is_comment else out.end_block()
            return
        closes, name, is_empty = bool(match[1]), match[2].lower(), out.text[end - 2] == "/"
        if self.hiding and self._goes_on_hiding(name, closes, is_empty, start, end):
            return
        if name in _NOUNS | _MARKS | _READINGS | _NO_PROSE and not (closes or is_empty):
            self.hiding, self._hidden_from, self._nesting = name, start, 1
        elif name in _BLOCKS or name in _NO_PROSE:
            out.end_block()
        elif name in ("wbr", "rb") or (name in _AROUND_PROSE and is_empty):
            out.add(Kind.MARK, start, end)
        elif name in ("img", "input") or is_empty:
            out.atom(start, end)
        else:
            out.add(Kind.CLOSE if closes else Kind.OPEN, start, end)
            if name == "ruby":
                self._fuse_ruby(closes, end)

    def _fuse_ruby(self, closes: bool, end: int) -> None:
        if closes and self._ruby and self._ruby[0] is self._out.tokens:
            self._out.fuse(self._ruby[1], end)
        self._ruby = None if closes else (self._out.tokens, len(self._out.tokens) - 1)

    def _goes_on_hiding(
        self, name: str, closes: bool, is_empty: bool, start: int, end: int
    ) -> bool:
        """False where the tag ends the hidden element and has a meaning of its own too."""
        if name == self.hiding and not is_empty:
            self._nesting += -1 if closes else 1
            if not self._nesting:
                self.reveal(end)
            return True
        is_left_open = (
            name in ("ruby", "rb")
            if self.hiding in _READINGS
            else closes and name in ("p", "li", "td") and self.hiding not in _NO_PROSE | {"svg"}
        )
        if is_left_open:
            self.reveal(start)
        return not is_left_open

    def reveal(self, end: int) -> None:
        name, self.hiding = self.hiding, ""
        if name in _NO_PROSE or 'display="block"' in self._out.text[self._hidden_from : end]:
            self._out.end_block()
        elif name in _NOUNS:
            self._out.atom(self._hidden_from, end)
        else:
            self._out.add(Kind.MARK, self._hidden_from, end)

    def end_paragraph(self) -> None:
        """An inline element that is left open hides nothing beyond its paragraph."""
        if self.hiding not in _NO_PROSE:
            self.hiding = ""


class _Parser(HTMLParser):
    """Notes where each run of text and each piece of markup begins."""

    def __init__(self) -> None:
        super().__init__(convert_charrefs=False)
        self.events: list[tuple[int, int, bool]] = []

    def _text(self, *_: object) -> None:
        if not self.events or not self.events[-1][2]:
            self.events.append((*self.getpos(), True))

    def _markup(self, *_: object) -> None:
        self.events.append((*self.getpos(), False))

    handle_data = handle_entityref = handle_charref = _text  # type: ignore[assignment]
    handle_starttag = handle_startendtag = handle_endtag = _markup  # type: ignore[assignment]
    handle_comment = handle_decl = handle_pi = unknown_decl = _markup  # type: ignore[assignment]


def read_html(
    out: Builder, tags: Tags, source: str, base: int, text: Callable[[Builder, int, int], None]
) -> None:
    """`source` stands at the offset `base`, and `text` reads what is between its tags."""
    parser = _Parser()
    # The parser raises at a "<![" that it does not know, and stops at a bad "&#".
    parser.feed(source.replace("<![", "<!?").replace("&", " "))
    lines = list(accumulate((len(line) + 1 for line in source.split("\n")), initial=base))
    # Without `close`, what is left open at the end is left out, and takes no quadratic time.
    events = [*parser.events, (*parser.getpos(), False)]
    starts = [lines[line - 1] + column for line, column, _ in events]
    for (*_, is_text), start, end in zip(events, starts, starts[1:], strict=False):
        if not is_text:
            tags.tag(start, end)
        elif not tags.hiding:
            text(out, start, end)


FORMAT = Format(lambda out: read_html(out, Tags(out), out.text, 0, _TEXT.read))
