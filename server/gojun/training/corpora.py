"""Treebanks and plain prose, and the documents that are kept aside for calibration."""

import hashlib
import json
import lzma
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TextIO

from gojun.errors import GojunError
from gojun.syntax.bunsetsu import align
from gojun.syntax.knp import read_knp
from gojun.syntax.tree import Tree, is_well_formed

_ASIDE, _OF = 2, 25
NEAR, _JUDGED = "near", "judged"
_GENRE_BOOST = {"technical": 1.6, "essay": 0.6, "composed": 3.6, NEAR: 3.0, _JUDGED: 3.0}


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


@contextmanager
def _open(path: Path, kind: str) -> Iterator[TextIO]:
    """Whatever goes wrong while the file is read says that it is not of this kind."""
    opener = lzma.open if path.suffix == ".xz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            yield file
    except (OSError, EOFError, ValueError, KeyError, TypeError, lzma.LZMAError) as error:
        raise GojunError(f"{path}: not readable as {kind}: {error!r}") from error


def _genre(path: Path) -> str:
    return re.split(r"[-.]", path.name)[0]


def read_treebank(path: Path) -> list[Parsed]:
    """The whole, uncrossed trees of a KNP file. Its name up to the first hyphen is the genre."""
    trees = []
    with _open(path, "a treebank") as file:
        for texts, heads, conjunct, document, is_fragment in read_knp(file):
            if is_well_formed(heads) and not is_fragment:
                name, sure = document or "".join(texts), [1.0] * len(heads)
                trees.append(Parsed(_genre(path), name, texts, heads, conjunct, sure, heads))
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
    with _open(path, "prose") as file:
        lines = filter(None, map(str.strip, file))
        if ".txt" in path.suffixes:
            yield from (_marked(_genre(path), line) for line in lines)
            return
        for row in map(json.loads, lines):
            if "bunsetsu" in row:
                yield Parsed(**row)
            else:
                yield from (Prose(_genre(path), row["doc"], s) for s in row["sentences"])


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def read_judged(path: Path, sentences: Iterable[Prose | Parsed]) -> Iterator[Parsed]:
    """Corrected trees for those of the sentences that the file names by checksum. Its bunsetsu are
    spans of the sentence, so it holds no text that is under another licence.
    """
    sources = {checksum(each.text): each for each in sentences}
    with _open(path, "a file of judged findings") as file:
        for row in map(json.loads, file):
            if source := sources.get(row["sentence"]):
                texts = [source.text[start:end] for start, end in row["spans"]]
                tree = (row[name] for name in ("heads", "conjunct", "sure", "rivals", "slip"))
                yield Parsed(_JUDGED, source.document, texts, *tree)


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
    treebanks: Iterable[Path], prose: Sequence[Path], exclude: Iterable[Path] = ()
) -> tuple[list[Parsed], list[Prose]]:
    """The sentences with trees, and those still without, each once."""
    seen = read_exclusions(exclude)
    sentences: list[Parsed | Prose] = [tree for path in treebanks for tree in read_treebank(path)]
    judged = [path for path in prose if _genre(path) == _JUDGED]
    sentences += (sentence for path in prose if path not in judged for sentence in read_prose(path))
    # Those that are aside stay as their authors wrote them, for calibration.
    corrected = [each for path in judged for each in read_judged(path, sentences)]
    sentences[:0] = (each for each in corrected if not is_aside(each))
    trees, plain = [], []
    for sentence in sorted(sentences, key=lambda each: isinstance(each, Prose)):
        if (mark := fingerprint(sentence.text)) not in seen:
            seen.add(mark)
            if isinstance(sentence, Parsed):
                trees.append(sentence)
            else:
                plain.append(sentence)
    return trees, plain
