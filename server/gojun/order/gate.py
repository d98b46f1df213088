"""How strong the case for swapping two siblings is."""

import math

from gojun.model.reading import Reading
from gojun.order.guards import cannot_share
from gojun.syntax.tree import Tree

MIN_SAFETY = 0.7
"""No fix is offered unless the tree is at least this likely to allow it."""


def safety(reading: Reading, a: int, b: int) -> float:
    """The probability that a and b really are whole sibling phrases, and free to swap.

    A doubt about an arc that stays inside one phrase, or outside both, does not count.
    """
    tree, arcs = reading.tree, reading.arcs
    head = tree.heads[a]
    probability = arcs[a, head] * arcs[b, head] * (1 - reading.conjuncts[a])
    if not cannot_share(tree, a, b):
        probability *= 1 - reading.conjuncts[b]
    start = tree.firsts[a]
    probability *= (1 - arcs[:start, start : a + 1].sum(1)).prod()
    for phrase in (a, b):
        first = tree.firsts[phrase]
        probability *= arcs[first:phrase, first : phrase + 1].sum(1).prod()
    cuts = {start, a + 1, tree.firsts[b], b + 1}
    return float(probability * reading.cuts[list(cuts)].prod())


def gain(tree: Tree, a: int, b: int) -> int:
    """By how many bunsetsu the two arcs together get shorter when b comes first."""
    return len(tree.span(b)) - len(tree.span(a))


def ceiling(reading: Reading, a: int, b: int) -> float:
    """The score if the tree were certain: the log-odds, and what the reader gains."""
    return reading.swaps[a, b] + 0.5 * math.log1p(max(0, gain(reading.tree, a, b)))


def score(reading: Reading, a: int, b: int) -> float:
    """The model's log-odds, weighed with what the reader gains and what the tree risks."""
    safe = safety(reading, a, b)
    if safe < MIN_SAFETY:
        return -math.inf
    return ceiling(reading, a, b) + 3 * math.log(safe)


def confidence(reading: Reading, a: int, b: int) -> float:
    """The probability that the tree allows the swap and that the swap is better."""
    return min(1.0, safety(reading, a, b)) * (
        0.5 + 0.5 * math.tanh(reading.swaps.get((a, b), 0) / 2)
    )
