"""Treebanks and plain prose, and the documents that are kept aside for calibration."""

import json
import lzma
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from rhoknp import Sentence
from rhoknp.utils.reader import chunk_by_sentence

from gojun.errors import GojunError
from gojun.syntax.tree import is_well_formed

_ONE_ASIDE_IN = 25
_GENRE_BOOST = {"technical": 2.0, "essay": 0.6}


class Prose(NamedTuple):
    genre: str
    document: str
    text: str


class Parsed(NamedTuple):
    """A sentence with its tree. A model's tree also has each arc's probability and runner-up."""

    genre: str
    document: str
    bunsetsu: list[str]
    heads: list[int]
    conjunct: list[bool]
    sure: list[float]
    rivals: list[int]

    @property
    def text(self) -> str:
        return "".join(self.bunsetsu)


def is_aside(sentence: Prose | Parsed) -> bool:
    """Whether the sentence's document is never trained on. This depends on its name alone."""
    return zlib.crc32(sentence.document.encode()) % _ONE_ASIDE_IN == 0


def genre_weight(genre: str, size: int) -> float:
    """The square root of its size, raised for what users write most and lowered for old style."""
    return float(size**0.5 * _GENRE_BOOST.get(genre, 1))


def _open(path: Path) -> IO[str]:
    opener = lzma.open if path.suffix == ".xz" else open
    return opener(path, "rt", encoding="utf-8-sig")


def _genre(path: Path) -> str:
    return re.split(r"[-.]", path.name)[0]


def read_treebank(path: Path) -> list[Parsed]:
    """The whole, uncrossed trees of a KNP file. Its name up to the first hyphen is the genre."""
    trees = []
    try:
        with _open(path) as file:
            for number, chunk in enumerate(chunk_by_sentence(file)):  # type: ignore[arg-type]
                if "括弧始" in chunk.partition("\n")[0]:  # the inside of a parenthesis
                    continue
                sentence = Sentence.from_knp(chunk, post_init=False)
                phrases = sentence.phrases
                heads = [phrase.parent_index or -1 for phrase in phrases]
                if is_well_formed(heads):
                    texts = [phrase.text for phrase in phrases]
                    conjunct = [bool(p.dep_type and p.dep_type.value != "D") for p in phrases]
                    document = sentence.doc_id or str(number)
                    sure = [1.0] * len(heads)
                    trees.append(
                        Parsed(_genre(path), document, texts, heads, conjunct, sure, heads)
                    )
    except (OSError, EOFError, ValueError, AttributeError, IndexError, lzma.LZMAError) as error:
        raise GojunError(f"{path}: not a readable KNP treebank: {error}") from error
    if not trees:
        raise GojunError(f"{path}: no dependency trees in KNP format")
    return trees


def read_prose(path: Path) -> Iterator[Prose | Parsed]:
    """JSON Lines of paragraphs, {"doc": …, "sentences": […]}, or of what `write_parsed` wrote."""
    try:
        with _open(path) as file:
            for row in map(json.loads, filter(str.strip, file)):
                if "bunsetsu" in row:
                    yield Parsed(**row)
                else:
                    yield from (Prose(_genre(path), row["doc"], s) for s in row["sentences"])
    except (OSError, EOFError, ValueError, KeyError, TypeError, lzma.LZMAError) as error:
        raise GojunError(f"{path}: not readable as JSON Lines of prose: {error!r}") from error


def write_parsed(file: IO[str], sentences: Iterable[Parsed]) -> None:
    file.writelines(json.dumps(s._asdict(), ensure_ascii=False) + "\n" for s in sentences)
    file.flush()


def fingerprint(text: str) -> str:
    """The same for a sentence in any order and with any punctuation."""
    return "".join(sorted(re.sub(r"\W", "", text)))


def read_exclusions(paths: Iterable[Path]) -> set[str]:
    """Fingerprints of all sentences in text or JSON files, to keep test sets out of training."""
    return {
        fingerprint(sentence)
        for path in paths
        for sentence in re.split(r'["\n。]', path.read_text("utf-8-sig"))
    }
