"""Text files as people save them, and edits that leave all their other bytes alone."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from gojun.errors import GojunError
from gojun.lint.finding import Edit, apply

MAX_BYTES = 64 << 20
_ENCODINGS = ["utf_16", "cp932", "euc_jp", "euc_jis_2004", "iso2022_jp"]
"""Besides UTF-8. euc_jis_2004 is EUC-JP with ① and the like."""
_UTF8_KANA = re.compile(rb"(?:\xe3[\x81\x82][\x80-\xbf]){3}")
"""Three hiragana in a row, which no sensible text in the other encodings looks like."""


def line_starts(text: str) -> list[int]:
    """Not by `splitlines`: to an editor, a form feed or U+2028 ends no line."""
    return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]


@dataclass(frozen=True)
class SavedText:
    name: str
    data: bytes
    codec: str
    text: str
    """Without a byte order mark, and with its line ends as they are."""

    def splice(self, edits: Iterable[Edit]) -> bytes:
        """The bytes after `edits`.

        Encoding the whole text again will not do: Shift_JIS has two codes for 髙 and 397 others.
        """
        edits = sorted(edits)
        bom = "\ufeff".encode(self.codec, "ignore")
        mark = bom if self.data.startswith(bom) else b""
        parts, at, done = [mark], len(mark), 0

        def take(text: str) -> bytes:
            nonlocal at
            start, at = at, at + len(text.encode(self.codec, "replace"))
            return self.data[start:at]

        for start, end, new in edits:
            parts.append(take(self.text[done:start]))
            codes = {char: take(char) for char in self.text[start:end]}
            parts += [codes.get(char) or char.encode(self.codec, "replace") for char in new]
            done = end
        data = b"".join([*parts, self.data[at:]])
        if edits and data[len(mark) :].decode(self.codec, "replace") != apply(self.text, edits):
            raise GojunError(
                f"{self.name}: cannot be changed exactly in {self.codec}; save it as UTF-8"
            )
        return data


@contextmanager
def accessing(name: object) -> Iterator[None]:
    """Turn what the system says about a file into one line."""
    try:
        yield
    except OSError as error:
        raise GojunError(f"{name}: {error.strerror or error}") from error


def read_text(path: Path) -> SavedText:
    with accessing(path), path.open("rb") as stream:
        return read_stream(stream, str(path))


def read_stream(stream: BinaryIO, name: str) -> SavedText:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise GojunError(f"{name}: larger than the limit of {MAX_BYTES >> 20} MiB; split it")
    codec, text = _decode(data, name)
    if not codec or "\0" in text:
        raise GojunError(
            f"{name}: a binary file, or text that is not UTF-8, UTF-16 with a byte order mark,"
            " Shift_JIS or EUC-JP"
        )
    return SavedText(name, data, codec, text)


def _decode(data: bytes, name: str) -> tuple[str, str]:
    # Left to guess, charset-normalizer takes one short line of UTF-8 in a hundred for Shift_JIS.
    if not (data.isascii() and b"\x1b$B" in data):  # ISO-2022-JP is valid UTF-8 too
        try:
            return "utf_8", data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            # UTF-8 with a stray byte may be valid Shift_JIS too, and would pass as nonsense.
            if _UTF8_KANA.search(data):
                line = error.object.count(b"\n", 0, error.start) + 1
                raise GojunError(
                    f"{name}:{line}: a byte that is not UTF-8, in a file that otherwise is;"
                    " type that character again"
                ) from error
    from charset_normalizer import from_bytes

    guesses = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    best = max(guesses, key=lambda guess: bool(re.search("[ぁ-ん]", str(guess))), default=None)
    if best is None:
        return "", ""
    if best.encoding == "utf_16":
        return "utf_16_le" if data.startswith(codecs.BOM_UTF16_LE) else "utf_16_be", str(best)
    return best.encoding, str(best)
