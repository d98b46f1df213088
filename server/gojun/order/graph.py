"""Ordering by a graph of "comes before" edges."""

from collections.abc import Iterable, Sequence
from graphlib import TopologicalSorter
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
    graph = TopologicalSorter[int]({node: () for node in nodes})
    for before, after, _ in sorted(edges, key=lambda edge: -edge.confidence):
        if not (reach[after] >> before | reach[before] >> after) & 1:
            graph.add(after, before)
            for node in nodes:
                if reach[node] >> before & 1:
                    reach[node] |= reach[after]
    return list(graph.static_order())


def inversions(order: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs a < b in which b now comes first."""
    return [(a, b) for i, b in enumerate(order) for a in order[i:] if a < b]
