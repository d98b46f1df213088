"""What the linter returns. All offsets are in code points, with the end exclusive."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

Span = tuple[int, int]


def _shared(one: str, other: str) -> int:
    """The length of the start that two texts have in common."""
    differences = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


class Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Fix:
    span: Span
    """Of the sentence in the source."""
    original: str
    suggestion: str
    """The sentence's source text, before and after."""
    prose: str
    """The new sentence as a reader sees it: on one line, with no markup but inline code."""
    moved: Span
    """Of the moved phrase in `prose`."""
    title: str

    @property
    def edit(self) -> Edit:
        """The smallest one edit that makes the change."""
        old, new = self.original, self.suggestion
        head = _shared(old, new)
        tail = _shared(old[head:][::-1], new[head:][::-1])
        return Edit(self.span[0] + head, self.span[1] - tail, new[head : len(new) - tail])


@dataclass(frozen=True)
class Finding:
    """A sentence has at most one finding, whose fix mends all its faults."""

    rule: str
    message: str
    start: int
    end: int
    """Of the misplaced phrase in the source."""
    head: Span
    """Of the bunsetsu that the phrase modifies, in the source."""
    sentence: Span
    original: str
    """The sentence's source text."""
    prose: str
    """The sentence as a reader sees it."""
    fix: Fix | None
    """The preferred fix. There is none where only the writer knows what is meant."""
    alternatives: tuple[Fix, ...]
    confidence: float

    @property
    def suggestion(self) -> str:
        """The sentence's source text after the preferred fix, if any."""
        return self.fix.suggestion if self.fix else self.original

    @property
    def key(self) -> str:
        """Names the sentence in an ignore file, wherever it stands and however it is wrapped."""
        text = "".join(self.prose.split()).encode("utf-8", "surrogatepass")
        return hashlib.sha256(text).hexdigest()[:16]


def combine(fixes: Iterable[Fix | None]) -> list[Edit]:
    """Edits that make all the fixes and do not overlap.

    A footnote's sentence may lie inside another's source, and is then fixed where that one takes
    it. Of two that overlap otherwise, as in wrapped cells of a table, the second is left out.
    """
    kept: list[Fix] = []
    for fix in sorted(filter(None, fixes), key=lambda each: (each.span[0], -each.span[1])):
        if not kept or kept[-1].span[1] <= fix.span[0]:
            kept.append(fix)
        elif (
            fix.span[1] <= (outer := kept[-1]).span[1] and outer.suggestion.count(fix.original) == 1
        ):
            both = outer.suggestion.replace(fix.original, fix.suggestion)
            kept[-1] = replace(outer, suggestion=both)
    return [fix.edit for fix in kept]


def apply(source: str, edits: Iterable[Edit]) -> str:
    """The source after edits that do not overlap."""
    parts, at = [], 0
    for start, end, text in sorted(edits):
        parts += [source[at:start], text]
        at = end
    return "".join([*parts, source[at:]])
