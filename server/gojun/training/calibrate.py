"""Thresholds for each sensitivity, from the documents that training never saw."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from gojun.lint.verdict import readable
from gojun.model.folder import write_config
from gojun.model.load import load_model
from gojun.model.pairs import PairModel
from gojun.model.reading import Model
from gojun.order.plan import best_orders, gated_orders
from gojun.order.reorder import Reorderer
from gojun.training.corpora import Parsed, Prose, is_aside
from gojun.training.evaluate import shuffled

FALSE_ALARMS = {"low": 0.001, "normal": 0.004, "high": 0.05}
"""The share of published sentences that each sensitivity flags."""
_PER_GENRE = 1500
_LOOSEST = 0.0
_LEANS = [step / 4 for step in range(-12, 1)]


def _sample(sentences: Sequence[Parsed | Prose], random: Random) -> list[str]:
    genres = defaultdict(list)
    for sentence in sentences:
        genres[sentence.genre].append(sentence.text)
    return [t for each in genres.values() for t in random.sample(each, min(_PER_GENRE, len(each)))]


def _gates(model: Model, texts: Sequence[str]) -> dict[str, float]:
    """Going down from the best-scored false alarm, the score at which each rate is used up."""
    tagged = [morphemes for text in texts if (morphemes := readable(text))]
    scores = []
    for morphemes, reading in zip(tagged, model.read(tagged), strict=True):
        reorderer = Reorderer(model, _LOOSEST)
        plan = gated_orders(reading, _LOOSEST, reorderer.veto)
        if plan and replace(reorderer, threshold=plan.score).improve(morphemes.text, reading):
            scores.append(plan.score)
    scores.sort(reverse=True)
    allowed = {name: int(rate * len(texts)) for name, rate in FALSE_ALARMS.items()}
    return {
        name: math.floor(100 * (scores[count] if count < len(scores) else _LOOSEST) + 1) / 100
        for name, count in allowed.items()
    }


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


def calibrate(folder: Path, sentences: Sequence[Parsed | Prose]) -> dict[str, float]:
    """Set the thresholds of the model in `folder`, by those of the sentences that are aside."""
    model, random = load_model(folder, "cpu"), Random(0)
    aside = list(filter(is_aside, sentences))
    if isinstance(model, PairModel):  # it is slow, and its `max` has no threshold
        thresholds = _gates(model, _sample(aside, random)[:_PER_GENRE])
    else:
        trees = [each for each in aside if isinstance(each, Parsed)][:_PER_GENRE]
        thresholds = _gates(model, _sample(aside, random)) | {"max": _lean(model, trees, random)}
    write_config(folder, replace(model.config, thresholds=thresholds))
    return thresholds
