"""The ignore file: a line for each sentence that the writer wants left as it is.

Lines are sorted by key, so two branches seldom add theirs at the same place.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from gojun.errors import GojunError
from gojun.lint.finding import Finding
from gojun.project.text import read_text

FILENAME = ".gojun-ignore"
VERSION = 1
_HEADER = [
    "# gojun が指摘しない文の一覧です。行を消すと、その文は再び検査されます。",
    "# Sentences that gojun leaves alone. Delete a line to have its sentence checked again.",
    f"version {VERSION}",
]
_LINE = re.compile(r"(?P<key>[0-9a-f]{16})(?:\s.*)?|version\s+(?P<version>\S+)|#.*|")
_MERGE_MARKS = ("<<<<<<<", "=======", ">>>>>>>", "|||||||")


def read_ignores(path: Path) -> frozenset[str]:
    """The `Finding.key` of every listed sentence."""
    lines = _lines(read_text(path).text) if path.exists() else []
    return frozenset(filter(None, _keys(path, lines)))


def add_ignores(path: Path, findings: Iterable[Finding]) -> None:
    """List these findings' sentences too, keeping the writer's comments with their lines."""
    from gojun.project.atomic import replace_bytes

    saved = read_text(path) if path.exists() else None
    text = saved.text if saved else ""
    lines = _lines(text.rstrip()) if text.strip() else _HEADER
    keys = _keys(path, lines)
    new = {finding.key: finding.prose for finding in findings}
    for key in keys:
        new.pop(key, None)
    if not new:
        return
    # What stands above the first entry is the header; any other comment sorts with the next entry.
    first = next((i for i, key in enumerate(keys) if key), len(keys))
    following = "~"
    for i in reversed(range(first, len(keys))):
        following = keys[i] = keys[i] or following
    rows = [*zip(keys, lines, strict=True)]
    rows += [(key, f"{key} {_one_line(prose)}") for key, prose in new.items()]
    newline = "\r\n" if "\r\n" in text else "\n"
    text = "".join(line + newline for _, line in sorted(rows, key=lambda row: row[0]))
    replace_bytes(path, saved.data if saved else None, text.encode())


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def _keys(path: Path, lines: list[str]) -> list[str]:
    """Each line's key, or "" where it has none."""
    keys = []
    for number, line in enumerate(lines, 1):
        if line.startswith(_MERGE_MARKS):
            raise GojunError(f"{path}:{number}: a merge conflict; delete the marks, keep the lines")
        if not (match := _LINE.fullmatch(line.strip())):
            raise GojunError(f"{path}:{number}: expected a 16-digit key and a sentence, or a #")
        if match["version"] not in (None, str(VERSION)):
            raise GojunError(f"{path}: has version {match['version']}; upgrade gojun to read it")
        keys.append(match["key"] or "")
    return keys


def _one_line(prose: str) -> str:
    return "".join(char if char.isprintable() else " " for char in prose).strip()
