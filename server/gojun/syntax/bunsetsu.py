"""The bunsetsu (文節), and what its words say about its part in the sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate, pairwise

from gojun.syntax.morphemes import Morphemes, Word, analyse
from gojun.syntax.spelling import COMMAS


class Role(Enum):
    ADNOMINAL = auto()  # 連体修飾: 赤い, 母の, 買った
    ADVERB = auto()  # 決して, 詳しく
    ARGUMENT = auto()  # 本を, 駅で
    CLAUSE = auto()  # 読んで, 降れば, 少ないので
    CONNECTIVE = auto()  # しかし, 一方
    NOUN = auto()  # with no particle: 昨日, 三人, an item of a list
    TOPIC = auto()  # 私は, 市では


# UniDic tags these as nouns or adverbs, or cuts them up.
CONNECTIVES = frozenset(
    """一方 一方で 他方 たとえば 例えば つまり すなわち ただ なお また さらに そのため このため
    したがって だから だが でも ですが しかしながら ところが ところで ちなみに そのほか そのうえ
    こうして それでも そこで それで すると そして もっとも 逆に 要するに けれども なぜなら
    その結果 その一方で そのかわり その上 その為 それでは そうすれば そうしたら そうしないと
    それに対して これに対して これに対し それにもかかわらず とはいえ だからこそ それなのに
    """.split()
)

_COORDINATORS = tuple(
    "または 又は もしくは 若しくは あるいは 或いは および 及び ならびに 並びに".split()
)


@dataclass(frozen=True)
class Bunsetsu:
    """A content word with its particles and punctuation. `start` is its offset in the sentence."""

    start: int
    text: str
    words: tuple[Word, ...]

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @cached_property
    def core(self) -> tuple[Word, ...]:
        """The words without punctuation."""
        return tuple(word for word in self.words if not word.is_symbol) or self.words

    @cached_property
    def spelling(self) -> str:
        return "".join(word.surface for word in self.core)

    @property
    def coordinates(self) -> bool:
        """Whether it ends in "and" or "or". UniDic takes the は of または for a topic's."""
        return self.spelling.endswith(_COORDINATORS)

    @cached_property
    def ending(self) -> str:
        """The particles at the end, such as には."""
        ending = ""
        for word in () if self.coordinates else reversed(self.core):
            if not word.pos.startswith("助詞"):
                break
            ending = word.surface + ending
        return ending

    @property
    def has_comma(self) -> bool:
        return self.text.rstrip().endswith(tuple(COMMAS))

    @property
    def bare(self) -> str:
        """The text without the comma and spaces after it."""
        text = self.text.rstrip()
        return text[:-1].rstrip() if self.has_comma else text

    @cached_property
    def is_predicate(self) -> bool:
        return any(w.pos.startswith(("動詞", "形容詞", "助動詞")) for w in self.words)

    @property
    def is_setting(self) -> bool:
        """Whether it looks like a time or a place for the whole statement."""
        is_time = any(word.pos.endswith(("副詞可能", "助数詞可能")) for word in self.core)
        return self.ending == "では" or (is_time and self.ending in ("", "に", "から", "には"))

    @cached_property
    def role(self) -> Role:
        last = self.core[-1]
        if self.spelling in CONNECTIVES or (last.pos == "接続詞" and len(self.core) == 1):
            return Role.CONNECTIVE
        if last.lemma == "の" or last.pos == "連体詞" or last.form.startswith(("連体形", "終止形")):
            return Role.ADNOMINAL
        if self.ending.endswith("は"):
            return Role.TOPIC
        if self._is_adverb():
            return Role.ADVERB
        if last.pos == "助詞-接続助詞" or last.form:
            return Role.CLAUSE
        return Role.ARGUMENT if self.ending else Role.NOUN

    def _is_adverb(self) -> bool:
        first, last = self.core[0], self.core[-1]
        if first.pos == "副詞":
            return not any(word.pos.startswith("動詞") for word in self.core)
        if last.pos.startswith("形容詞-一般"):
            return last.form.startswith("連用形")
        if last.surface.endswith("的") and not last.pos.startswith("名詞"):  # 比較的
            return True
        return last.form == "連用形-ニ" and not any(w.lemma == "様" for w in self.core)


def group(morphemes: Morphemes, firsts: Sequence[int]) -> tuple[Bunsetsu, ...]:
    """Cut a sentence into bunsetsu, given the index of each one's first word."""
    starts = [*morphemes.starts, len(morphemes.text)]
    return tuple(
        Bunsetsu(starts[a], morphemes.text[starts[a] : starts[b]], tuple(morphemes.words[a:b]))
        for a, b in pairwise([*firsts, len(morphemes.words)])
    )


def align(texts: Sequence[str]) -> tuple[Bunsetsu, ...] | None:
    """Analyse given bunsetsu as one sentence; None where the tagger reads a word across two."""
    morphemes = analyse("".join(texts))
    index = {start: i for i, start in reversed(list(enumerate(morphemes.starts)))}
    firsts = [0, *(index.get(at, 0) for at in accumulate(map(len, texts[:-1])))]
    fits = all(a < b for a, b in pairwise([*firsts, len(morphemes.words)]))
    return group(morphemes, firsts) if fits else None
