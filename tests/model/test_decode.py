from itertools import product

import numpy as np

from gojun.model.decode import best_heads
from gojun.syntax.tree import is_well_formed


def test_finds_the_best_uncrossed_tree():
    chance = np.random.default_rng(0)
    candidates = [(*heads, -1) for heads in product(*(range(i + 1, 6) for i in range(5)))]
    trees = list(filter(is_well_formed, candidates))
    assert len(trees) == 42  # the fifth Catalan number
    for _ in range(50):
        scores = np.where(np.triu(np.ones((6, 6)), 1), chance.normal(size=(6, 6)), -1e4)
        assert best_heads(scores) == max(trees, key=lambda t: scores[range(5), t[:5]].sum())
