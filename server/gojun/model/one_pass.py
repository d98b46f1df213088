"""The default method: one encoder pass gives the bunsetsu, the tree and every sibling's order."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from gojun.model import features
from gojun.model.decode import best_heads
from gojun.model.features import Array, Vocabulary
from gojun.model.folder import Config
from gojun.model.parallel import spread
from gojun.model.reading import Reading
from gojun.syntax.bunsetsu import Bunsetsu, group
from gojun.syntax.morphemes import Morphemes, Word
from gojun.syntax.tree import Tree


class Runner(Protocol):
    """Runs the stages of `network.Network` on arrays."""

    batch_size: int
    workers: int
    """How many batches may run at once."""

    def run(self, stage: str, *inputs: Array) -> Sequence[Array]: ...


def sigmoid(odds: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(odds / 2)


def _words(sentence: Morphemes | Tree) -> list[Word]:
    if isinstance(sentence, Tree):
        return [word for bunsetsu in sentence.bunsetsu for word in bunsetsu.words]
    return sentence.words


def _longest_first(sentences: Sequence[Morphemes | Tree]) -> list[int]:
    return sorted(range(len(sentences)), key=lambda i: -len(_words(sentences[i])))


def _segment(sentence: Morphemes | Tree, starts: Array) -> tuple[tuple[Bunsetsu, ...], Array]:
    """The bunsetsu, and the probability of each cut. `starts[0]` is that of [CLS]."""
    if isinstance(sentence, Tree):
        return sentence.bunsetsu, np.ones(len(sentence))
    starts = starts[1 : len(sentence.words) + 1]
    starts[0] = 1
    firsts = np.flatnonzero(starts > 0.5)
    return group(sentence, firsts.tolist()), starts[firsts]


def _attach(
    sentence: Morphemes | Tree, bunsetsu: tuple[Bunsetsu, ...], scores: Array, conjunct_odds: Array
) -> tuple[Tree, Array, Array]:
    """The tree, the probability of every arc, and that of each bunsetsu being a conjunct."""
    count = len(bunsetsu)
    if isinstance(sentence, Tree):
        return sentence, np.eye(count)[list(sentence.heads)], np.array(sentence.conjunct, float)
    scores = scores[:count, :count]
    heads = best_heads(scores)
    conjuncts = sigmoid(conjunct_odds[range(count), heads])
    conjuncts[-1] = 0
    return Tree(bunsetsu, heads, tuple((conjuncts > 0.5).tolist())), np.exp(scores), conjuncts


class OnePass:
    def __init__(self, config: Config, vocabulary: Vocabulary, runner: Runner) -> None:
        self.config, self._vocabulary, self._runner = config, vocabulary, runner

    def read(self, sentences: Sequence[Morphemes | Tree]) -> list[Reading]:
        ranked, size = _longest_first(sentences), self._runner.batch_size
        batches = [
            [sentences[i] for i in ranked[at : at + size]] for at in range(0, len(ranked), size)
        ]
        results = spread(self._read_batch, batches, self._runner.workers)
        readings = dict(zip(ranked, (each for batch in results for each in batch), strict=True))
        return [readings[i] for i in range(len(sentences))]

    def _read_batch(self, sentences: list[Morphemes | Tree]) -> list[Reading]:
        run = self._runner.run
        rows = [self._vocabulary.rows(_words(sentence)) for sentence in sentences]
        hidden, start_odds = run("encode", features.pad(rows))
        bunsetsu, cuts = zip(*map(_segment, sentences, sigmoid(start_odds)), strict=True)
        spans = features.pad([features.spans(each) for each in bunsetsu])
        vectors, scores, conjunct_odds = run("attach", hidden, spans)
        parses = list(map(_attach, sentences, bunsetsu, scores, conjunct_odds))
        links = features.join_links([features.swap_links(p[0]) for p in parses], spans.shape[1])
        flat = vectors.reshape(-1, vectors.shape[2])
        swaps = iter(run("swap", flat, links)[0].tolist() if len(links) else ())
        return [
            Reading(
                tree,
                cuts[i],
                arcs,
                conjuncts,
                {pair: next(swaps) for pair in tree.sibling_pairs},
                vectors[i, : len(tree)],
            )
            for i, (tree, arcs, conjuncts) in enumerate(parses)
        ]

    def screen(self, sentences: Sequence[Morphemes]) -> list[float]:
        if not sentences:
            return []
        ranked = _longest_first(sentences)
        words = features.pad([self._vocabulary.rows(sentences[i].words) for i in ranked])
        return list(self._runner.run("screen", words)[0][np.argsort(ranked)].tolist())

    def preview(self, sentences: Sequence[Morphemes]) -> None:
        return None

    def commas(self, reading: Reading, order: Sequence[int]) -> list[float]:
        links = features.comma_links(reading.tree, order)
        return list(sigmoid(self._runner.run("comma", reading.vectors, links)[0]).tolist())
