"""Dependency trees (係り受け) in which every head is to the right and no arcs cross."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Self

from gojun.syntax.bunsetsu import Bunsetsu

OPENING = "「『｢“〝‘（(［[【〈《｛{〔"
CLOSING = "」』｣”〟’）)］]】〉》｝}〕"


@dataclass(frozen=True)
class Tree:
    """`heads[i]` is the index of the 係り先 of bunsetsu i, and -1 for the last.

    A phrase is a bunsetsu with all that depends on it, and goes by that bunsetsu's index.
    `conjunct[i]` says that i is coordinated with, or in apposition to, its head.
    """

    bunsetsu: tuple[Bunsetsu, ...]
    heads: tuple[int, ...]
    conjunct: tuple[bool, ...]

    def __len__(self) -> int:
        return len(self.heads)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for child, head in enumerate(self.heads[:-1]):
            children[head].append(child)
        return children

    @cached_property
    def firsts(self) -> list[int]:
        """The first bunsetsu of each phrase."""
        firsts = list(range(len(self)))
        for child, head in enumerate(self.heads[:-1]):
            firsts[head] = min(firsts[head], firsts[child])
        return firsts

    @cached_property
    def sibling_pairs(self) -> list[tuple[int, int]]:
        return [pair for siblings in self.children for pair in combinations(siblings, 2)]

    def span(self, phrase: int) -> range:
        return range(self.firsts[phrase], phrase + 1)

    def phrase(self, phrase: int) -> tuple[Bunsetsu, ...]:
        return self.bunsetsu[self.firsts[phrase] : phrase + 1]

    def text(self, phrase: int) -> str:
        return "".join(bunsetsu.text for bunsetsu in self.phrase(phrase))

    def is_balanced(self, phrase: int) -> bool:
        """Whether the phrase closes every bracket that it opens, and no other."""
        depth = 0
        for character in self.text(phrase):
            depth += (character in OPENING) - (character in CLOSING)
            if depth < 0:
                return False
        return depth == 0

    def linearise(self, orders: Mapping[int, Sequence[int]]) -> list[int]:
        """All bunsetsu in order, where `orders` gives a new order for some heads' children."""
        return linearise(len(self) - 1, [orders.get(*each) for each in enumerate(self.children)])

    @classmethod
    def reordered(
        cls,
        bunsetsu: tuple[Bunsetsu, ...],
        heads: Sequence[int],
        conjunct: Sequence[bool],
        order: Sequence[int],
    ) -> Self:
        """A tree over `bunsetsu`, which stand in `order`, from the arcs of their old order."""
        place = {old: new for new, old in enumerate(order)} | {-1: -1}
        return cls(
            bunsetsu,
            tuple(place[heads[old]] for old in order),
            tuple(conjunct[old] for old in order),
        )


def linearise(root: int, children: Sequence[Sequence[int]]) -> list[int]:
    """The root and all below it, each head after its children."""
    backwards = []
    stack = [root]
    while stack:
        backwards.append(head := stack.pop())
        stack.extend(children[head])
    return backwards[::-1]


def opened(text: str) -> int:
    """How many more brackets the text opens than it closes."""
    return sum(map(text.count, OPENING)) - sum(map(text.count, CLOSING))


def is_well_formed(heads: Sequence[int]) -> bool:
    """Whether every head is to the right, the last has none, and no arcs cross."""
    open_heads: list[int] = []
    for child, head in enumerate(heads[:-1]):
        while open_heads and open_heads[-1] == child:
            open_heads.pop()
        if not child < head <= (open_heads[-1] if open_heads else len(heads) - 1):
            return False
        open_heads.append(head)
    return bool(heads) and heads[-1] == -1
