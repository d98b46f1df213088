"""Source text into blocks of prose that remember their source offsets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Block:
    text: str
    offset: int

    def source_span(self, start: int, end: int) -> tuple[int, int]:
        return self.offset + start, self.offset + end

    def rearrange(
        self, start: int, end: int, parts: Sequence[range | str]
    ) -> tuple[int, int, str] | None:
        text = "".join(p if isinstance(p, str) else self.text[p.start : p.stop] for p in parts)
        return *self.source_span(start, end), text


@dataclass(frozen=True)
class Document:
    blocks: list[Block]
    disabled: list[tuple[int, int]] = field(default_factory=list)

    def is_disabled(self, start: int, end: int) -> bool:
        return any(start < stop and begin < end for begin, stop in self.disabled)


EXTENSIONS = frozenset({".txt", ".md"})


def read(source: str, filename: str) -> Document:
    return Document([Block(m[0], m.start()) for m in re.finditer(r"[^\r\n]+", source)])
