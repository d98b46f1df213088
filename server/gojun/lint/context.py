"""The veto by context: a phrase that picks up the previous sentence belongs in front."""

import re

_NOUN = re.compile("[一-鿿々ァ-ヶー]{2,}|[A-Za-z][A-Za-z0-9]+")


def picks_up(phrase: str, previous: str) -> bool:
    """Whether the phrase repeats a noun of the sentence before it."""
    return any(noun in previous for noun in _NOUN.findall(phrase))
