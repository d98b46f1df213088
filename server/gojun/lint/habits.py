"""A document's own comma and spacing, applied to the seams that a fix makes."""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from gojun.markup import ATOM
from gojun.order.rewrite import NEW, Rewrite

_JAPANESE = "[ぁ-ヺー一-鿿々ｦ-ﾟ\u3099\u309a]"
_FOREIGN = ("[A-Za-z]", "[0-9]", ATOM)
"""Writers space these three differently."""
_COMMA = re.compile(f"[、，､,](?<={_JAPANESE}.)(?:(?<=,) )?")
"""Patterns that scan a document open with its rare character, which `re` finds fastest."""


class Habits:
    def __init__(self, blocks: Sequence[str]) -> None:
        self._blocks = blocks
        self._spacing = cache(lambda kind: _spacing(kind, self._prose))

    @cached_property
    def _prose(self) -> str:
        return "\n".join(self._blocks)

    @cached_property
    def _comma(self) -> str:
        if commas := _COMMA.findall(self._prose):
            return str(max(set(commas), key=lambda c: (commas.count(c), c)))
        return "，" if "．" in self._prose and "。" not in self._prose else "、"

    def _is_spaced(self, left: str, right: str, sentence: str) -> bool:
        if left == ",":
            return ", " in sentence
        for kind in _FOREIGN:
            if re.fullmatch(f"{kind}{_JAPANESE}|{_JAPANESE}{kind}", left + right):
                return (_spacing(kind, sentence) or self._spacing(kind)) > 0
        return all(re.fullmatch("|".join(_FOREIGN), side) for side in (left, right))

    def parts(self, sentence: str, rewrite: Rewrite, offset: int) -> list[range | str]:
        """The new sentence as ranges of the old one, which starts at `offset`, and new text."""
        parts: list[range | str] = []
        for i, origin in enumerate(rewrite.origins):
            last = parts[-1] if parts else None
            if origin == NEW:
                own = _COMMA.search(sentence)
                parts.append(own[0] if own else self._comma)
            elif isinstance(last, range) and last.stop == offset + origin:
                parts[-1] = range(last.start, last.stop + 1)
            else:
                if isinstance(last, range) and self._is_spaced(
                    rewrite.text[i - 1], rewrite.text[i], sentence
                ):
                    parts.append(" ")
                parts.append(range(offset + origin, offset + origin + 1))
        return parts


def _spacing(kind: str, text: str) -> int:
    """By how many the spaced seams between Japanese and this kind outnumber the unspaced."""
    seams = re.findall(f"{kind}(?:(?<={_JAPANESE}.)|(?<={_JAPANESE}( ).))", text)
    seams += re.findall(f"{kind}(?=( ?){_JAPANESE})", text)
    return 2 * seams.count(" ") - len(seams)
