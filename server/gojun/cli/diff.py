"""A file's changes as a unified diff."""

import difflib
import io
import os
import sys

import click

from gojun.cli.formats import portable
from gojun.cli.run import Checked
from gojun.cli.terminal import paint, printable, say

_COLOURS = {"-": "red", "+": "green", "@": "cyan"}


def print_diff(file: Checked, new: bytes) -> None:
    """Text for a terminal. Elsewhere, a patch in the file's own bytes, as git would write it."""
    old, codec = file.saved.data, file.saved.codec
    if sys.stdout.isatty() or codec.startswith("utf_16"):  # no tool patches UTF-16
        old, new = (data.decode(codec).removeprefix("\ufeff").encode() for data in (old, new))
    name = printable(portable(file.path).as_posix().lstrip("/"))
    tab = "\t" * (" " in name)  # or patch would end the name at the space
    lines = difflib.diff_bytes(
        difflib.unified_diff,
        io.BytesIO(old).readlines(),
        io.BytesIO(new).readlines(),
        f"a/{name}{tab}".encode(),
        f"b/{name}{tab}".encode(),
    )
    ending = b"\n\\ No newline at end of file\n"
    patch = b"".join(line if line.endswith(b"\n") else line + ending for line in lines)
    if sys.stdout.isatty():
        for line in patch.decode().split("\n")[:-1]:
            say(paint(line.removesuffix("\r"), fg=_COLOURS.get(line[:1])))
    elif os.environ.get("GITHUB_ACTIONS"):
        # The runner obeys commands in a log, and a patch cannot be escaped. Git skips these lines.
        token = os.urandom(16).hex().encode()
        click.echo(b"::stop-commands::%b\n%b::%b::" % (token, patch, token))
    else:
        click.echo(patch, nl=False)
