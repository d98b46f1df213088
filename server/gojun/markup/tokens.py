"""What a reader makes of a format: prose and markup, each with its place in the source."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

ATOM = "\ufffc"
"""Stands in prose for inline code, math and the like: one noun that moves whole."""

JAPANESE = "ぁ-ヿ㐀-鿿々ｦ-ﾟ"
KANA = re.compile("[ぁ-ん]")

_WIDE = re.compile("[\u2e80-\ud7ff\uf900-\ufaff\ufe00-\uffef\U00020000-\U000e01ef]")
_PUNCTUATION = re.compile(r"[\s、-〄〈-〟・！-／：-＠［-｀｛-･―…]")


class Kind(Enum):
    TEXT = auto()
    """Prose as it stands in the source, on one line."""
    UNIT = auto()
    """Prose that cannot be cut: an atom, an entity, a word with its ruby."""
    OPEN = auto()
    CLOSE = auto()
    MARK = auto()
    """Travels with the word before it: a footnote mark, a citation."""
    WRAP = auto()
    """A line break that the reader does not see, with the next line's prefix."""
    GLUE = auto()
    """Parts inline markup from the word beside it, where the format needs that."""
    PIN = auto()
    """Markup that is not understood. A phrase that holds it stays where it is."""


class Token(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str = ""


Joint = Callable[[str, str], str]
"""The prose of a line break between two characters."""


def joint(left: str, right: str, is_spaced: Callable[[], bool]) -> str:
    """Between Japanese and a Latin word, a line break follows the document's habit."""
    if not (left and right) or _PUNCTUATION.search(left + right):
        return ""
    wide = len(_WIDE.findall(left + right))
    return " " if wide == 0 or (wide == 1 and is_spaced()) else ""
