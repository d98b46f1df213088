"""Writing for people. Users' text goes through `printable`, and each message through `say`."""

import os
import re
import shutil
import sys
import time
from typing import Any

import click

CONTROLS = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
"""What would steer a terminal, turn its text around, or fail to encode."""

_WORKFLOW_COMMAND = re.compile(r"^(\s*:):|(##)\[", re.MULTILINE)
_QUIET_SECONDS = 1.0


def printable(text: str) -> str:
    """The text on one line, with as many characters, none of which does anything."""
    return re.sub(f"[{CONTROLS}]", "\ufffd", re.sub("[\t\r\n]", " ", text))


def paint(text: str, **style: Any) -> str:
    return click.style(printable(text), **style) if text else ""


def width(text: str) -> int:
    from wcwidth import wcswidth

    return wcswidth(printable(text))


def fitting(text: str, room: int) -> int:
    """How many of the first characters fit in `room` columns."""
    for count, char in enumerate(text):
        if (room := room - width(char)) < 0:
            return count
    return len(text)


def columns() -> int:
    return max(30, shutil.get_terminal_size((120, 24)).columns)


def say(message: str, *, err: bool = False) -> None:
    """Print, with colour where it is wanted, and nothing that GitHub Actions would obey."""
    is_terminal = (sys.stderr if err else sys.stdout).isatty() and os.getenv("TERM") != "dumb"
    if os.getenv("NO_COLOR") or not (is_terminal or os.getenv("FORCE_COLOR")):
        message = click.unstyle(message)
    click.echo(_WORKFLOW_COMMAND.sub("\\1\\2\ufffd", message), err=err, color=True)


def complain(error: Exception) -> None:
    say(f"{paint('error:', fg='red', bold=True)} {printable(str(error))}", err=True)


def warn(message: str) -> None:
    say(f"{paint('warning:', fg='yellow', bold=True)} {printable(message)}", err=True)


class ProgressLine:
    """One line on a terminal's standard error, once a run has kept its user waiting."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _QUIET_SECONDS
        self._shown = 0

    def show(self, text: str) -> None:
        if sys.stderr.isatty() and time.monotonic() >= self._due:
            self.close()
            text = printable(text[: fitting(text, columns() - 1)])
            self._shown = width(text)
            click.echo(text, nl=False, err=True)

    def close(self) -> None:
        """Wipe the line, so that other output can take its place."""
        if self._shown:
            click.echo(f"\r{' ' * self._shown}\r", nl=False, err=True)
            self._shown = 0
