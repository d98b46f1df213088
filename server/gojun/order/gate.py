"""How strong the case for swapping two siblings is."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise

from gojun.model.reading import Reading
from gojun.order.graph import inversions
from gojun.order.guards import cannot_share
from gojun.order.rivals import has_rival
from gojun.syntax.bunsetsu import Role
from gojun.syntax.tree import Tree

PLAUSIBLE = 0.15
"""A head of this probability is a reading that the writer may have meant."""
_MIN_SAFETY = 0.7
_DOUBT_WEIGHTS = {Role.ARGUMENT: 1, Role.TOPIC: 1, Role.ADNOMINAL: 8}
_UNMARKED = 4
"""A doubt counts more for a modifier, which has no particle to say what head it fits."""
_RIVALLED, _LEAST_DOUBT = 5, 0.002
"""It counts more again where grammar allows the other reading, and some always remains."""
_OTHER_DOUBTS = 0.25
"""What other doubts about the tree cost beside a misreading, which always changes the meaning."""


def misreading(reading: Reading, a: int, b: int) -> float:
    """The probability that a really modifies a word of b, and is where it belongs."""
    return float(reading.arcs[a, reading.tree.firsts[b] : b + 1].sum())


def weighted_misreading(reading: Reading, a: int, b: int) -> float:
    tree, doubt = reading.tree, misreading(reading, a, b)
    if has_rival(tree, a, b):
        doubt = (doubt + _LEAST_DOUBT) * _RIVALLED
    return doubt * _DOUBT_WEIGHTS.get(tree.bunsetsu[a].role, _UNMARKED)


def safety(reading: Reading, order: Sequence[int]) -> float:
    """The probability that a new order of siblings tears no phrase and crosses no arc.

    Other doubts do not count, such as which of two later predicates a topic belongs to, or how
    the siblings that stay side by side hang together.
    """
    firsts, runs = reading.tree.firsts, [[order[0]]]
    for previous, phrase in pairwise(order):
        if firsts[phrase] == previous + 1:
            runs[-1].append(phrase)
        else:
            runs.append([phrase])
    passing = (pair for pair in combinations(runs, 2) if pair[0] > pair[1])
    return min((_may_pass(reading, early, late) for late, early in passing), default=1)


def _may_pass(reading: Reading, early: list[int], late: list[int]) -> float:
    tree, arcs = reading.tree, reading.arcs
    a, b = early[0], late[-1]
    start, middle = tree.firsts[a], tree.firsts[late[0]]
    comes_between = (arcs[b, b + 1 :].cumsum() - arcs[a, b + 1 :].cumsum()).max()
    comes_between -= arcs[a, : b + 1].sum()
    unshared = [each for each in late if not all(cannot_share(tree, x, each) for x in early)]
    probability = (1 - max(0, comes_between)) * (1 - reading.conjuncts[early + unshared]).prod()
    probability *= (1 - arcs[:start, start : early[-1] + 1].sum(1)).prod()
    probability *= (1 - arcs[start:middle, middle : b + 1].sum(1)).prod()
    probability *= arcs[start:a, : tree.heads[a] + 1].sum(1).prod()
    return float(probability * reading.cuts[list({start, middle, b + 1})].prod())


def gain(tree: Tree, a: int, b: int) -> int:
    """By how many bunsetsu the two arcs together get shorter when b comes first."""
    return len(tree.span(b)) - len(tree.span(a))


def ceiling(reading: Reading, a: int, b: int) -> float:
    """The score if the tree were certain: the log-odds, and what the reader gains."""
    return reading.swaps[a, b] + 0.5 * math.log1p(max(0, gain(reading.tree, a, b)))


def is_safe(reading: Reading, order: Sequence[int]) -> bool:
    """No siblings are put in a new order without this, at any sensitivity."""
    doubts = (weighted_misreading(reading, *pair) for pair in inversions(order))
    return max(doubts) < PLAUSIBLE and safety(reading, order) >= _MIN_SAFETY


def score(reading: Reading, a: int, b: int, order: Sequence[int]) -> float:
    """Minus the logarithm of the risk that the swap is no better, or that the order which it is
    part of rests on a wrong tree.

    The risks add up, so high odds never outweigh a doubt. They must not: the worse a wrong tree
    reads, the more the model wants to reorder it.
    """
    doubt = max(weighted_misreading(reading, *pair) for pair in inversions(order))
    doubt += _OTHER_DOUBTS * max(0, 1 - safety(reading, order))
    return -math.log(math.exp(-ceiling(reading, a, b)) + doubt)


def confidence(reading: Reading, a: int, b: int, order: Sequence[int]) -> float:
    """The probability that the tree allows the order and that the swap in it is better."""
    is_better = 0.5 + 0.5 * math.tanh(reading.swaps.get((a, b), 0) / 2)
    return min(1.0, safety(reading, order)) * is_better
