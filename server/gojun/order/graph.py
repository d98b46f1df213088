"""Ordering by a graph of "comes before" edges."""

from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple


class Edge(NamedTuple):
    before: int
    after: int
    confidence: float


def sort(nodes: Sequence[int], edges: Iterable[Edge]) -> list[int]:
    """A topological sort, with every cycle cut at its least confident edge.

    Edges go in from the most confident down, so the one that would close a cycle is its weakest.
    """
    reach = {node: 1 << node for node in nodes}
    graph = TopologicalSorter[int](dict.fromkeys(nodes, ()))
    for before, after, _ in sorted(edges, key=lambda edge: -edge.confidence):
        if not (reach[after] >> before | reach[before] >> after) & 1:
            graph.add(after, before)
            for node in nodes:
                if reach[node] >> before & 1:
                    reach[node] |= reach[after]
    return list(graph.static_order())


def depth_first_sort(nodes: Sequence[int], edges: Iterable[tuple[int, int]]) -> list[int]:
    """Tarjan's topological sort, which drops each edge that leads back to a node on its path."""
    after: dict[int, list[int]] = {node: [] for node in nodes}
    for before, later in edges:
        after[before].append(later)
    finished: list[int] = []

    def visit(node: int) -> None:
        for later in after.pop(node):
            if later in after:
                visit(later)
        finished.append(node)

    for node in nodes:
        if node in after:
            visit(node)
    return finished[::-1]


def has_cycle(edges: Iterable[tuple[int, int]]) -> bool:
    graph = TopologicalSorter[int]()
    for before, after in edges:
        graph.add(after, before)
    try:
        graph.prepare()
    except CycleError:
        return True
    return False


def inversions(order: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs a < b in which b now comes first."""
    return [(a, b) for i, b in enumerate(order) for a in order[i:] if a < b]
