import math
import random
from collections import Counter
from pathlib import Path

import pytest

from gojun.lint.finding import apply, combine
from gojun.lint.linter import Linter
from gojun.lint.settings import Settings
from gojun.order.rewrite import bare_seams
from gojun.training.corpora import read_prose
from samples import CLEAN, FAULTY, FAULTY_WITH_COMMA, FIXED, FIXED_WITH_COMMA, PHRASE
from trees import tree

ROOT = Path(__file__).parents[2]


def fixed(linter, text, filename="", **settings):
    findings = linter.check(text, Settings(**settings), filename)
    return apply(text, combine(finding.fix for finding in findings))


def test_a_finding_underlines_the_phrase_and_names_its_head(linter):
    text = CLEAN + FAULTY
    [finding] = linter.check(text, Settings())
    assert text[finding.start : finding.end] == PHRASE
    assert text[slice(*finding.head)] == "見せてくれた"
    assert (finding.original, finding.suggestion) == (FAULTY, FIXED)
    assert finding.fix.prose[slice(*finding.fix.moved)] == PHRASE
    assert f"「{PHRASE}」が係り先の「見せてくれた」から離れ" in finding.message
    assert FAULTY.replace(PHRASE, PHRASE + "、") in [fix.suggestion for fix in finding.alternatives]


@pytest.mark.parametrize(("comma", "stop"), ["、。", "，．", "，。"])
def test_a_new_comma_is_the_documents_own(linter, comma, stop):
    def styled(text):
        return ("さて、始めよう。\n\n" + text).replace("、", comma).replace("。", stop)

    assert fixed(linter, styled(FAULTY_WITH_COMMA)) == styled(FIXED_WITH_COMMA)


@pytest.mark.parametrize("space", ["", " "])
def test_spaces_around_latin_words_keep_the_habit(linter, space):
    before = "ログを_API_の呼び出しが失敗した場合に出力します。".replace("_", space)
    after = "API_の呼び出しが失敗した場合にログを出力します。".replace("_", space)
    assert fixed(linter, before).replace("、", "") == after


def test_a_phrase_that_picks_up_the_sentence_before_stays_in_front(linter):
    text = "机の上に写真が一枚ある。" + FAULTY
    assert fixed(linter, text) == text


def test_quotations_are_left_alone_unless_dialogue_is_on(linter):
    assert fixed(linter, f"「{FAULTY}」") == f"「{FAULTY}」"
    assert fixed(linter, f"「{FAULTY}」", dialogue=True) == f"「{FIXED}」"


def test_settings_switch_a_rule_off_and_keep_a_phrase_whole(linter):
    [finding] = linter.check(FAULTY, Settings())
    assert fixed(linter, FAULTY, disable=frozenset([finding.rule])) == FAULTY
    assert fixed(linter, FAULTY, keep_together=("写真を旅行",)) == FAULTY


def test_a_footnote_inside_a_fixed_sentence_is_fixed_too(linter):
    def noted(sentence, note):
        return sentence.replace("友人", f"友人\\footnote{{{note}}}")

    text = noted(FAULTY, FAULTY_WITH_COMMA)
    assert fixed(linter, text, "a.tex") == noted(FIXED, FIXED_WITH_COMMA)


def test_any_sentence_has_other_orders_on_request(linter):
    text = "私は昨日、駅前で友人に会った。"
    others = linter.other_orders(text, 3, Settings())
    assert others
    assert all(sorted(o.prose.replace("、", "")) == sorted(text.replace("、", "")) for o in others)


class Spy:
    """The real model with no screen. It notes what it reads and fails on 爆."""

    def __init__(self, model):
        self.model, self.texts = model, []

    def __getattr__(self, name):
        return getattr(self.model, name)

    def screen(self, sentences):
        return [math.inf] * len(sentences)

    def read(self, sentences):
        self.texts += [sentence.text for sentence in sentences]
        if any("爆" in sentence.text for sentence in sentences):
            raise ValueError(sentences)
        return self.model.read(sentences)


def test_only_edited_sentences_reach_the_model(model):
    spy = Spy(model)
    linter = Linter(lambda: spy)
    linter.check(FAULTY + CLEAN, Settings())
    spy.texts.clear()
    assert len(linter.check(FAULTY + "明日は晴れるだろう。", Settings())) == 1
    assert spy.texts == ["明日は晴れるだろう。"]


def test_a_sentence_that_fails_costs_only_itself_and_stays_out_of_the_log(model, caplog):
    assert len(Linter(lambda: Spy(model)).check("この文は爆発する。" + FAULTY, Settings())) == 1
    assert caplog.messages == ["skipped a sentence: ValueError"]


@pytest.mark.parametrize("sensitivity", ["normal", "high"])
def test_a_fix_only_moves_text_and_commas_and_a_second_changes_nothing(linter, sensitivity):
    prose = [each for path in sorted(ROOT.glob("data/*.txt")) for each in read_prose(path)]
    changed = 0
    for sentence in random.Random(0).sample(prose, 150):
        text = sentence.slipped
        once = fixed(linter, text, sensitivity=sensitivity)
        changed += once != text
        assert Counter(once) - Counter(text) <= Counter("、、、  ")
        assert set(Counter(text) - Counter(once)) <= set("、 ")
        assert once[-3:] == text[-3:]
        assert fixed(linter, once, sensitivity=sensitivity) == once
    assert changed > 15


@pytest.mark.parametrize(
    "text",
    [
        "有名な作家が通った店を訪ねた。",
        "厳しい監督が決めた規則に従う。",
        "安全な通信に使う鍵を作る。",
        "駅で財布を落とした人に会った。",
        "利用者がボタンを押したときに実行されます。",
        "妹に先を越された悔しさは、今も覚えている。",
    ],
)
@pytest.mark.parametrize("sensitivity", ["normal", "high"])
def test_a_phrase_that_fits_its_nearest_head_is_never_moved(linter, text, sensitivity):
    assert fixed(linter, text, sensitivity=sensitivity) == text


def test_words_that_would_run_together_get_a_comma():
    parsed = tree("皿を>3 手を 洗い=3 並べた。")
    assert bare_seams(parsed, [1, 2, 0, 3]) == {2: True}


def test_the_picture_after_a_fix_has_the_arcs_from_before(linter):
    [explanation] = linter.explain(FAULTY_WITH_COMMA, Settings())
    assert explanation.after == (
        ["部屋が", "暑かったので、", "窓を", "開けました。"],
        [1, 3, 3, -1],
        [2],
    )
