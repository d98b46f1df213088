"""Markdown and MDX, by pyromark.

The parser reads an ASCII copy of the same length. Its offsets are then those of the text, it takes
**「語」**が for emphasis as writers do, and syntax that it lacks can be masked.
"""

import re
from collections import Counter
from functools import partial
from string import punctuation
from typing import Any

import pyromark
from pyromark.event import BrokenLink

from gojun.markup.builder import Builder, Format
from gojun.markup.html import TEMPLATES, Tags, read_html
from gojun.markup.ruby import RUBY
from gojun.markup.table import (
    ENTITY,
    URL,
    Table,
    atom,
    balanced,
    citation,
    entity,
    mark,
    note,
    pin,
    unit,
)
from gojun.markup.tokens import Kind

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
)
_PAIRS = frozenset({"Emphasis", "Strong", "Strikethrough", "Link"})
_OPAQUE = frozenset({"HtmlBlock", "CodeBlock", "Heading", "Image"})

_BRACES = r"\{" + balanced(r"\{", r"\}", "[^{}]++", 4) + r"\}"
_ATTRIBUTES = (
    rf"""(?:\s++(?:[\w:@#.-]++(?:=(?:"[^"]*+"|'[^']*+'|{_BRACES}))?|{_BRACES}))*+\s*+/?>"""
)
_FRONT_MATTER = re.compile(r"\A\s*?(---|\+\+\+) *\n(?=\S).*?^(?:\1|\.\.\.) *$", re.M | re.S)
_NO_PROSE = (
    r":::.*|\{%.*%\} *$|\(\S+\)= *$|import [\w{*].* from ['\"].*"
    r"|\$\$ *\n(?:(?![ >]*(?:```|\$\$)).*\n)*+[ >]*\$\$.*"
    rf"|(?:</?[A-Z][\w.]*+{_ATTRIBUTES} *)++$"
)
_NO_PROSE_IN_MDX = (
    r"|(?<![ >])(?:import|export) (?:(?!```).*+\n(?=.|\n[ \t})\]]))*+(?!```).*"
    rf"|(?:</?(?!pre|code|script|style|textarea|h\d)[\w.]*+{_ATTRIBUTES} *)++$"
)
_DELIMITERS = re.compile(r"([*_~][*_~]*+)")
_JSX_VALUE = re.compile(rf"(?<=\w=){_BRACES}")
_UNQUOTED = str.maketrans(dict.fromkeys(" \"'=<>", "x"))
_MYST = re.compile(
    r"\{(?:note|tip|hint|important|warning|caution|attention|danger|error|seealso|admonition)\}"
)
_MYST_OPTIONS = re.compile(r"[^\n]*\n(?:[ \t]*:[\w-]+:.*\n)*")
_LINE_OF_STRONG = re.compile(r"\*\*[^*\n]+(?<![、，をにがはのてでとも])\*\* *\n")

_TEXT = Table(
    (unit, r"\\(?P<body>[!-/:-@\[-`{-~])"),
    (entity, ENTITY),
    *RUBY,
    (unit, r"\{(?P<body>[^ -~\n]{1,50}+)\|[^{}\n]++\}"),
    (note, r"\^\[(?P<body>[^\[\]]++)\]"),
    (mark, r"\[\^[^\[\]\s]++\]|\{[#.:][^{}]*+\}"),
    (citation, r"\[-?@[^\[\]]++\]"),
    *TEMPLATES,
    (atom, rf"{URL}|!?\[\[[^\[\]]++\]\]|{_BRACES}|:[a-z][a-z0-9_+-]*+:|<[A-Z][\w.]*+{_ATTRIBUTES}"),
    (pin, r"[{}]|\*\*|\^\[|<(?=[A-Za-z/])"),
)
_MARKUP = re.compile(r"[\\&\[{}:<*|｜《［]")
_IN_HTML = Table(
    (atom, r"`[^`]++`"), *_TEXT.rules, (pin, r"[`*\[\]~$]|(?<!\w)_|_(?!\w)|^[ \t]*(?:[>#+-]|\d+\.)")
)


