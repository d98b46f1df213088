"""Treebanks and plain prose, and the documents that are kept aside for calibration."""

import json
import lzma
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TextIO

from gojun.errors import GojunError
from gojun.syntax.bunsetsu import align
from gojun.syntax.knp import read_knp
from gojun.syntax.tree import Tree, is_well_formed

_ASIDE, _OF = 2, 25
_GENRE_BOOST = {"technical": 1.6, "essay": 0.6, "composed": 2.6, "near": 2.8}


class Prose(NamedTuple):
    genre: str
    document: str
    text: str
    slip: tuple[int, ...] = ()
    """The start and end of a phrase, and the offset at which a writer might misplace it."""

    @property
    def slipped(self) -> str:
        """The text with its marked phrase misplaced."""
        a, b, c = sorted(self.slip or (0, 0, 0))
        return self.text[:a] + self.text[b:c] + self.text[a:b] + self.text[c:]


class Parsed(NamedTuple):
    """A sentence with its tree. A model's tree also has each arc's probability and runner-up."""

    genre: str
    document: str
    bunsetsu: list[str]
    heads: list[int]
    conjunct: list[bool]
    sure: list[float]
    rivals: list[int]
    slip: Sequence[int] = ()

    @property
    def text(self) -> str:
        return "".join(self.bunsetsu)


def tree_of(parsed: Parsed) -> Tree | None:
    """None where the tagger's words do not fit the bunsetsu."""
    bunsetsu = align(parsed.bunsetsu)
    return Tree(bunsetsu, tuple(parsed.heads), tuple(parsed.conjunct)) if bunsetsu else None


def is_aside(sentence: Prose | Parsed) -> bool:
    """Whether the sentence's document is never trained on. This depends on its name alone."""
    return zlib.crc32(sentence.document.encode()) % _OF < _ASIDE


def genre_weight(genre: str, size: int) -> float:
    """The square root of its size, raised for what users write most and lowered for old style."""
    return float(size**0.5 * _GENRE_BOOST.get(genre, 1))


def _open(path: Path) -> TextIO:
    opener = lzma.open if path.suffix == ".xz" else open
    return opener(path, "rt", encoding="utf-8-sig")


def _genre(path: Path) -> str:
    return re.split(r"[-.]", path.name)[0]


def read_treebank(path: Path) -> list[Parsed]:
    """The whole, uncrossed trees of a KNP file. Its name up to the first hyphen is the genre."""
    trees = []
    try:
        with _open(path) as file:
            for texts, heads, conjunct, document, is_fragment in read_knp(file):
                if is_well_formed(heads) and not is_fragment:
                    name, sure = document or "".join(texts), [1.0] * len(heads)
                    trees.append(Parsed(_genre(path), name, texts, heads, conjunct, sure, heads))
    except (OSError, EOFError, ValueError, lzma.LZMAError) as error:
        raise GojunError(f"{path}: not a readable treebank: {error}") from error
    if not trees:
        raise GojunError(f"{path}: no dependency trees in KNP format")
    return trees


def _marked(genre: str, line: str) -> Prose:
    """A line may mark a slip: {a phrase} in braces, and ^ where it would be misplaced."""
    marks = [(match[0], match.start() - i) for i, match in enumerate(re.finditer("[{}^]", line))]
    if "".join(mark for mark, _ in marks) not in ("^{}", "{}^"):
        return Prose(genre, line, line)
    text, at = re.sub("[{}^]", "", line), dict(marks)
    return Prose(genre, text, text, (at["{"], at["}"], at["^"]))


def read_prose(path: Path) -> Iterator[Prose | Parsed]:
    """A .txt file of a sentence a line, or JSON Lines: paragraphs, {"doc": …, "sentences": […]},
    or what `write_parsed` wrote.
    """
    try:
        with _open(path) as file:
            lines = filter(None, map(str.strip, file))
            if ".txt" in path.suffixes:
                yield from (_marked(_genre(path), line) for line in lines)
                return
            for row in map(json.loads, lines):
                if "bunsetsu" in row:
                    yield Parsed(**row)
                else:
                    yield from (Prose(_genre(path), row["doc"], s) for s in row["sentences"])
    except (OSError, EOFError, ValueError, KeyError, TypeError, lzma.LZMAError) as error:
        raise GojunError(f"{path}: not readable as prose: {error!r}") from error


def write_parsed(file: TextIO, sentences: Iterable[Parsed]) -> None:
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


def read_all(
    treebanks: Iterable[Path], prose: Iterable[Path], exclude: Iterable[Path] = ()
) -> tuple[list[Parsed], list[Prose]]:
    """The sentences with trees, and those still without, each once."""
    seen = read_exclusions(exclude)
    sentences: list[Parsed | Prose] = [tree for path in treebanks for tree in read_treebank(path)]
    sentences += (sentence for path in prose for sentence in read_prose(path))
    trees, plain = [], []
    for sentence in sorted(sentences, key=lambda each: isinstance(each, Prose)):
        if (mark := fingerprint(sentence.text)) not in seen:
            seen.add(mark)
            if isinstance(sentence, Parsed):
                trees.append(sentence)
            else:
                plain.append(sentence)
    return trees, plain
