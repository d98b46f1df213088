"""Which sentence the writer has not finished typing. The protocol says nothing of cursor or IME."""

import re
from dataclasses import dataclass

from gojun.lint.finding import Finding, Span
from gojun.lsp.text import Change

_FULL_STOPS = "。｡．.！？!?"
_FINISHED = re.compile(f"[{_FULL_STOPS}][」』）)]*$")
_BOUNDARIES = (*_FULL_STOPS, "\r", "\n")
_INDENT = " \t　-*+>"


@dataclass(frozen=True)
class Draft:
    cursor: int = 0
    """Where the last edit ended."""
    opening: Span | None = None
    """Words typed from the start of a sentence, with no full stop yet.

    In the middle of a paragraph they run into the next sentence, whose full stop is not theirs.
    """

    def after(self, change: Change, source: str) -> "Draft":
        """`source` is the text after the change."""
        start, old_end, new_end = change
        cursor = start + len(source[start:new_end].rstrip())
        before = source[max(start - 20, 0) : start].rstrip(_INDENT)
        if self.opening and self.opening[0] <= start and old_end <= self.opening[1]:
            start, new_end = self.opening[0], self.opening[1] + change.growth
        elif start < old_end or (before and not before.endswith(_BOUNDARIES)):
            return Draft(cursor)
        start = max(start, *(source.rfind(each, start, new_end) + 1 for each in _BOUNDARIES))
        return Draft(cursor, (start, new_end) if source[start:new_end].strip() else None)

    def includes(self, finding: Finding) -> bool:
        start, end = finding.sentence
        if self.opening and start < self.opening[1] <= end:
            return True
        return start < self.cursor <= end and not _FINISHED.search(finding.prose)

    def runs_into(self, sentence: Span) -> bool:
        return self.opening is not None and self.opening[1] == sentence[0]
