"""New orders for the siblings of one parsed sentence."""

import math
from collections.abc import Callable, Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from gojun.model.reading import Reading
from gojun.order import gate, guards
from gojun.order.graph import Edge, inversions, sort
from gojun.syntax.tree import Tree

Veto = Callable[[Tree, int, int], bool]
"""Says that siblings a and b are to stay in their order."""

_ALSO_GOOD = -5
"""Log-odds above which an order still reads well. The model leans to the one that it is shown."""


class Plan(NamedTuple):
    """New orders for some heads' children, and the pair that is the best reason for them."""

    orders: dict[int, list[int]]
    pair: tuple[int, int]
    score: float


def _sort(
    reading: Reading, head: int, swaps: dict[tuple[int, int], float], veto: Veto
) -> list[int]:
    """The head's children in order. Pairs in `swaps` turn round, and the others resist by their
    odds. A guard's edge is never cut, and the tree's own edges hold since only siblings move.
    """
    tree, edges = reading.tree, []
    for a, b in combinations(tree.children[head], 2):
        if veto(tree, a, b):
            edges.append(Edge(a, b, math.inf))
        elif (a, b) in swaps:
            edges.append(Edge(b, a, swaps[a, b]))
        else:
            edges.append(Edge(a, b, -reading.swaps[a, b]))
    return sort(tree.children[head], edges)


def best_orders(reading: Reading, threshold: float = 0) -> Plan | None:
    """The model's best order, with no gate and no guard but the tree."""
    tree = reading.tree
    swaps = {pair: odds - threshold for pair, odds in reading.swaps.items() if odds > threshold}
    heads = {tree.heads[a] for a, _ in swaps}
    orders = {head: _sort(reading, head, swaps, guards.breaks_tree) for head in heads}
    orders = {head: order for head, order in orders.items() if order != tree.children[head]}
    pairs = [pair for order in orders.values() for pair in inversions(order)]
    if not pairs:
        return None
    pair = max(pairs, key=reading.swaps.__getitem__)
    return Plan(orders, pair, reading.swaps[pair])


def gated_orders(reading: Reading, threshold: float, veto: Veto) -> Plan | None:
    """The fewest moves that clear every pair whose score reaches the threshold."""
    tree, most_doubt = reading.tree, min(gate.PLAUSIBLE, math.exp(-threshold))

    def stays(tree: Tree, a: int, b: int) -> bool:
        is_risky = gate.weighted_misreading(reading, a, b) >= most_doubt
        return is_risky or guards.keeps_order(tree, a, b) or veto(tree, a, b)

    faults = [
        pair
        for pair, odds in reading.swaps.items()
        if odds > 0 and gate.ceiling(reading, *pair) >= threshold and not stays(tree, *pair)
    ]
    # A phrase that moves anyway goes all the way to its best place.
    moving = {phrase for pair in faults for phrase in pair}
    orders, reasons = {}, []
    for head in {tree.heads[a] for a, _ in faults}:
        swaps = {
            pair: odds
            for pair, odds in reading.swaps.items()
            if odds > 0 and tree.heads[pair[0]] == head and moving.intersection(pair)
        }
        order = _sort(reading, head, swaps, stays)
        cleared = [pair for pair in inversions(order) if pair in faults]
        if cleared and gate.is_safe(reading, order) and not guards.spoils(tree, head, order):
            score, pair = max((gate.score(reading, *pair, order), pair) for pair in cleared)
            if score >= threshold:
                orders[head] = order
                reasons.append((score, pair))
    if not reasons:
        return None
    score, pair = max(reasons)
    return Plan(orders, pair, score)


def neighbours(reading: Reading, orders: dict[int, list[int]]) -> Iterator[Plan]:
    """Other good orders: `orders` with two more neighbours exchanged, best first."""
    tree, plans = reading.tree, []
    for head, children in enumerate(tree.children):
        order = orders.get(head, children)
        for i, (x, y) in enumerate(pairwise(order)):
            a, b = sorted((x, y))
            odds = reading.swaps[a, b] if x < y else -reading.swaps[a, b]
            other = [*order[:i], y, x, *order[i + 2 :]]
            if (
                odds > _ALSO_GOOD
                and other != children
                and gate.is_safe(reading, other)
                and not guards.keeps_order(tree, a, b)
                and not guards.spoils(tree, head, other)
            ):
                plans.append(Plan(orders | {head: other}, (a, b), odds))
    yield from sorted(plans, key=lambda plan: -plan.score)
