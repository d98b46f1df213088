"""The published methods' model: BERT reads two pieces of text and a third for context."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from gojun.model.folder import Config
from gojun.model.reading import Model, Reading
from gojun.syntax.morphemes import Morphemes
from gojun.syntax.tree import Tree

SUN, YAMAZOE = "sun", "yamazoe"
PUBLISHED = (SUN, YAMAZOE, "yamazoe-flat")

Triple = tuple[str, str, str]


def triple(method: str, tree: Tree, a: int, b: int) -> Triple:
    """What the method shows BERT, to ask whether a should come before b."""
    if method == YAMAZOE:
        return tree.text(a), tree.text(b), tree.bunsetsu[tree.heads[a]].text
    context = -1 if method == SUN else tree.heads[a]
    return tree.bunsetsu[a].text, tree.bunsetsu[b].text, tree.bunsetsu[context].text


class PairModel:
    """Takes bunsetsu, trees and commas from `parser`, and order from `odds`.

    `odds` gives for each triple the log-odds that its first two parts are in a good order.
    """

    def __init__(
        self, config: Config, odds: Callable[[Sequence[Triple]], list[float]], parser: Model
    ) -> None:
        self.config, self.odds, self.parser = config, odds, parser

    def read(self, sentences: Sequence[Morphemes | Tree]) -> list[Reading]:
        readings = self.parser.read(sentences)
        method = self.config.method
        triples = [triple(method, r.tree, *pair) for r in readings for pair in r.swaps]
        swaps = (-odds for odds in self.odds(triples))
        return [
            replace(r, swaps=dict(zip(r.swaps, islice(swaps, len(r.swaps)), strict=True)))
            for r in readings
        ]

    def screen(self, sentences: Sequence[Morphemes]) -> list[float]:
        return [math.inf] * len(sentences)

    def preview(self, sentences: Sequence[Morphemes]) -> None:
        return None

    def commas(self, reading: Reading, order: Sequence[int]) -> list[float]:
        return self.parser.commas(reading, order)
