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
    assert sum(judge.clears(readable(each.text)) for each in unseen) > len(unseen) / 2


def test_it_loses_few_findings(model, unseen):
    judge, tagged = Judge(model, Settings()), [readable(each.slipped) for each in unseen]
    readings = zip(tagged, model.read(tagged), strict=True)
    flagged = [words for words, reading in readings if judge.verdict(words.text, reading)]
    assert len(flagged) > 100
    assert sum(map(judge.clears, flagged)) <= 0.02 * len(flagged)


@pytest.mark.parametrize(
    "settings",
    [Settings("high"), Settings("max"), Settings(enable=frozenset(["ambiguous-modifier"]))],
)
def test_looser_settings_bypass_it(model, settings):
    assert Judge(model, Settings()).clears(readable(CLEAN))
    assert not Judge(model, settings).clears(readable(CLEAN))
