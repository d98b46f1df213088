"""Thresholds for each sensitivity and its screen, from the documents that training never saw."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from gojun.lint.judge import readable
from gojun.model.folder import Config, write_config
from gojun.model.load import load_model
from gojun.model.pairs import PairModel
from gojun.model.reading import Model, Reading
from gojun.order.plan import best_orders, gated_orders
from gojun.order.reorder import Reorderer
from gojun.syntax.morphemes import Morphemes
from gojun.training.corpora import Parsed, Prose, is_aside
from gojun.training.evaluate import shuffled
from gojun.training.scramble import Scrambler
from gojun.training.teach import as_parsed

FALSE_ALARMS = {"low": 0.001, "normal": 0.003, "high": 0.05}
"""The share of published sentences that each sensitivity flags."""
SCREEN_LOSS = 0.01
"""The share of findings, in published and scrambled sentences, that the screen may clear."""
_SCREENED = ("low", "normal")
_PER_GENRE = 1500
_LOOSEST = 0.0
_LEANS = [step / 4 for step in range(-16, 1)]


class _Read(NamedTuple):
    prose: Prose
    morphemes: Morphemes
    reading: Reading


def _sample(sentences: Sequence[Parsed | Prose], random: Random) -> list[Prose]:
    genres = defaultdict(list)
    for each in sentences:
        genres[each.genre].append(Prose(each.genre, each.document, each.text, tuple(each.slip)))
    return [t for each in genres.values() for t in random.sample(each, min(_PER_GENRE, len(each)))]


def _read(model: Model, sentences: Iterable[Prose]) -> list[_Read]:
    tagged = {prose: morphemes for prose in sentences if (morphemes := readable(prose.text))}
    return list(map(_Read, tagged, tagged.values(), model.read(list(tagged.values()))))


def _scrambled(sentences: Iterable[_Read], random: Random) -> Iterator[Prose]:
    for prose, _, reading in sentences:
        scramble = Scrambler(reading.tree, as_parsed(prose, reading), random).scramble(1)
        if scramble.order != sorted(scramble.order):
            yield prose._replace(text="".join(scramble.texts))


def _flagged(model: Model, sentences: Iterable[_Read]) -> Iterator[tuple[float, Morphemes]]:
    """The sentences that some threshold flags, each with the highest that does."""
    reorderer = Reorderer(model, _LOOSEST)
    for _, morphemes, reading in sentences:
        plan = gated_orders(reading, _LOOSEST, reorderer.veto)
        if plan and replace(reorderer, threshold=plan.score).improve(morphemes.text, reading):
            yield plan.score, morphemes


def _gates(alarms: Iterable[float], sentences: int) -> dict[str, float]:
    """Going down from the best-scored false alarm, the score at which each rate is used up."""
    scores = sorted(alarms, reverse=True)
    allowed = {name: int(rate * sentences) for name, rate in FALSE_ALARMS.items()}
    return {
        name: math.floor(100 * (scores[count] if count < len(scores) else _LOOSEST) + 1) / 100
        for name, count in allowed.items()
    }


def _screens(
    model: Model, flagged: Sequence[tuple[float, Morphemes]], gates: dict[str, float]
) -> dict[str, float]:
    """With too few findings to measure a loss by, there is no screen."""
    screens = {}
    for name in _SCREENED:
        guesses = sorted(model.screen([words for score, words in flagged if score >= gates[name]]))
        if lost := int(SCREEN_LOSS * len(guesses)):
            screens[name] = math.floor(100 * guesses[lost]) / 100
    return screens


def _lean(model: Model, trees: Sequence[Parsed], random: Random) -> float:
    """Most text is in order, so the model leans to the order that it is shown. `max` takes that
    lean away: its threshold is the one that restores the most shuffled sentences.
    """
    cases = shuffled(trees, random)
    tagged = [(case, words) for case in cases if (words := readable(case.text))]
    restored = dict.fromkeys(_LEANS, 0)
    for (case, _), reading in zip(tagged, model.read([w for _, w in tagged]), strict=True):
        for lean in _LEANS:
            plan = best_orders(reading, lean)
            order = reading.tree.linearise(plan.orders if plan else {})
            restored[lean] += case.is_restored(reading.tree, order)
    return max(reversed(_LEANS), key=restored.__getitem__)


def calibrate(folder: Path, sentences: Sequence[Parsed | Prose]) -> Config:
    """Set the thresholds of the model in `folder`, by those of the sentences that are aside."""
    model, random = load_model(folder, "cpu"), Random(0)
    aside = list(filter(is_aside, sentences))
    sample = _sample(aside, random)
    if is_published := isinstance(model, PairModel):  # slow, with no screen and no lean
        sample = random.sample(sample, min(_PER_GENRE, len(sample)))
    clean = _read(model, sample)
    alarms = list(_flagged(model, clean))
    config = replace(model.config, thresholds=_gates((s for s, _ in alarms), len(sample)))
    if not is_published:
        faults = _flagged(model, _read(model, _scrambled(clean[::2], random)))
        trees = [each for each in aside if isinstance(each, Parsed)][:_PER_GENRE]
        config = replace(
            config,
            screens=_screens(model, [*alarms, *faults], config.thresholds),
            thresholds=config.thresholds | {"max": _lean(model, trees, random)},
        )
    write_config(folder, config)
    return config
