"""What a model makes of a sentence, whichever method and runner it uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from gojun.model.features import Array
from gojun.model.folder import Config
from gojun.syntax.morphemes import Morphemes
from gojun.syntax.tree import Tree


@dataclass(frozen=True)
class Reading:
    """A sentence's tree of N bunsetsu, how sure the model is of it, and its order scores."""

    tree: Tree
    cuts: Array
    """(N,) the probability that a bunsetsu really starts where each one does."""
    arcs: Array
    """(N, N) the probability of each head for each child."""
    conjuncts: Array
    """(N,) the probability that each is a conjunct of its head."""
    swaps: dict[tuple[int, int], float]
    """For siblings a < b, the log-odds that b should come first."""
    vectors: Array
    """(N, H) what the comma scores are computed from."""


class Model(Protocol):
    config: Config

    def read(self, sentences: Sequence[Morphemes | Tree]) -> list[Reading]:
        """Parse and score each sentence. A given tree is taken as true and only scored."""

    def screen(self, sentences: Sequence[Morphemes]) -> list[float]:
        """A quick guess at how likely each sentence is to be flagged, for `config.screens`."""

    def preview(self, sentences: Sequence[Morphemes]) -> list[Reading] | None:
        """Much the same readings from a faster device, if there is one."""

    def commas(self, reading: Reading, order: Sequence[int]) -> list[float]:
        """For each bunsetsu but the last, the probability of a comma after it in `order`."""
