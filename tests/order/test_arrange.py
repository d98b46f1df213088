import random

import pytest

import gojun
from gojun.errors import GojunError


def test_the_order_that_bunsetsu_come_in_does_not_matter():
    texts = ["私は", "駅前の", "本屋で", "辞書を", "買った。"]
    heads = [4, 2, 4, 4, -1]
    chance = random.Random(0)
    for _ in range(5):
        order = chance.sample(range(5), 5)
        moved = [order.index(heads[i]) if heads[i] >= 0 else -1 for i in order]
        assert "".join(gojun.arrange([texts[i] for i in order], moved)) == "".join(texts)


def test_a_conjunct_stays_clear_of_the_modifiers():
    texts = ["買った。", "新しい", "雑誌を", "本と"]
    result = gojun.arrange(texts, [-1, 2, 0, 2], conjunct=[False, False, False, True])
    assert result == ["本と", "新しい", "雑誌を", "買った。"]


@pytest.mark.parametrize("heads", [[1, 0, -1], [-1, -1, 1], [5, 2, -1], [2, -1], [1, 2, 0]])
def test_heads_that_make_no_tree_are_refused(heads):
    with pytest.raises(GojunError):
        gojun.arrange(["猫が", "魚を", "食べた。"], heads)
