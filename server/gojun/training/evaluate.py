"""`gojun eval`: the two papers' measures, on any KNP treebank."""

import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, combinations
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from gojun.lint.judge import Judge
from gojun.lint.settings import Settings
from gojun.lint.verdict import Verdict
from gojun.model import MAX_WORDS
from gojun.model.pairs import PairModel
from gojun.model.reading import Model
from gojun.order.arrange import best_order
from gojun.order.graph import has_cycle
from gojun.order.plan import best_orders
from gojun.order.published import published_order
from gojun.syntax.morphemes import analyse
from gojun.syntax.tree import Tree
from gojun.training.corpora import Parsed, tree_of
from gojun.training.scramble import Scrambler

_LONGEST = 16
"""In bunsetsu. Longer sentences share the last point of the plot."""


class Case(NamedTuple):
    """A true tree, and its bunsetsu shuffled: their indices and their texts in the new order."""

    tree: Tree
    order: list[int]
    texts: list[str]

    @property
    def text(self) -> str:
        return "".join(self.texts)

    def true_order(self, tree: Tree, order: Sequence[int]) -> list[int]:
        """An order of the bunsetsu that a model found in the text, as one of the true ones."""
        offsets = [at for i in order for at in range(tree.bunsetsu[i].start, tree.bunsetsu[i].end)]
        ends = accumulate(map(len, self.texts))
        lasts = {end - 1: true for end, true in zip(ends, self.order, strict=True)}
        found = [lasts[at] for at in offsets if at in lasts]
        return found if len(found) == len(self.order) else self.order

    def is_restored(self, tree: Tree, order: Sequence[int]) -> bool:
        return self.true_order(tree, order) == sorted(self.order)


def shuffled(sentences: Sequence[Parsed], random: Random) -> list[Case]:
    """Each sentence that has another order, with one or two heads' children shuffled."""
    cases = []
    for sentence in sentences:
        tree = tree_of(sentence)
        if tree and sum(len(each.words) for each in tree.bunsetsu) < MAX_WORDS - 10:
            scrambler = Scrambler(tree, sentence, random)
            _, order, texts = scrambler.scramble(random.choice((1, 2)), only="shuffle")
            if order != sorted(order):
                cases.append(Case(tree, order, texts))
    return cases


def _percent(marks: Sequence[bool]) -> float | None:
    return round(100 * sum(marks) / len(marks), 2) if marks else None


def agreement(results: Sequence[tuple[Tree, Sequence[int]]]) -> dict[str, Any]:
    """For true trees with an order each. `pair` is Sun's measure, over all pairs of bunsetsu;
    `sibling pair` is Yamazoe's, which leaves out the pairs that ancestors decide.
    """
    return {
        "sentences": len(results),
        "pair": _percent([a < b for _, order in results for a, b in combinations(order, 2)]),
        "sibling pair": _percent(
            [order.index(a) < order.index(b) for t, order in results for a, b in t.sibling_pairs]
        ),
        "sentence": _percent([list(order) == sorted(order) for _, order in results]),
    }


def _from_text(model: Model, cases: Sequence[Case]) -> list[tuple[list[int], bool]]:
    """Each case's best order, and whether the graph of the model's pairs had a cycle."""
    parser = model.parser if isinstance(model, PairModel) else model
    results = []
    for case, reading in zip(cases, parser.read([analyse(c.text) for c in cases]), strict=True):
        if isinstance(model, PairModel):
            order, cyclic = published_order(model, reading.tree)
        else:
            lean = model.config.thresholds.get("max", 0)
            plan = best_orders(reading, lean)
            order = reading.tree.linearise(plan.orders if plan else {})
            cyclic = has_cycle(p[::-1] if odds > lean else p for p, odds in reading.swaps.items())
        results.append((case.true_order(reading.tree, order), cyclic))
    return results


def _from_tree(model: Model, tree: Tree) -> list[int]:
    return best_order(model, [each.text for each in tree.bunsetsu], tree.heads, tree.conjunct)


def evaluate(
    model: Model, sentences: Sequence[Parsed], settings: Settings, seed: int
) -> dict[str, Any]:
    random = Random(seed)
    cases = shuffled(sentences, random)
    trees = [case.tree for case in cases]
    started = time.perf_counter()
    restored = list(zip(trees, _from_text(model, cases), strict=True))
    seconds = time.perf_counter() - started
    by_length = defaultdict(list)
    for tree, (order, _) in restored:
        by_length[min(len(tree), _LONGEST)].append((tree, order))
    texts = [sentence.text for sentence in sentences]
    outcomes = Judge(model, settings).judge(texts)
    unchanged = _from_text(
        model, [Case(t, list(range(len(t))), [b.text for b in t.bunsetsu]) for t in trees]
    )
    return {
        "method": model.config.method,
        "untouched": agreement([(case.tree, case.order) for case in cases]),
        "random": agreement(
            [(t, [*random.sample(range(len(t) - 1), len(t) - 1), len(t) - 1]) for t in trees]
        ),
        "from text": agreement([(tree, order) for tree, (order, _) in restored]),
        "from text, acyclic": agreement([(t, order) for t, (order, c) in restored if not c]),
        "from text, cyclic": agreement([(t, order) for t, (order, c) in restored if c]),
        "from the true tree": agreement([(tree, _from_tree(model, tree)) for tree in trees]),
        "false alarms": {
            "ungated": _percent([order != sorted(order) for order, _ in unchanged]),
            settings.sensitivity: _percent([isinstance(each, Verdict) for each in outcomes]),
        },
        "sentences a second": round(len(cases) / seconds, 1),
        "from text, by bunsetsu": {n: agreement(by_length[n]) for n in sorted(by_length)},
    }


def plot(figures: dict[str, Any], path: Path) -> None:
    """Agreement from text by sentence length."""
    from matplotlib.figure import Figure

    by_length = figures["from text, by bunsetsu"]
    axes = Figure(figsize=(6, 3.6), layout="constrained").subplots()
    for measure in ("pair", "sibling pair", "sentence"):
        axes.plot(
            list(by_length), [row[measure] for row in by_length.values()], "o-", label=measure
        )
    axes.set(xlabel=f"Bunsetsu ({_LONGEST} stands for {_LONGEST} or more)", ylabel="Agreement (%)")
    axes.set(ylim=(0, 100), title=figures["method"])
    axes.legend()
    axes.get_figure(root=True).savefig(path)  # type: ignore[union-attr]
