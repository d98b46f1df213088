"""First vectors for lemmas, from the words that they stand next to in the prose.

A verb's neighbours are its particle and its noun, so the vectors tell which phrase fits which
head. Counting takes seconds, where masked-word training on a CPU would take days.
"""

import numpy as np
import torch
from torch import Tensor

from gojun.model.features import Array

_OFFSETS = (-3, -2, -1, 1, 2, 3)
_SMOOTHING = 0.75
"""Flattens the counts of neighbours, or the rarest would seem the most telling."""


def lemma_vectors(text: Array, count: int, width: int) -> Tensor:
    """(count, width) unit vectors for the lemma ids in `text`, by a truncated SVD of the positive
    mutual information between each lemma and its neighbour at each offset.
    """
    columns = count * len(_OFFSETS)
    keys = [text * columns + i * count + np.roll(text, -by) for i, by in enumerate(_OFFSETS)]
    pairs, counts = np.unique(np.concatenate(keys), return_counts=True)
    lemma, neighbour = np.divmod(pairs, columns)
    chance = np.bincount(neighbour, counts) ** _SMOOTHING
    expected = np.bincount(lemma, counts)[lemma] * chance[neighbour] / chance.sum()
    # A pair that was met once is weak evidence, however unlikely it was.
    information = np.log(counts / expected).clip(0) * counts / (counts + 1)
    matrix = torch.sparse_coo_tensor(
        torch.from_numpy(np.stack([lemma, neighbour])),
        torch.from_numpy(information).float(),
        (count, columns),
        check_invariants=False,
    )
    left, strengths, _ = torch.svd_lowrank(matrix, min(count, width + 32), niter=3)
    vectors = torch.zeros(count, width)
    vectors[:, : min(count, width)] = (left * strengths.sqrt())[:, :width]
    return torch.nn.functional.normalize(vectors - vectors.mean(0))
