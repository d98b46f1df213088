"""How the two published methods order a sentence. Each returns it with whether it met a cycle."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations

from gojun.model.pairs import SUN, YAMAZOE, PairModel, triple
from gojun.order.graph import Edge, depth_first_sort, has_cycle, sort
from gojun.syntax.tree import Tree

_TRY_ALL = 7
"""With more siblings than this, a graph is sorted and not every permutation tried."""


def published_order(model: PairModel, tree: Tree) -> tuple[list[int], bool]:
    return _sun(model, tree) if model.config.method == SUN else _yamazoe(model, tree)


def _sun(model: PairModel, tree: Tree) -> tuple[list[int], bool]:
    """Every pair of bunsetsu but the last, whatever the tree."""
    nodes = range(len(tree) - 1)
    pairs = list(combinations(nodes, 2))
    odds = model.odds([triple(SUN, tree, a, b) for a, b in pairs])
    edges = [(a, b) if keep > 0 else (b, a) for (a, b), keep in zip(pairs, odds, strict=True)]
    return [*depth_first_sort(nodes, edges), len(nodes)], has_cycle(edges)


def _yamazoe(model: PairModel, tree: Tree) -> tuple[list[int], bool]:
    """From the leaves up, so that a phrase is in order before it is compared with its siblings."""
    texts = [bunsetsu.text for bunsetsu in tree.bunsetsu]
    orders, cyclic = {}, False
    for head, siblings in enumerate(tree.children):
        pairs = list(permutations(siblings, 2))
        scores = model.odds([(texts[a], texts[b], texts[head]) for a, b in pairs])
        odds = dict(zip(pairs, scores, strict=True))
        orders[head] = best_permutation(siblings, odds)
        cyclic |= has_cycle((a, b) for a, b in pairs if odds[a, b] > odds[b, a])
        if model.config.method == YAMAZOE:
            texts[head] = "".join(texts[child] for child in orders[head]) + texts[head]
    return tree.linearise(orders), cyclic


def best_permutation(nodes: Sequence[int], odds: Mapping[tuple[int, int], float]) -> list[int]:
    """The order with the greatest product of its pairs' probabilities."""
    logs = {pair: -math.log1p(math.exp(-max(value, -50))) for pair, value in odds.items()}
    if len(nodes) > _TRY_ALL:
        return sort(nodes, (Edge(a, b, logs[a, b] - logs[b, a]) for a, b in logs))
    return list(
        max(permutations(nodes), key=lambda o: sum(map(logs.__getitem__, combinations(o, 2))))
    )
