"""One version of a document, and the one place where code points become the editor's positions."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lsprotocol import types

from gojun.lint.finding import Edit, Span
from gojun.project.text import line_starts

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
"""For each position encoding, its codec and the bytes in one of its units."""


@dataclass(frozen=True, eq=False)
class Text:
    uri: str
    version: int
    source: str
    encoding: str

    @cached_property
    def _line_starts(self) -> list[int]:
        return line_starts(self.source)

    def _units(self, text: str) -> int:
        codec, size = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // size

    def position(self, offset: int) -> types.Position:
        line = bisect_right(self._line_starts, offset) - 1
        return types.Position(line, self._units(self.source[self._line_starts[line] : offset]))

    def offset(self, position: types.Position) -> int:
        """A position beyond the end of its line, or inside a character, moves back."""
        if position.line >= len(self._line_starts):
            return len(self.source)
        start, end, *_ = *self._line_starts[position.line : position.line + 2], len(self.source)
        line = self.source[start:end].rstrip("\r\n")
        return start + bisect_right(
            range(len(line)), position.character, key=lambda i: self._units(line[: i + 1])
        )

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span[0]), self.position(span[1]))

    def text_edit(self, edit: Edit) -> types.TextEdit:
        return types.TextEdit(self.range((edit.start, edit.end)), edit.text)

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        """One step to undo, valid for this version only."""
        document = types.OptionalVersionedTextDocumentIdentifier(uri=self.uri, version=self.version)
        change = types.TextDocumentEdit(document, [self.text_edit(edit) for edit in edits])
        return types.WorkspaceEdit(document_changes=[change])


class Change(NamedTuple):
    """The old text from `start` to `old_end` became the new text from `start` to `new_end`."""

    start: int
    old_end: int
    new_end: int

    @classmethod
    def between(cls, old: str, new: str) -> "Change":
        shorter = min(len(old), len(new))
        head = bisect_left(range(shorter), True, key=lambda i: not new.startswith(old[: i + 1]))
        tail = bisect_left(
            range(shorter - head), True, key=lambda i: not new.endswith(old[-i - 1 :])
        )
        return cls(head, len(old) - tail, len(new) - tail)

    @property
    def growth(self) -> int:
        return self.new_end - self.old_end
