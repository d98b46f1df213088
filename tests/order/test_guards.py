"""The guards hold whatever the model says, so here the scores demand each swap."""

import pytest

from gojun.order.plan import gated_orders
from trees import reading


def reordered(notation, *pairs):
    demanding = reading(notation, dict.fromkeys(pairs, 20.0))
    plan = gated_orders(demanding, 3, lambda *_: False)
    order = demanding.tree.linearise(plan.orders if plan else {})
    return "".join(demanding.tree.bunsetsu[i].text for i in order)


def unchanged(notation):
    return reordered(notation)


KEPT = {
    "conjuncts": ("桃と=2 梨と=2 柿を 買った。", (0, 1)),
    "left across a conjunct": ("机と=2 丸い 椅子を 運んだ。", (0, 1)),
    "a modifier right across a conjunct": ("丸い>2 机と=2 椅子を 運んだ。", (0, 1)),
    "an argument that a conjunct shares": ("野菜を>3 川で 洗い、=3 刻んだ。", (0, 2)),
    "それぞれ": ("兄と=1 弟が>5 犬と=3 猫を>5 それぞれ 選んだ。", (1, 3)),
    "から and まで": ("駅から>2 港まで 歩いた。", (0, 1)),
    "events in sequence": ("顔を 洗って、>4 靴を 履いてから 出かけた。", (1, 3)),
    "cause and effect": ("雪が 降ったので、>5 道を 掃いた 後で 出かけた。", (1, 4)),
    "a demonstrative and its noun": ("画家は>3 その 作品を 売った。", (0, 2)),
    "自分 and its noun": ("娘に>3 自分の 部屋を 掃除させた。", (0, 2)),
    "a phrase that points to the sentence before": ("その 鍵を>3 受付で 返した。", (1, 2)),
    "two bearers of scope": ("全員が>2 肉だけを 食べた。", (0, 1)),
    "必ず and しか": ("必ず>2 水しか 飲まない。", (0, 1)),
    "inside quotation marks": ("彼は>5 「今日、>4 水を>4 花に やる」と 言った。", (2, 3)),
    "out of quotation marks": ("「水を>2 花に やる」と 言った。", (0, 1)),
    "a label before a colon": ("注意：>3 電源を>3 先に 切る。", (0, 1)),
    "a parenthesis for the next word": ("名前を、（任意の）>2 欄に 書く。", (0, 1)),
    "an idiom": ("宿題に>2 手を 付けた。", (0, 1)),
    "a light verb": ("息子を>2 医者に した。", (0, 1)),
    "a floating quantifier": ("卵を>3 三個>3 鍋に 入れた。", (1, 2)),
    "an adverb and its ending": ("秘密は>2 決して 漏らさない。", (0, 1)),
    "また after も": ("彼も>2 また 帰った。", (0, 1)),
    "a connective after its own clause": ("雨は 降ったが、>3 しかし、>3 出かけた。", (1, 2)),
    "a connective of two bunsetsu after its cause": (
        "雪が 降って、>4 その ため>4 休んだ。",
        (1, 3),
    ),
    "a clause that stands alone": ("手紙を>3 朝から 待ったが、>3 諦めた。", (0, 2)),
    "two objects of one verb": ("本を>3 重い 箱を>3 運んだ。", (0, 2)),
    "two に of one verb": ("靴に>3 その後 裏に>3 書いた。", (0, 2)),
    "a subject before a clause that has none": ("客が>3 呼び鈴を 押すと>3 鳴ります。", (0, 2)),
    "a subject before とき": ("船が>4 港を 出る ときに>4 鳴ります。", (0, 3)),
    "an object before a clause that has none": ("札を>4 箱に 貼る ために>4 使う。", (0, 3)),
    "a subject before a condition that is tagged as a quotation": (
        "係が>3 予約を キャンセルすると>3 発火します。",
        (0, 2),
    ),
    "a subject before a clause with または": (
        "係が>5 予約を>3 変更または=3 中止する ときに 鳴る。",
        (0, 4),
    ),
    "または and what follows": ("静かに>3 右または>3 左へ 回す。", (0, 1)),
    "an object right before a verb": ("絵を>3 描く 子に 見せた。", (0, 2)),
    "an object right before a verbal noun": ("高校を>2 卒業後は 離れた。", (0, 1)),
    "a label that runs into the next word": ("扉を>2 施錠：係が>2 閉める。", (0, 1)),
    "a question with no verb": ("出口が>2 どこか 分かる。", (0, 1)),
    "an object of 中心に": ("駅を>2 中心に、>2 広げた。", (0, 1)),
    "あまり with no negation to near": ("あまり>3 酒を 飲むのは 悪い。", (0, 2)),
    "a degree adverb": ("かなり>3 古い 型に 影響する。", (0, 2)),
    "an adverb that a comma sets apart": ("一般的に、>2 犬は 吠える。", (0, 1)),
    "a topic before a clause": ("鍵は>3 係が 来たら>3 渡します。", (0, 2)),
    "an object that the outer verb lacks": ("表を>2 去年>2 作った 図と 比べる。", (0, 1)),
    "そして in a list": ("いつ、>3 そして>3 なぜ 行くのか。", (0, 1)),
    "a connective that cannot reach the front": (
        "雪が 降って、>4 道は>4 しかし、>4 乾いた。",
        (2, 3),
    ),
    "the copula": ("これも>2 仕事では ある。", (0, 1)),
    "a topic before its object": ("姉は>4 友が くれた 本を 読んだ。", (0, 3)),
    "a new light verb": ("暇つぶしに>2 将棋を する。", (0, 1)),
    "half of a place name": ("千町ヶ>2 原には>2 咲く。", (0, 1)),
    "an adverb after a topic": ("北では>2 めっきり 冷える。", (0, 1)),
    "an object that a longer conjunct may share": ("金を>3 外に 出さず、=3 貯めた。", (0, 2)),
    "a label before dots": ("区分・・・土地を>2 八つに 分けた。", (0, 1)),
    "でも as a particle": ("家から>2 でも 使える。", (0, 1)),
    "two topics": ("弟は>3 寒い 日は>3 走らない。", (0, 2)),
    "a set phrase": ("先日は>2 ご協力 ありがとうございました。", (0, 1)),
}


