"""The closed classes of words that the guards look for. Lemmas are UniDic's."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


RESPECTIVELY = _words("其々 各々 各自")

SCOPE = _words(
    "だけ しか のみ ばかり さえ すら 全員 全て 全部 皆 各 毎 必ず 常 何時 誰 何の 何れ 何方 "
    "殆ど 大抵 少なくとも 唯一 あらゆる 有らゆる 一部 半分 必ずしも"
)
"""Quantifiers and focus particles: two of them mean something else in the other order."""

POINTS_BACK = _words("其れ 其の 其処 そう そんな 其方 彼 彼女 同 当該 前者 後者")
REFLEXIVES = _words("自分 自身 自ら")
POINTS_NEAR = _words("此れ 此の 此処 こう こんな 此方")
"""These mostly point out of the sentence, unless a clause comes before them."""

ALSO_ADVERBS = _words(
    "また 又 さらに 更に ただ なお もっとも 逆に たとえば 例えば それで そこで こうして"
)
"""In the middle of a sentence and with no comma, these connectives modify what follows."""

ALSO_PARTICLES = _words("でも だが ですが だから けれども ところが ところで すると")
"""These may be the end of the phrase before them, as in どこからでも."""

JOINS_PHRASES = _words("そして つまり すなわち あるいは または もしくは および 及び かつ また")
"""After a comma, these join the phrases on each side."""

CLAUSE_ENDINGS = _words("ので のに から てから でから ても でも")
STATEMENT_ENDINGS = _words("が けれど けれども けど けども し")
COMPOUND_PARTICLES = _words("ついて ついても おいて おいても 対して 対し 関して 関し とって 向けて")
"""These look like clauses and tell no event."""

CLAUSE_NOUNS = _words("為 後 前 時 際 上 結果 末 途端 直後 直前 所為 御陰 以上 以来 故 内 間")
"""Nouns that turn the clause before them into a time or a cause."""

COMPLEMENT_NOUNS = _words("事 場合 様 度 所 最中 頃 瞬間 必要 可能 方法 理由 状態 タイミング")
"""These too stand for no argument of the clause before them."""

DEGREE_ADVERBS = _words(
    "非常に かなり 極めて きわめて 最も より もっと ごく やや ほぼ まだ もう ちょっと"
)
"""Spellings of adverbs that belong to the first word that can take them."""

CALLS_FOR_NEGATION = _words(
    "決して けっして 少しも ちっとも 二度と めったに 滅多に 必ずしも あまり さほど"
)
NEGATIONS = _words("ない 無い ず まい な")
CALLS_FOR_ENDING = CALLS_FOR_NEGATION | _words(
    "全然 全く まったく 到底 とうてい 一切 もし もしも 仮に たとえ いくら 万一 万が一 "
    "まるで あたかも おそらく 恐らく たぶん 多分 きっと まさか ぜひ どうか どうぞ なかなか"
)
"""Spellings of adverbs that need a certain ending (呼応の副詞)."""

LIGHT_VERBS = {
    "に": _words(
        "為る 成る 付く 就く 因る 於く 対する 関する 伴う 基づく 渡る 従う 連れる 際する "
        "応ずる 限る 比べる 加える 沿う 違い 過ぎる"
    ),
    "と": _words("為る 成る 言う 比べる 共 呼ぶ"),
}
"""After each particle, these are light verbs or parts of compound particles."""

TAKE_AN_OBJECT = _words("主 最後 中心 前 機 契機 元 基 対象 目的 理由 条件 皮切り 境 背景 手")
"""Nouns that do so with no verb, as in 東京を中心に."""

LIGHT_WITH_OBJECT = _words("為る 行う 致す 巡る 通ずる 通す 初め 始め 始める")

IDIOM_NOUNS = _words(
    "手 目 気 耳 口 足 腹 頭 顔 首 胸 身 心 力 役 間 声 腰 肩 骨 鼻 舌 歯 尻 膝 腕 息 水 油 火 "
    "念頭 的 棚 軌道 拍車 水準 焦点 歯止め 終止符 相槌 世話 迷惑 注意 耳目 羽目 筆 幕 峠 根 輪 "
)
"""Right before their verb, these are likely to be half of an idiom."""

FORMAL_NOUNS = _words("事 必要 恐れ 訳 筈 仕方 他 可能")
AUXILIARIES = _words("有る 居る 置く 見る 仕舞う 行く 来る 呉れる 貰う 頂く 下さる 欲しい 上げる")

QUANTIFIERS = _words("全て 全部 全員 皆 多数 沢山 幾つ 複数 少し 一部 半分 両方")
DATE_COUNTERS = _words("年 月 日 時 年度 年代 世紀 分")
