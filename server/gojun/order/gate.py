"""How strong the case for swapping two siblings is."""

import math

from gojun.model.reading import Reading
from gojun.order.guards import cannot_share
from gojun.syntax.bunsetsu import Role
from gojun.syntax.tree import Tree

PLAUSIBLE = 0.15
"""A head of this probability is a reading that the writer may have meant."""
_MIN_SAFETY = 0.7
_UNMARKED = 4
"""How much more a doubt counts for a modifier, which has no particle to say what head it fits."""
_OTHER_DOUBTS = 0.25
"""What other doubts about the tree cost beside a misreading, which always changes the meaning."""


def misreading(reading: Reading, a: int, b: int) -> float:
    """The probability that a really modifies a word of b, and is where it belongs."""
    return float(reading.arcs[a, reading.tree.firsts[b] : b + 1].sum())


def weighted_misreading(reading: Reading, a: int, b: int) -> float:
    is_marked = reading.tree.bunsetsu[a].role in (Role.ARGUMENT, Role.TOPIC)
    return misreading(reading, a, b) * (1 if is_marked else _UNMARKED)


def safety(reading: Reading, a: int, b: int) -> float:
    """The probability that putting b before a tears no phrase and crosses no arc.

    Other doubts do not count, such as which of two later predicates a topic belongs to.
    """
    tree, arcs = reading.tree, reading.arcs
    start, middle = tree.firsts[a], tree.firsts[b]
    comes_between = (arcs[b, b + 1 :].cumsum() - arcs[a, a + 1 :].cumsum()[b - a :]).max()
    probability = (1 - max(0, comes_between)) * (1 - reading.conjuncts[a])
    if not cannot_share(tree, a, b):
        probability *= 1 - reading.conjuncts[b]
    probability *= (1 - arcs[:start, start : a + 1].sum(1)).prod()
    probability *= (1 - arcs[start:middle, middle : b + 1].sum(1)).prod()
    probability *= arcs[start:a, : tree.heads[a] + 1].sum(1).prod()
    return float(probability * reading.cuts[list({start, middle, b + 1})].prod())


def gain(tree: Tree, a: int, b: int) -> int:
    """By how many bunsetsu the two arcs together get shorter when b comes first."""
    return len(tree.span(b)) - len(tree.span(a))


def ceiling(reading: Reading, a: int, b: int) -> float:
    """The score if the tree were certain: the log-odds, and what the reader gains."""
    return reading.swaps[a, b] + 0.5 * math.log1p(max(0, gain(reading.tree, a, b)))


def is_safe(reading: Reading, a: int, b: int) -> bool:
    """No phrase passes another without this, at any sensitivity."""
    return misreading(reading, a, b) < PLAUSIBLE and safety(reading, a, b) >= _MIN_SAFETY


def score(reading: Reading, a: int, b: int) -> float:
    """Minus the logarithm of the risk that the swap is no better, or rests on a wrong tree.

    The risks add up, so high odds never outweigh a doubt. They must not: the worse a wrong tree
    reads, the more the model wants to reorder it.
    """
    if not is_safe(reading, a, b):
        return -math.inf
    doubt = weighted_misreading(reading, a, b) + _OTHER_DOUBTS * max(0, 1 - safety(reading, a, b))
    return -math.log(math.exp(-ceiling(reading, a, b)) + doubt)


def confidence(reading: Reading, a: int, b: int) -> float:
    """The probability that the tree allows the swap and that the swap is better."""
    return min(1.0, safety(reading, a, b)) * (
        0.5 + 0.5 * math.tanh(reading.swaps.get((a, b), 0) / 2)
    )
