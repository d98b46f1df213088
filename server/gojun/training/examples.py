"""Training batches: sentences drawn by genre, scrambled, disguised, and turned into arrays."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from gojun.markup import ATOM
from gojun.model import features
from gojun.model.features import Array, Vocabulary
from gojun.syntax.bunsetsu import Bunsetsu, align
from gojun.syntax.morphemes import Word
from gojun.syntax.tree import Tree
from gojun.training.corpora import Parsed, genre_weight, tree_of
from gojun.training.scramble import Scramble, Scrambler

Item = TypeVar("Item")

_FAULT_COUNTS = (0.35, 0.4, 0.18, 0.07)
"""The share of sentences with no fault, one, two and three."""
_MAX_WORDS = 100
_POOL = 2048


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


def _vary(original: Tree, parsed: Parsed, random: Random) -> Scramble | None:
    scrambler = Scrambler(original, parsed, random)
    # Sentences that allow the rarer faults are drawn more often, clean and scrambled alike.
    if random.random() > 0.6 + scrambler.interest / 30:
        return None
    [count] = random.choices(range(len(_FAULT_COUNTS)), _FAULT_COUNTS)
    if not count and random.random() < 0.3:
        return _as_written(original, parsed)
    return scrambler.scramble(count)


def _as_written(original: Tree, parsed: Parsed) -> Scramble:
    return Scramble(original, list(range(len(original))), parsed.bunsetsu)


def make_example(
    parsed: Parsed, vocabulary: Vocabulary, random: Random, as_written: bool
) -> Example | None:
    original = tree_of(parsed)
    if original is None or len(original) < 2:
        return None
    varied = _as_written(original, parsed) if as_written else _vary(original, parsed, random)
    if varied is None:
        return None
    source, order, texts = varied
    # The result is tagged afresh, so the model meets the tagger's mistakes on such text.
    bunsetsu = align(_disguise(texts, [source.bunsetsu[i] for i in order], random))
    if bunsetsu is None:
        return None
    words = [word for b in bunsetsu for word in _mistag(b, random)]
    if len(words) > _MAX_WORDS:
        return None

    place = {old: new for new, old in enumerate(order)} | {-1: -1}
    tree = Tree.reordered(bunsetsu, source.heads, source.conjunct, order)
    heads = tree.heads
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
    sentences: Sequence[Parsed],
    vocabulary: Vocabulary,
    words: int,
    random: Random,
    as_written: bool,
) -> Iterator[Example]:
    """Batches of about `words` words without end, each of sentences of much the same length."""
    stream = by_genre(sentences, random)
    while True:
        drawn = (make_example(next(stream), vocabulary, random, as_written) for _ in range(_POOL))
        groups = by_length(filter(None, drawn), lambda each: len(each.words), words, random)
        yield from map(collate, groups)


def by_length(
    items: Iterable[Item], length: Callable[[Item], int], size: int, random: Random
) -> list[list[Item]]:
    """Groups of much the same length that fill about `size` positions, in a random order."""
    groups: list[list[Item]] = []
    for item in sorted(items, key=length):
        if not groups or len(groups[-1]) * length(item) >= size:
            groups.append([])
        groups[-1].append(item)
    random.shuffle(groups)
    return groups
