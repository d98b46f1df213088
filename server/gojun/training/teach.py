"""Trees for plain prose, from a model that parses it in its clean order."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from gojun.model.decode import best_heads
from gojun.model.reading import Model, Reading
from gojun.order.gate import misreading
from gojun.order.rivals import has_rival
from gojun.syntax.bunsetsu import Role
from gojun.syntax.morphemes import analyse
from gojun.training.corpora import NEAR, Parsed, Prose, genre_weight, read_prose, write_parsed
from gojun.training.scramble import Scrambler

_WORDS = range(7, 65)
"""Shorter sentences have nothing to move; longer ones cost more and are parsed worse."""
_CHUNK = 512
_TEMPERATURE = 1.6
"""A teacher is too sure of its arcs; this matches its odds to how often it is right."""


def _temper(probability: float) -> float:
    sure, doubt = (max(0, p) ** (1 / _TEMPERATURE) for p in (probability, 1 - probability))
    return round(float(sure / (sure + doubt)), 2)


def _is_sure(reading: Reading) -> bool:
    """A modifier that jumps a clause is rare in good prose, and costly to learn by mistake."""
    tree = reading.tree
    arcs = reading.arcs[range(len(tree) - 1), tree.heads[:-1]]
    doubts_a_jump = any(
        tree.bunsetsu[a].role is Role.ADNOMINAL
        and tree.bunsetsu[b].is_predicate
        and misreading(reading, a, b) > 0.1
        for a, b in tree.sibling_pairs
    )
    return len(tree) > 2 and reading.cuts.min() > 0.6 and arcs.mean() > 0.75 and not doubts_a_jump


def _drawn_near(prose: Prose, reading: Reading) -> Reading:
    """In the genre of near heads, a phrase with a rival belongs to it. The teacher would give a
    fifth of them to a main verb that seems to lack a subject.
    """
    if prose.genre != NEAR:
        return reading
    tree = reading.tree
    far = [
        (a, b)
        for a, b in tree.sibling_pairs
        if tree.bunsetsu[a].role is Role.ARGUMENT and b > a + 1 and has_rival(tree, a, b)
    ]
    if not far:
        return reading
    arcs = reading.arcs.copy()
    for a, b in far:
        arcs[a, b + 1 :] *= 1e-9
    arcs /= arcs.sum(1, keepdims=True)
    heads = best_heads(np.log(arcs + 1e-30))
    return replace(reading, tree=replace(tree, heads=heads), arcs=arcs)


def _fits_its_slip(parsed: Parsed, reading: Reading) -> bool:
    """A marked slip tells which phrases are siblings, so it shows up a wrong tree."""
    return not parsed.slip or any(Scrambler(reading.tree, parsed, Random(0)).marked())


def as_parsed(prose: Prose, reading: Reading) -> Parsed:
    tree = reading.tree
    others = reading.arcs.copy()
    others[range(len(tree)), tree.heads] = 0
    return Parsed(
        prose.genre,
        prose.document,
        [bunsetsu.text for bunsetsu in tree.bunsetsu],
        list(tree.heads),
        list(tree.conjunct),
        [*(_temper(reading.arcs[i, h]) for i, h in enumerate(tree.heads[:-1])), 1.0],
        [*others[:-1].argmax(1).tolist(), -1],
        prose.slip,
    )


def teach(teacher: Model, prose: Sequence[Prose], minutes: float, seed: int, path: Path) -> None:
    """Parse as much as time allows, genres by their weights, and write the sure trees to `path`."""
    sizes = Counter(sentence.genre for sentence in prose)
    rates = {genre: genre_weight(genre, size) / size for genre, size in sizes.items()}
    random = Random(seed)
    queue = sorted(prose, key=lambda sentence: random.random() / rates[sentence.genre])
    deadline = time.monotonic() + minutes * 60
    partial = path.with_suffix(".partial")
    with (
        partial.open("w", encoding="utf-8") as file,
        tqdm(desc="parsing prose", total=len(queue), unit=" sentences", mininterval=5) as progress,
    ):
        for at in range(0, len(queue), _CHUNK):
            chunk = queue[at : at + _CHUNK]
            tagged = {s: m for s in chunk if len((m := analyse(s.text)).words) in _WORDS}
            readings = zip(tagged, teacher.read(list(tagged.values())), strict=True)
            drawn = ((s, _drawn_near(s, each)) for s, each in readings)
            sure = ((as_parsed(s, each), each) for s, each in drawn if _is_sure(each))
            write_parsed(file, (tree for tree, each in sure if _fits_its_slip(tree, each)))
            progress.update(len(chunk))
            if time.monotonic() > deadline:
                break
    partial.replace(path)


def taught(path: Path) -> list[Parsed]:
    return [sentence for sentence in read_prose(path) if isinstance(sentence, Parsed)]