def _blank(match: re.Match[str]) -> str:
    start = match.end(1) - match.start() if match.re is not _FRONT_MATTER else 0
    return match[0][:start] + re.sub(".", " ", match[0][start:])


def _mask(text: str, is_mdx: bool) -> str:
    text = re.sub(r"<(?=/?[^\0-~])", "(", text.replace("?", ";"))
    copy = _as_emphasis_needs(text).encode("ascii", "replace").decode()
    copy = copy.replace("?", "x").replace("\0", "x")
    copy = _FRONT_MATTER.sub(_blank, copy)
    copy = re.sub(r"\{/\*.((?:(?!\{/\*).)*?)\*/\}", r"<!--\1-->", copy, flags=re.S)
    copy = re.sub(r"(?m)^([ \t>]*+)(?:" + _NO_PROSE + _NO_PROSE_IN_MDX * is_mdx + ")", _blank, copy)
    if "={" in copy:
        copy = _JSX_VALUE.sub(lambda match: match[0].translate(_UNQUOTED), copy)
    # An admonition of MkDocs becomes a list item, so that its indented body is not code.
    copy = re.sub(r"(?m)^( *)(?:!!!|;;;\+?) \w.+", _as_list_item, copy)
    return _unindent(copy) if is_mdx else copy


def _unindent(copy: str) -> str:
    """MDX has no indented code, so each line's indentation goes to the end of the line above."""
    fenced_item = r"(?m)^[ \t]*+(?:[-*+]|\d+\.) ++(?=```|~~~)"
    copy = re.sub(fenced_item, lambda match: "\n" * len(match[0]), copy)
    return re.sub(r"\n([ \t]+)", r"\1\n", copy)


def _as_emphasis_needs(text: str) -> str:
    """Japanese beside * counts as a letter, or as punctuation where emphasis needs that."""
    parts = _DELIMITERS.split(text)
    for i in range(1, len(parts), 2):
        before, run, after = parts[i - 1 : i + 2]
        is_next_runs = len(after) == 1 and i + 2 < len(parts)
        sides = before[-1:], "" if is_next_runs else after[:1]
        is_needed = any(each in punctuation for each in "".join(sides))
        left, right = (
            "," if not side.isascii() and (is_needed or (run[0] == "_" and not side.isalnum()))
            else side
            for side in sides
        )  # fmt: skip
        parts[i - 1], parts[i + 1] = before[:-1] + left, right + after[len(right) :]
    return "".join(parts)


def _as_list_item(match: re.Match[str]) -> str:
    return f"{match[1]}-   #".ljust(len(match[0]))


def _link_anyway(link: BrokenLink) -> tuple[str, str] | None:
    """[text][label] is a link even in an excerpt that lacks the definition."""
    is_link = not (link["link_type"] == "Shortcut" or link["reference"].startswith("^"))
    return ("", "") if is_link else None


def _events(copy: str) -> Any:
    return pyromark.events_with_range(copy, options=_OPTIONS, broken_link_callback=_link_anyway)


