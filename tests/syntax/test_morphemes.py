import random
import unicodedata

import pytest

from gojun.syntax.bunsetsu import align
from gojun.syntax.morphemes import analyse

PLAIN = "データは、Xで10回ダウンロードした。"


@pytest.mark.parametrize(
    "variant",
    [
        "データは，Xで10回ダウンロードした．",
        "ﾃﾞｰﾀは､Xで10回ﾀﾞｳﾝﾛｰﾄﾞした｡",
        unicodedata.normalize("NFD", PLAIN),
        "データは、 Visual Studio Code で １０ 回ダウンロードした。",
        "データ（図1(a)を参照）は、\ufffcで10回ダウンロードした。",
        "データは、https://example.com/a?b=1で10回\0ダウンロードした。",
    ],
)
def test_ways_of_typing_give_the_same_words(variant):
    assert analyse(variant).words == analyse(PLAIN).words


def test_words_start_where_they_stand_in_the_text():
    text = "𠮷田（仮名）は Node.js を使う。"
    morphemes = analyse(text)
    assert [text[start] for start in morphemes.starts[-5:]] == ["は", "N", "を", "使", "。"]


def test_any_text_gives_ascending_offsets():
    chance = random.Random(0)
    for _ in range(300):
        text = "".join(chance.choices("あカﾊﾟ゙漢。、（）() a1.,\t\n\0\ud800😀²\ufffc", k=20))
        starts = analyse(text).starts
        assert starts == sorted(starts)
        assert all(0 <= start < len(text) for start in starts)


@pytest.mark.parametrize(
    "texts", [["（注）", "猫が", "寝た。"], ["猫が", "（注）", "寝た。"], ["猫が", "寝た", " "]]
)
def test_a_bunsetsu_with_no_word_does_not_align(texts):
    assert align(texts) is None
