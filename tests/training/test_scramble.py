from random import Random

import pytest

from gojun.order.graph import inversions
from gojun.syntax.tree import Tree, is_well_formed
from gojun.training.corpora import Parsed, fingerprint, read_all, read_treebank
from gojun.training.scramble import Scrambler
from trees import tree


def scrambler(notation, seed=0, sure=1.0):
    true = tree(notation)
    texts, count = [each.text for each in true.bunsetsu], len(true)
    parsed = Parsed("", "", texts, true.heads, true.conjunct, [sure] * count, [count - 1] * count)
    return Scrambler(true, parsed, Random(seed))


@pytest.mark.parametrize(
    ("kind", "notation", "expected"),
    [
        ("far argument", "雨が 降ったので>3 窓を 閉めた。", "窓を雨が降ったので閉めた。"),
        ("nested subject", "鳥が 鳴いたと>3 妹が 言った。", "妹が鳥が鳴いたと言った。"),
        ("far adverb", "重い 扉を>3 ゆっくり 押した。", "ゆっくり重い扉を押した。"),
        ("far modifier", "姉が 編んだ>3 赤い 帽子だ。", "赤い姉が編んだ帽子だ。"),
        ("late topic", "猫は>2 庭で 寝た。", "庭で猫は寝た。"),
        ("late connective", "しかし>2 雨が 降った。", "雨がしかし降った。"),
        ("late setting", "昨日>2 雨が 降った。", "雨が昨日降った。"),
        ("argument order", "猫が>2 魚を 食べた。", "魚を猫が食べた。"),
        ("split correlative", "私は>4 もし>3 雨が 降れば 休む。", "もし私は雨が降れば休む。"),
    ],
)
def test_each_kind_of_fault_is_made(kind, notation, expected):
    texts = scrambler(notation).scramble(1, only=kind).texts
    assert "".join(texts).replace("、", "") == expected


def test_a_scramble_keeps_its_tree_and_its_conjuncts():
    notation = "しかし、>8 私は>8 机と=5 昨日 届いた 椅子を>8 「奥の 部屋」に 運んだ。"
    for seed in range(100):
        source, order, _ = scrambler(notation, seed).scramble(3)
        assert is_well_formed(Tree.reordered((), source.heads, source.conjunct, order).heads)
        assert order != sorted(order)
        assert not {(2, 3), (2, 4)} & set(inversions(order))


def test_doubtful_arcs_are_not_scrambled():
    assert scrambler("猫が>2 魚を 食べた。", sure=0.6).scramble(1).order == [0, 1, 2]


def test_a_treebank_is_read_with_its_conjuncts(treebank):
    last = read_treebank(treebank)[-1]
    assert last.bunsetsu == ["しかし、", "猫と", "犬は", "庭で", "遊んだ。"]
    assert (last.heads, last.conjunct[:3]) == ([4, 2, 4, 4, -1], [False, True, False])


def test_excluded_sentences_are_dropped_in_any_order(treebank, tmp_path):
    (tmp_path / "test.jsonl").write_text('{"text": "辞書を、私は駅前の本屋で買った。"}', "utf-8")
    trees, _ = read_all([treebank], [], [tmp_path / "test.jsonl"])
    assert len(trees) == 3
    assert fingerprint("私は駅前の本屋で辞書を買った") not in {fingerprint(t.text) for t in trees}
