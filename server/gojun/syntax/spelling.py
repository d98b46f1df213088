"""One spelling for the many ways to type a sentence, so that all get the same analysis."""

import re
import unicodedata

from gojun.markup import ATOM

LATIN = "X"
"""What every run of Latin words, and every atom, is spelt as."""

COMMAS = "、，,､"

_LETTER = f"A-Za-zＡ-Ｚａ-ｚÀ-ÖØ-öø-ɏΑ-ω_{ATOM}"
_JOINER = r"!#-'*-/:-@\\^`|~．／－＿＆"
_IRREGULAR = re.compile(
    r"(?![一-鿿、。]|[ぁ-ヿ][^\u3099\u309aﾞﾟ])"  # only for speed
    r"(?:(?P<aside>[（(](?:[^（()）]++|[（(][^（()）]*+[)）])*+[)）])"
    rf"|(?P<latin>[{_LETTER}](?:[{_LETTER}\d]|[{_JOINER} ]++(?=[{_LETTER}\d]))*+[+#]*+)"
    r"|(?P<number>\d++(?:[.．]\d++|[,，]\d{3}(?!\d))*+)"
    r"|(?P<unseen>[\s\x00-\x1f\x7f\u200b-\u200f\u2060\ufeff\ufe00-\ufe0f\ud800-\udfff"
    r"\U000e0100-\U000e01ef]++)"
    r"|(?P<kana>[ぁ-ヿｦ-ﾝ][\u3099\u309aﾞﾟ]|[ｦ-ﾝ]))"
)
_PUNCTUATION = str.maketrans("，,､．.｡!?｢｣･%:~～", "、、、。。。！？「」・％：〜〜")


def respell(text: str) -> tuple[str, list[int]]:
    """The text as the tagger reads it, and each of its characters' offsets in `text`.

    Parentheses with their contents and spaces are left out, so they stay with the word before.
    """
    parts: list[str] = []
    offsets: list[int] = []
    at = 0
    for match in _IRREGULAR.finditer(text):
        start = match.start()
        parts.append(text[at:start])
        offsets.extend(range(at, start))
        if match.lastgroup == "latin":
            spelling = LATIN
        elif match.lastgroup == "number":
            spelling = "".join(str(int(digit)) for digit in re.findall(r"\d", match[0])[:4])
        elif match.lastgroup == "kana":
            spelling = unicodedata.normalize("NFKC", match[0])
        else:
            spelling = ""
        parts.append(spelling)
        offsets.extend([start] * len(spelling))
        at = match.end()
    parts.append(text[at:])
    offsets.extend(range(at, len(text)))
    return "".join(parts).translate(_PUNCTUATION), offsets
