"""Helpers for tests of the markup readers, which need no model."""

import re

from gojun.markup import ATOM, read


def prose(source, filename=""):
    """The text of each block, with ◆ for each atom."""
    return [block.text.replace(ATOM, "◆") for block in read(source, filename).blocks]


def reorder(source, filename, order):
    """The source after a fix, or None if it is refused.

    `order` is the new sentence with / between its parts. A part in <> is new text.
    """
    pieces = order.replace("◆", ATOM).split("/")
    old = [piece for piece in pieces if not piece.startswith("<")]
    block = next(b for b in read(source, filename).blocks if all(each in b.text for each in old))
    parts = [
        range(*re.search(re.escape(piece), block.text).span()) if piece in old else piece[1:-1]
        for piece in pieces
    ]
    ranges = [part for part in parts if isinstance(part, range)]
    edit = block.rearrange(min(r.start for r in ranges), max(r.stop for r in ranges), parts)
    return edit and source[: edit[0]] + edit[2] + source[edit[1] :]
