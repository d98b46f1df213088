"""Arc scores into the best tree with no crossing arcs."""

import numpy as np

from gojun.model.features import Array
from gojun.syntax.tree import is_well_formed


def best_heads(scores: Array) -> tuple[int, ...]:
    """`scores[child, head]` are log-probabilities."""
    count = len(scores)
    heads = [*scores[:-1].argmax(1).tolist(), -1]
    if is_well_formed(heads):
        return tuple(heads)
    # best[i, j] scores the span i..j under its head j. Its first child k closes the span i..k.
    best = np.zeros((count, count))
    first_child = np.zeros((count, count), np.int64)
    for j in range(1, count):
        for i in range(j - 1, -1, -1):
            options = best[i, i:j] + scores[i:j, j] + best[i + 1 : j + 1, j]
            k = options.argmax()
            best[i, j], first_child[i, j] = options[k], i + k
    spans = [(0, count - 1)]
    while spans:
        i, j = spans.pop()
        if i < j:
            child = int(first_child[i, j])
            heads[child] = j
            spans += [(i, child), (child + 1, j)]
    return tuple(heads)
