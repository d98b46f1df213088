"""Verdicts on disk, so that a second run loads no model. The cache holds no text.

It only ever saves time: whatever goes wrong with it, the sentences are judged afresh.
"""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from gojun.lint.settings import Settings
from gojun.lint.verdict import Verdict, pack, unpack

FILE = "verdicts-1.sqlite"
MAX_SENTENCES = 500_000
"""About 30 MB. The oldest go first."""
_WAIT_SECONDS = 2
_KEYS_A_QUERY = 500
_SCHEMA = """
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS verdicts (key BLOB UNIQUE, verdict BLOB, checksum INTEGER);
"""
_JUDGING = ("syntax", "model", "order", "lint")
"""The folders whose code decides a verdict."""


def _stamp(model: Path) -> str:
    """Changes with the model and with the code, and takes no reading of either."""
    package = Path(__file__).parents[1]
    files = [*model.glob("*.*"), *(f for name in _JUDGING for f in (package / name).glob("*.py"))]
    return repr([(f.name, (s := f.stat()).st_size, s.st_mtime_ns) for f in sorted(files)])


class DiskCache:
    def __init__(self, model: Path) -> None:
        self._model = model
        self._is_usable = True

    @cached_property
    def _path(self) -> Path:
        if not (folder := os.getenv("GOJUN_CACHE_DIR")):
            from platformdirs import user_cache_dir

            folder = user_cache_dir("gojun", appauthor=False)
        return Path(folder, FILE)

    @cached_property
    def _stamp(self) -> str:
        return f"{self._model.resolve()} {_stamp(self._model)}"

    def _keys(self, sentences: Sequence[str], settings: Settings) -> list[bytes]:
        rules = sorted(settings.enable), sorted(settings.disable)
        bearing = self._stamp, settings.sensitivity, rules, settings.keep_together
        salt = hashlib.sha256(ascii(bearing).encode()).digest()
        texts = (sentence.encode("utf-8", "surrogatepass") for sentence in sentences)
        return [hashlib.sha256(salt + text).digest()[:16] for text in texts]

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, _WAIT_SECONDS)) as database:
            database.executescript(_SCHEMA)
            yield database

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except OSError:
            self._is_usable = False
        except (sqlite3.Error, ValueError) as error:  # a damaged schema may give either
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            self._is_usable = code == sqlite3.SQLITE_READONLY  # what it holds still serves
            if code not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN):
                with suppress(OSError):  # damaged, or on a full disk: the next run starts anew
                    self._path.unlink()

    def recall(self, sentences: Sequence[str], settings: Settings) -> dict[str, Verdict | None]:
        found: dict[str, Verdict | None] = {}
        if self._is_usable and sentences:
            with self._forgiving(), self._open() as database:
                texts = dict(zip(keys := self._keys(sentences, settings), sentences, strict=True))
                for at in range(0, len(keys), _KEYS_A_QUERY):
                    some = keys[at : at + _KEYS_A_QUERY]
                    query = f"SELECT * FROM verdicts WHERE key IN ({','.join('?' * len(some))})"
                    for key, data, checksum in database.execute(query, some):
                        text = texts.get(key)
                        if text and isinstance(data, bytes) and zlib.crc32(key + data) == checksum:
                            found[text] = unpack(data, text) if data else None
        return found

    def remember(self, verdicts: Mapping[str, Verdict | None], settings: Settings) -> None:
        if self._is_usable and verdicts:
            with self._forgiving(), self._open() as database, database:
                packed = (pack(verdict) if verdict else b"" for verdict in verdicts.values())
                rows = zip(self._keys(list(verdicts), settings), packed, strict=True)
                database.executemany(
                    "REPLACE INTO verdicts VALUES (?, ?, ?)",
                    ((key, data, zlib.crc32(key + data)) for key, data in rows),
                )
                database.execute(
                    "DELETE FROM verdicts WHERE rowid <= (SELECT max(rowid) FROM verdicts) - ?",
                    [MAX_SENTENCES],
                )
