"""Trees in the KNP format of Kyoto University's corpora."""

from collections.abc import Iterator
from typing import NamedTuple, TextIO

from rhoknp import Sentence
from rhoknp.utils.reader import chunk_by_sentence


class KnpTree(NamedTuple):
    bunsetsu: list[str]
    heads: list[int]
    conjunct: list[bool]
    document: str
    is_fragment: bool
    """Whether it is the inside of a parenthesis, cut out of the sentence before."""


def read_knp(file: TextIO) -> Iterator[KnpTree]:
    """Raises ValueError for text in another format."""
    for chunk in chunk_by_sentence(file):
        try:
            sentence = Sentence.from_knp(chunk, post_init=False)
            phrases = sentence.phrases
        except (ValueError, AttributeError, IndexError, AssertionError) as error:
            raise ValueError(f"not in KNP format: {error}") from error
        yield KnpTree(
            [phrase.text for phrase in phrases],
            [-1 if phrase.parent_index is None else phrase.parent_index for phrase in phrases],
            [bool(phrase.dep_type and phrase.dep_type.value != "D") for phrase in phrases],
            sentence.doc_id,
            "括弧始" in chunk.partition("\n")[0],
        )
