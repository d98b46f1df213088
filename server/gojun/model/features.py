"""Words and trees as the integer arrays that the network reads."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers.models import WordPiece

from gojun.model import MAX_WORDS
from gojun.syntax.bunsetsu import Bunsetsu
from gojun.syntax.morphemes import Word
from gojun.syntax.tree import Tree

Array = NDArray[Any]

PIECES = 4
"""Columns of a word's row: this many subwords, then three tags, then the lemma."""
LEMMA = PIECES + 3
RESERVED = ["[PAD]", "[CLS]", "[UNK]"]
PAD, CLS, UNKNOWN = range(3)
SIZES = 16
"""Lengths and distances fall into this many buckets, finer for short ones."""
_BUCKET = [min(SIZES - 1, round(3.2 * np.log1p(n))) for n in range(MAX_WORDS + 1)]


def tags_of(word: Word) -> tuple[str, str, str]:
    return word.pos, f"型:{word.conjugation}", f"形:{word.form}"


class Vocabulary:
    """The subwords, tags and lemmas that have embeddings. Each list starts with RESERVED."""

    def __init__(self, pieces: list[str], tags: list[str], lemmas: list[str]) -> None:
        self.pieces, self.tags, self.lemmas = pieces, tags, lemmas
        self._tag_ids = {tag: i for i, tag in enumerate(tags)}
        self._lemma_ids = {lemma: i for i, lemma in enumerate(lemmas)}
        self._subwords = WordPiece(
            {piece: i for i, piece in enumerate(pieces)},
            unk_token=RESERVED[UNKNOWN],
            continuing_subword_prefix="",
        )
        self._row = lru_cache(maxsize=10_000)(self._make_row)

    def piece_ids(self, surface: str) -> list[int]:
        return [token.id for token in self._subwords.tokenize(surface)]

    def _make_row(self, word: Word) -> tuple[int, ...]:
        pieces = self.piece_ids(word.surface)[-PIECES:]
        return (
            *pieces,
            *[PAD] * (PIECES - len(pieces)),
            *(self._tag_ids.get(tag, UNKNOWN) for tag in tags_of(word)),
            self._lemma_ids.get(word.lemma, UNKNOWN),
        )

    def rows(self, words: Sequence[Word]) -> Array:
        """One row for [CLS] and one for each word: (T, LEMMA + 1)."""
        return np.array([(CLS, *[PAD] * LEMMA), *map(self._row, words)], dtype=np.int64)


def spans(bunsetsu: Sequence[Bunsetsu]) -> Array:
    """The rows of each bunsetsu's first and last word: (N, 2)."""
    edges = np.array(list(accumulate((len(b.words) for b in bunsetsu), initial=1)), dtype=np.int64)
    return np.stack([edges[:-1], edges[1:] - 1], axis=1)


def pad(arrays: Sequence[Array], value: float = 0) -> Array:
    """Stack arrays, padding every axis to the longest."""
    if len(arrays) == 1:
        return arrays[0][None]
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.full((len(arrays), *shape), value, dtype=arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return stacked


# A link asks about two phrases under one head. Its row holds five bunsetsu (the first and last of
# each phrase, and the head), then four size buckets.
LINK_BUNSETSU = 5
LINK_SIZES = 4


def _links(rows: Sequence[tuple[int, ...]]) -> Array:
    links = np.array(rows, dtype=np.int64).reshape(-1, LINK_BUNSETSU + LINK_SIZES)
    links[:, LINK_BUNSETSU:] = np.take(_BUCKET, links[:, LINK_BUNSETSU:], mode="clip")
    return links


def swap_links(tree: Tree) -> Array:
    """A link for each of `tree.sibling_pairs`, with both lengths and the gaps after them."""
    at = list(accumulate((len(b.words) for b in tree.bunsetsu), initial=0))
    first, head = tree.firsts, tree.heads
    return _links(
        [
            (
                *(first[a], a, first[b], b, head[a]),
                at[a + 1] - at[first[a]],
                at[b + 1] - at[first[b]],
                at[first[b]] - at[a + 1],
                at[head[a]] - at[b + 1],
            )
            for a, b in tree.sibling_pairs
        ]
    )


def comma_links(tree: Tree, order: Sequence[int]) -> Array:
    """A link for each bunsetsu but the last, to the sibling or head that follows it in `order`."""
    lengths = [len(b.core) for b in tree.bunsetsu]
    ends = dict(zip(order, accumulate(lengths[i] for i in order), strict=True))
    first = tree.firsts
    rows = []
    for a, head in enumerate(tree.heads[:-1]):
        later = [s for s in (*tree.children[head], head) if ends[s] > ends[a]]
        b = min(later, key=ends.__getitem__)
        rows.append(
            (
                *(first[a], a, head if b == head else first[b], b, head),
                sum(lengths[first[a] : a + 1]),
                ends[b] - ends[a],
                ends[a],
                ends[head] - lengths[head] - ends[a],
            )
        )
    return _links(rows)


def join_links(links: Sequence[Array], stride: int) -> Array:
    """The links of a batch, pointing into its bunsetsu laid end to end, `stride` a sentence."""
    joined = np.concatenate(links)
    offsets = np.repeat(np.arange(len(links)) * stride, [len(each) for each in links])
    joined[:, :LINK_BUNSETSU] += offsets[:, None]
    return joined
