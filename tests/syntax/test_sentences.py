import random

import pytest

from gojun.syntax.sentences import split


def sentences(text, **options):
    return [text[start:end] for start, end in split(text, **options)]


@pytest.mark.parametrize(
    "marked",
    [
        "雨が降る。|風も吹く。",
        "雨が降る．|風も吹く．",
        "本当ですか？|そうです！|よかった",
        "本当ですか!?|そうです。",
        "値は3.14です。|版は１．２です．|次へ進む．",
        "https://example.com/a?b=1&c=2 を開く。|閉じる。",
        "Node.js と Yahoo!Japan を使う。|終わり。",
        "彼は「行く。待て。」と言った。|私は黙った。",
        "「行くよ。」|「待って。」|二人は走った。",
        "注意（詳しくは後で述べる。）が要る。|次だ。",
        "えっ？と思った。|それだけだ。",
        "閉じない「括弧がある。|次の文だ。",
        "開かない）括弧がある。|次の文だ。",
        "ピリオドで終わる.|次の文だ.",
    ],
)
def test_splits_at_the_marks(marked):
    assert sentences(marked.replace("|", "")) == marked.split("|")


def test_spaces_around_a_sentence_are_left_out():
    assert sentences("　雨が降る。 風も吹く。 ") == ["雨が降る。", "風も吹く。"]


def test_text_that_is_not_japanese_is_skipped():
    assert sentences("Only English. 这是中文。これは日本語だ。") == ["これは日本語だ。"]


def test_dialogue_opens_speech_but_not_quoted_terms():
    text = "「行くよ。待って」と言った。「猫」は動物だ。"
    assert sentences(text, dialogue=True) == [
        "行くよ。",
        "待って",
        "と言った。",
        "「猫」は動物だ。",
    ]


@pytest.mark.parametrize("dialogue", [False, True])
def test_spans_are_in_order_and_lose_no_kana(dialogue):
    chance = random.Random(0)
    for _ in range(500):
        text = "".join(chance.choices("あと。．！?「」（）() a1.\0\ud800", k=chance.randrange(30)))
        spans = list(split(text, dialogue=dialogue))
        edges = [edge for span in spans for edge in span]
        assert edges == sorted(edges)
        assert sum(text.count("あ", *span) for span in spans) == text.count("あ")
