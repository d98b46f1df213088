"""The sentences that the benchmarks share."""

import random
from pathlib import Path

from gojun.training.corpora import read_prose


def sentences(paths: list[str], count: int) -> list[str]:
    """Different ones, drawn from files in a form that `gojun train --prose` reads."""
    texts = dict.fromkeys(each.text for path in paths for each in read_prose(Path(path)))
    return random.Random(0).sample([text for text in texts if text.endswith("。")], count)


def manuscript(texts: list[str]) -> str:
    """Markdown with four sentences to a paragraph."""
    return "\n\n".join("".join(texts[at : at + 4]) for at in range(0, len(texts), 4)) + "\n"
