"""Training batches: sentences drawn by genre, scrambled, disguised, and turned into arrays."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from gojun.model import features
from gojun.model.features import Array, Vocabulary
from gojun.syntax.bunsetsu import Bunsetsu, align
from gojun.syntax.morphemes import Word
from gojun.syntax.spelling import ATOM
from gojun.syntax.tree import Tree
from gojun.training.corpora import Parsed, genre_weight
from gojun.training.scramble import Scrambler

_FAULT_COUNTS = (0.3, 0.42, 0.2, 0.08)
"""The share of sentences with no fault, one, two and three."""
_MAX_WORDS = 100
_POOL = 1024


class Example(NamedTuple):
    """Inputs and targets for one sentence or, padded and joined, for a batch."""

    words: Array
    spans: Array
    swap_links: Array
    comma_links: Array
    starts: Array
    arcs: Array
    conjunct: Array
    swaps: Array
    commas: Array


def tree_of(parsed: Parsed) -> Tree | None:
    bunsetsu = align(parsed.bunsetsu)
    return bunsetsu and Tree(bunsetsu, tuple(parsed.heads), tuple(parsed.conjunct)) or None


def make_example(parsed: Parsed, vocabulary: Vocabulary, random: Random) -> Example | None:
    original = tree_of(parsed)
    if original is None or len(original) < 2:
        return None
    [count] = random.choices(range(len(_FAULT_COUNTS)), _FAULT_COUNTS)
    source, order, texts = Scrambler(original, parsed, random).scramble(count)
    if not count and random.random() < 0.3:
        texts = list(parsed.bunsetsu)
    # The result is tagged afresh, so the model meets the tagger's mistakes on such text.
    bunsetsu = align(_disguise(texts, [source.bunsetsu[i] for i in order], random))
    if bunsetsu is None:
        return None
    words = [word for b in bunsetsu for word in _mistag(b, random)]
    if len(words) > _MAX_WORDS:
        return None

    place = {old: new for new, old in enumerate(order)} | {-1: -1}
    heads = tuple(place[source.heads[old]] for old in order)
    tree = Tree(bunsetsu, heads, tuple(source.conjunct[old] for old in order))
    arcs = np.zeros((len(tree), len(tree)), np.float32)
    conjunct = np.full(arcs.shape, -1, np.float32)
    for child, old in enumerate(order[:-1]):
        rival = place[parsed.rivals[old]]
        doubt = 1 - parsed.sure[old] if rival > child else 0
        arcs[child, rival] = doubt
        arcs[child, heads[child]] += 1 - doubt
        conjunct[child, heads[child]] = tree.conjunct[child]

    rows = vocabulary.rows(words)
    for row, word in zip(rows[1:], words, strict=True):
        if not word.is_function and random.random() < 0.08:
            row[features.LEMMA] = features.UNKNOWN
    spans = features.spans(bunsetsu)
    starts = np.zeros(len(rows), np.float32)
    starts[spans[:, 0]] = 1
    return Example(
        rows,
        spans,
        features.swap_links(tree),
        features.comma_links(tree, [place[old] for old in range(len(tree))]),
        starts,
        arcs,
        conjunct,
        np.array([order[a] > order[b] for a, b in tree.sibling_pairs], np.float32),
        np.array([source.bunsetsu[old].has_comma for old in order[:-1]], np.float32),
    )


def _disguise(texts: list[str], bunsetsu: list[Bunsetsu], random: Random) -> list[str]:
    """Add what documentation has and corpora lack: inline code, and items with no full stop."""
    texts = list(texts)
    if random.random() < 0.1:
        texts[-1] = texts[-1].rstrip("。．") or texts[-1]
    if random.random() < 0.08:
        i = random.randrange(len(texts))
        noun = bunsetsu[i].words[0]
        if noun.pos == "名詞-普通名詞-一般":
            texts[i] = re.sub(f"^{re.escape(noun.surface)}", ATOM, texts[i])
    return texts


def _mistag(bunsetsu: Bunsetsu, random: Random) -> Sequence[Word]:
    """The tagger often takes a bare 連用形 verb for a noun, so teach the model not to trust it."""
    last = bunsetsu.words[-1]
    if last.pos.startswith("動詞") and last.form.startswith("連用形") and random.random() < 0.3:
        noun = Word(last.surface, last.surface, "名詞-普通名詞-一般", "", "")
        return (*bunsetsu.words[:-1], noun) if len(bunsetsu.words) == 1 else bunsetsu.words
    return bunsetsu.words


def collate(examples: Sequence[Example]) -> Example:
    columns = Example(*zip(*examples, strict=True))  # type: ignore[arg-type]
    spans = features.pad(list(columns.spans))
    return Example(
        features.pad(list(columns.words)),
        spans,
        features.join_links(list(columns.swap_links), spans.shape[1]),
        features.join_links(list(columns.comma_links), spans.shape[1]),
        features.pad(list(columns.starts)),
        features.pad(list(columns.arcs)),
        features.pad(list(columns.conjunct), -1),
        np.concatenate(columns.swaps),
        np.concatenate(columns.commas),
    )


def by_genre(sentences: Sequence[Parsed], random: Random) -> Iterator[Parsed]:
    """Sentences without end, each genre by its weight."""
    genres = defaultdict(list)
    for sentence in sentences:
        genres[sentence.genre].append(sentence)
    weights = [genre_weight(name, len(each)) for name, each in genres.items()]
    queues: dict[str, list[Parsed]] = defaultdict(list)
    while True:
        for name in random.choices(list(genres), weights, k=_POOL):
            queues[name] = queues[name] or random.sample(genres[name], len(genres[name]))
            yield queues[name].pop()


def batches(
    sentences: Sequence[Parsed], vocabulary: Vocabulary, words: int, random: Random
) -> Iterator[Example]:
    """Batches of about `words` words without end, each of sentences of much the same length."""
    stream = by_genre(sentences, random)
    while True:
        drawn = (make_example(next(stream), vocabulary, random) for _ in range(_POOL))
        pool = sorted(filter(None, drawn), key=lambda example: len(example.words))
        cuts = [0]
        for i, example in enumerate(pool):
            if (i - cuts[-1]) * len(example.words) >= words:
                cuts.append(i)
        groups = [pool[a:b] for a, b in pairwise([*cuts, len(pool)])]
        random.shuffle(groups)
        yield from map(collate, groups)
