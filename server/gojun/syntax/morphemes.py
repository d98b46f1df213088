"""Morphological analysis with fugashi and UniDic."""

import shlex
import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from gojun.syntax.spelling import respell

_lock = threading.Lock()
"""A tagger serves one thread at a time."""


class Word(NamedTuple):
    """A morpheme (形態素) with UniDic's tags. Levels of a tag are joined by hyphens."""

    surface: str
    lemma: str
    pos: str
    conjugation: str
    form: str

    @property
    def is_symbol(self) -> bool:
        return self.pos.startswith("補助記号")

    @property
    def is_function(self) -> bool:
        return self.pos.startswith(("助詞", "助動詞"))


class Morphemes(NamedTuple):
    """A sentence, its words, and the offset in it at which each word starts."""

    text: str
    words: list[Word]
    starts: list[int]


@cache
def _tagger() -> Any:
    import fugashi  # a run that the cache answers needs no tagger
    import unidic_lite

    folder = Path(unidic_lite.DICDIR)
    return fugashi.GenericTagger(shlex.join(["-r", str(folder / "mecabrc"), "-d", str(folder)]))


@lru_cache(maxsize=10_000)
def _word(line: str) -> Word:
    surface, _, _, lemma, pos, conjugation, form, *_ = line.split("\t")
    return Word(surface, lemma.partition("-")[0] or surface, pos, conjugation, form)


def analyse(text: str) -> Morphemes:
    spelling, offsets = respell(text)
    # Parsing MeCab's printed output is several times faster than walking its nodes.
    with _lock:
        lines = _tagger().parse(spelling).split("\n")
    words = [_word(line) for line in lines[:-1]]
    starts = []
    at = 0
    for word in words:
        starts.append(offsets[at])
        at += len(word.surface)
    return Morphemes(text, words, starts)
