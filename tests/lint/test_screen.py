import random
from pathlib import Path

import pytest

from gojun.lint.judge import Judge, readable
from gojun.lint.settings import Settings
from gojun.training.corpora import is_aside, read_prose
from samples import CLEAN

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def unseen():
    prose = [each for path in sorted(ROOT.glob("data/*.txt")) for each in read_prose(path)]
    return random.Random(0).sample([each for each in prose if is_aside(each) and each.slip], 300)


def test_it_clears_most_good_sentences(model, unseen):
    judge = Judge(model, Settings())
    assert len(judge.suspects([readable(each.text) for each in unseen])) < len(unseen) / 2


def test_it_loses_few_findings(model, unseen):
    judge, tagged = Judge(model, Settings()), [readable(each.slipped) for each in unseen]
    readings = zip(tagged, model.read(tagged), strict=True)
    flagged = [words for words, reading in readings if judge.verdict(words.text, reading)]
    assert len(flagged) > 100
    assert len(judge.suspects(flagged)) >= 0.98 * len(flagged)


def test_a_guess_does_not_depend_on_the_batch(model, unseen):
    tagged = [readable(each.text) for each in unseen[:40]]
    alone = [model.screen([each])[0] for each in tagged]
    assert model.screen(tagged) == pytest.approx(alone, abs=1e-4)


@pytest.mark.parametrize(
    "settings",
    [Settings("high"), Settings("max"), Settings(enable=frozenset(["ambiguous-modifier"]))],
)
def test_looser_settings_bypass_it(model, settings):
    assert not Judge(model, Settings()).suspects([readable(CLEAN)])
    assert Judge(model, settings).suspects([readable(CLEAN)])
