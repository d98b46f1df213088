"""Sentence splitting for real writing."""

import re
from collections.abc import Iterator

from gojun.syntax.tree import CLOSING, OPENING

_KANA = re.compile("[ぁ-ん]")
_MARK = re.compile(
    f"(?=[{re.escape(OPENING + CLOSING)}。｡．.！？!?])"  # only for speed
    f"(?:(?P<open>[{re.escape(OPENING)}])|(?P<close>[{re.escape(CLOSING)}])"
    "|[。｡][。｡．！？!?]*+"
    r"|(?:(?<![\dA-Za-zＡ-ｚ])．|．(?![\dA-Za-zＡ-ｚ]))．*+"  # not in ３．１４ or ａ．ｔｘｔ
    r"|(?<=[ぁ-ヿ一-鿿])\.(?=\s|$|[ぁ-ヿ一-鿿])"
    r"|(?:[！？]|(?<![ -~])[!?]|[!?](?![!-~]))[！？!?]*+(?!と[い言思聞、]|って))"
)
_CONTINUES = re.compile(r"[ぁ-ん、，,。．]")
_BRACKET = dict(zip(CLOSING, OPENING, strict=True)) | {")": "（", "］": "［", "]": "［", "｣": "「"}
_SAME = {"(": "（", "[": "［", "｢": "「"}


def _ends(text: str, dialogue: bool) -> Iterator[tuple[int, int]]:
    """Where each sentence ends and the next may start. An unmatched bracket encloses nothing."""
    marks = list(_MARK.finditer(text))
    closers: dict[int, int] = {}
    waiting: dict[str, list[int]] = {}
    for i, mark in enumerate(marks):
        if mark.lastgroup == "open":
            waiting.setdefault(_SAME.get(mark[0], mark[0]), []).append(i)
        elif mark.lastgroup == "close" and (openers := waiting.get(_BRACKET[mark[0]])):
            closers[openers.pop()] = i
    start, i, speech_ends = 0, 0, set()
    while i < len(marks):
        mark = marks[i]
        if i in closers:
            closer = marks[closers[i]]
            leads = mark.start() - start < 4 and not text[start : mark.start()].strip()
            is_speech = leads and mark[0] in "「｢"
            stands_alone = not _CONTINUES.match(text, closer.end()) and (
                (text[closer.start() - 1] in "。．！？" and leads)
                or (is_speech and text.startswith(("「", "｢"), closer.end()))
            )  # fmt: skip
            if dialogue and is_speech and (
                stands_alone or closer.end() == len(text) or text.startswith("と", closer.end())
            ):  # fmt: skip
                speech_ends.add(closers[i])
                yield mark.start(), (start := mark.end())
            else:
                i = closers[i]
                if stands_alone:
                    yield closer.end(), (start := closer.end())
        elif i in speech_ends:
            yield mark.start(), (start := mark.end())
        elif mark.lastgroup is None:
            yield mark.end(), (start := mark.end())
        i += 1
    yield len(text), len(text)


def split(text: str, *, dialogue: bool = False) -> Iterator[tuple[int, int]]:
    """The spans of a block's Japanese sentences, without the spaces around them.

    A quotation belongs to the sentence around it, unless `dialogue` opens those that are speech.
    """
    if not _KANA.search(text):
        return
    start = 0
    for end, following in _ends(text, dialogue):
        if _KANA.search(text, start, end):
            sentence = text[start:end]
            yield end - len(sentence.lstrip()), start + len(sentence.rstrip())
        start = following