def _name(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


class _Reader:
    def __init__(self, out: Builder, copy: str) -> None:
        self._out, self._copy, self._tags = out, copy, Tags(out)
        self._at = 0
        """Where the source that no token has yet begins."""
        self._text_end = 0
        self._is_wrapping = False
        self._opened: list[tuple[list[Any], int]] = []

    def read(self, begin: int, stop: int) -> None:
        events = _events(self._copy[begin:stop])
        for event, span in events:
            start, end = begin + span["start"], begin + span["end"]
            name, value = _name(event)
            if name != "Text":
                self._flush_text()
            tag, details = _name(value) if name in ("Start", "End") else ("", None)
            if tag == "Link" and details and details["link_type"] in ("Autolink", "Email"):
                tag = "Image"
            if tag in _OPAQUE:
                next(each for each, at in events if at == span and _name(each)[0] == "End")
            if name == "End" and tag in _PAIRS:
                self._close(start, end)
            elif tag and tag not in _PAIRS and tag != "Image":
                self._block(name == "Start" and tag, details, start, end)
            else:
                self._inline(tag or name, details, start, end)

    def _flush_text(self) -> None:
        if self._text_end > self._at and not self._tags.hiding:
            if _MARKUP.search(self._out.text, self._at, self._text_end):
                _TEXT.read(self._out, self._at, self._text_end)
            else:
                self._out.prose(self._at, self._text_end)
        self._at = max(self._at, self._text_end)

    def _block(self, opens: str | bool, details: Any, start: int, end: int) -> None:
        out = self._out
        out.end_block()
        self._tags.end_paragraph()
        self._at, self._text_end, self._is_wrapping = -1, -1, False
        if opens == "HtmlBlock":
            read_html(out, self._tags, self._copy[start:end], start, _IN_HTML.read)
            out.end_block()
        elif opens == "CodeBlock" and _MYST.match(_name(details)[1] or ""):
            head = _MYST_OPTIONS.match(self._copy, start, end)
            body = head.end() if head else end, self._copy.rfind("\n", start, end - 1)
            out.nest(lambda: self.read(*body), start, end)

    def _inline(self, name: str, details: Any, start: int, end: int) -> None:
        out = self._out
        if name in ("SoftBreak", "HardBreak"):
            return self._break(start)
        if name == "Text" and start > max(self._at, self._text_end, 0):
            start -= out.text[start - 1] == "\\"
        self._catch_up(start)
        if name == "Text":
            self._text_end = end
            return
        self._at = end
        if name == "InlineHtml":
            self._tags.tag(start, end)
        elif name in _PAIRS:
            self._at = start + (2 if name == "Strong" or out.text.startswith("~~", start) else 1)
            # The text of [label] and [label][] is also its key, so it must stay as it is.
            is_key = name == "Link" and details["link_type"].startswith(("Shortcut", "Collapsed"))
            self._opened.append((out.tokens if is_key else [], len(out.tokens)))
            self._add(Kind.OPEN, start, self._at)
        elif self._tags.hiding:
            pass
        elif name in ("Code", "InlineMath", "Image"):
            out.atom(start, end)
        elif name == "FootnoteReference":
            out.mark(start, end)
        else:
            out.end_block()

    def _add(self, kind: Kind, start: int, end: int) -> None:
        if not self._tags.hiding:
            self._out.add(kind, start, end)

    def _close(self, start: int, end: int) -> None:
        end += 2 * self._out.text.startswith("][]", end - 1)
        self._is_wrapping = False
        self._add(Kind.CLOSE, self._at, end)
        self._at = end
        tokens, first = self._opened.pop()
        if tokens is self._out.tokens and not self._tags.hiding:
            self._out.fuse(first, end)

    def _break(self, start: int) -> None:
        """The copy's line ends are not all the text's, so the text says whether it is hard."""
        text = self._out.text
        end = text.find("\n", start)
        is_label = text[self._at - 1] == "*" and _LINE_OF_STRONG.match(
            text, text.rfind("\n", 0, start) + 1
        )
        if text.endswith(("  ", "\\"), self._at, end) or is_label:
            self._out.end_block()
        self._is_wrapping = True

    def _catch_up(self, start: int) -> None:
        """Accounts for the source between the last event and the one at `start`."""
        if self._is_wrapping and not self._tags.hiding:
            self._out.wrap(self._at, start)
        elif 0 <= max(self._at, self._text_end) < start:
            self._flush_text()
            self._add(Kind.PIN, self._at, start)
        elif self._at >= 0:
            start = self._at
        self._at, self._is_wrapping = start, False


def _parse(out: Builder, is_mdx: bool) -> None:
    _Reader(out, _mask(out.text, is_mdx)).read(0, len(out.text))


def _shape(source: str) -> object:
    """The structure by the letter of CommonMark, and the URLs that GitHub would run into words."""
    events = (_name(event) for event, _ in _events(source.encode(errors="replace").decode()))
    tags = Counter(_name(value)[0] for name, value in events if name == "Start")
    return tags, len(re.findall(r"(?<![(<])https?://[!-~]++[^\s、，]", source))


FORMAT = Format(partial(_parse, is_mdx=False), shape=_shape)
MDX = Format(partial(_parse, is_mdx=True), shape=_shape)
