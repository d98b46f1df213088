"""A document's blocks, and the parts of it that comments switch gojun off for."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

from gojun.markup.block import Block

SWITCH = r"gojun-(disable-next-line|disable|enable)(?![\w-])"
_COMMENT = re.compile(rf"\W*{SWITCH}")
_NEXT_LINE = re.compile(r"[^\n]*+\n\s*+([^\n]++)")


@dataclass(frozen=True)
class Document:
    """`disabled` holds spans of the source, in order and apart."""

    blocks: list[Block]
    disabled: list[tuple[int, int]] = field(default_factory=list)
    too_deep: list[int] = field(default_factory=list)
    """An offset in each passage of Japanese that is nested too deep to be read."""

    def is_disabled(self, start: int, end: int) -> bool:
        i = bisect_right(self.disabled, start, key=lambda span: span[1])
        return i < len(self.disabled) and self.disabled[i][0] < end


def disabled_spans(text: str, comments: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for start, end in sorted(comments):
        if not (switch := _COMMENT.match(text, start, end)):
            continue
        is_off = bool(spans) and spans[-1][1] > len(text)
        if is_off and switch[1] == "enable":
            spans[-1] = spans[-1][0], max(spans[-1][0], start)
        elif not is_off and switch[1] == "disable":
            spans.append((end, len(text) + 1))
        elif not is_off and switch[1] != "enable" and (line := _NEXT_LINE.match(text, end - 1)):
            spans.append(line.span(1))
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, min(end, len(text))))
    return merged