@pytest.mark.parametrize(("notation", "pair"), KEPT.values(), ids=KEPT)
def test_keeps(notation, pair):
    assert reordered(notation, pair) == unchanged(notation)


@pytest.mark.parametrize(
    ("notation", "pair", "expected"),
    [
        ("水を>2 花に やった。", (0, 1), "花に水をやった。"),
        ("手を>2 宿題に 付けた。", (0, 1), "宿題に手を付けた。"),
        ("決して>2 秘密は 漏らさない。", (0, 1), "秘密は決して漏らさない。"),
        ("皿を>3 手を 洗い、=3 並べた。", (0, 2), "手を洗い、皿を並べた。"),
        ("試合は>3 その ため、>3 延びた。", (0, 2), "そのため、試合は延びた。"),
        ("薬を>3 子どもは>3 比較的 飲まない。", (0, 1), "子どもは薬を比較的飲まない。"),
        ("妹が>3 鳥が 鳴いたと>3 言った。", (0, 2), "鳥が鳴いたと妹が言った。"),
        ("姉は>3 友が 来ると>3 思った。", (0, 2), "友が来ると姉は思った。"),
        ("係が>3 床を 掃いて>3 帰った。", (0, 2), "床を掃いて係が帰った。"),
        ("赤い>3 姉が 編んだ 帽子だ。", (0, 2), "姉が編んだ赤い帽子だ。"),
    ],
)
def test_allows(notation, pair, expected):
    assert reordered(notation, pair) == expected


def test_only_the_flagged_pair_moves():
    notation = "昨日>4 私は>4 水を>4 花に やった。"
    mild = reading(notation, {(0, 1): 1.0, (2, 3): 9.0})
    assert gated_orders(mild, 3, lambda *_: False).orders == {4: [0, 1, 3, 2]}


def test_high_odds_do_not_outweigh_a_doubt():
    doubtful = reading("赤い>3 姉が 編んだ 帽子だ。", {(0, 2): 20.0})
    doubtful.arcs[0] = [0, 0.015, 0, 0.985]
    assert gated_orders(doubtful, 3, lambda *_: False) is None
    assert gated_orders(doubtful, 0.5, lambda *_: False)


RIVALLED = {
    "a subject before a complement that has none": ("兄が>4 店を 継ぐ ことを 決めた。", (0, 3)),
    "a noun with と before a noun": ("兄と>2 弟は>2 走った。", (0, 1)),
    "a place before a clause": ("港で>4 荷を 積んだ 船を 見た。", (0, 3)),
    "a time before a clause": ("朝に>3 届いた 荷を 開けた。", (0, 2)),
    "a phrase before a topic's clause": ("少しずつ>4 歴史を 学ぶ 人は>4 始める。", (0, 3)),
    "に before a clause that has none": ("壁に>3 紙を 貼って>3 帰った。", (0, 2)),
    "an adverb before a 形容動詞": ("明らかに>3 不利な 案を 退けた。", (0, 2)),
}


def passes_despite_a_slight_doubt(notation, pair):
    doubtful, (a, b) = reading(notation, {pair: 20.0}), pair
    doubtful.arcs[a] *= 0.99
    doubtful.arcs[a, b] += 0.01
    return bool(gated_orders(doubtful, 3, lambda *_: False))


@pytest.mark.parametrize(("notation", "pair"), RIVALLED.values(), ids=RIVALLED)
def test_a_rival_head_must_lose_by_far(notation, pair):
    assert not passes_despite_a_slight_doubt(notation, pair)
    assert reordered(notation, pair) != unchanged(notation)


def test_a_slight_doubt_is_nothing_where_grammar_decides():
    assert passes_despite_a_slight_doubt("傘を>4 道を 歩く 子に 貸した。", (0, 3))


def test_a_doubt_between_two_later_heads_does_not_stop_a_topic():
    doubtful = reading("庭で>2 猫は>2 寝て、 起きた。", {(0, 1): 9.0})
    doubtful.arcs[1] = [0, 0, 0.55, 0.45]
    assert gated_orders(doubtful, 3, lambda *_: False).orders == {2: [1, 0]}


def test_a_doubt_among_siblings_that_stay_side_by_side_does_not_count():
    notation = "子に>4 甘い>2 菓子を>4 叔父が 買った。"
    whole_way, part_way = (
        reading(notation, dict.fromkeys(pairs, 9.0)) for pairs in ([(0, 3), (2, 3)], [(2, 3)])
    )
    whole_way.arcs[0] = part_way.arcs[0] = [0, 0.45, 0, 0, 0.55]
    assert gated_orders(whole_way, 3, lambda *_: False).orders == {4: [3, 0, 2]}
    assert gated_orders(part_way, 3, lambda *_: False) is None


def test_a_doubtful_arc_stops_the_fix():
    doubtful = reading("赤い>3 姉が 編んだ 帽子だ。", {(0, 2): 20.0})
    doubtful.arcs[0] = [0, 0.4, 0, 0.6]
    assert gated_orders(doubtful, 3, lambda *_: False) is None
