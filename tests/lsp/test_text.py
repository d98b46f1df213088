import random

import pytest
from lsprotocol.types import Position

from gojun.lsp.text import Change, Text
from lsp.client import position_of

PIECES = ["あ", "a", "é", "𠮷", "😀", "\ud800", "\0", "\n", "\r\n", "\r", "\u2028", "\x85", "\f"]


def scribble(chance):
    return "".join(chance.choices(PIECES, k=chance.randrange(12)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_every_offset_has_the_editors_position_and_comes_back(encoding):
    chance = random.Random(encoding)
    for _ in range(200):
        text = Text("untitled:1", 1, source := scribble(chance), encoding)
        for offset in range(len(source) + 1):
            if offset == 0 or source[offset - 1 : offset + 1] != "\r\n":
                position = Position(**position_of(source, offset, encoding))
                assert text.position(offset) == position
                assert text.offset(position) == offset


@pytest.mark.parametrize(
    ("line", "character", "offset"), [(0, 2, 1), (0, 99, 2), (1, 99, 5), (7, 0, 5)]
)
def test_a_position_that_is_not_in_the_text_moves_back(line, character, offset):
    assert Text("untitled:1", 1, "あ𠮷\r\nい", "utf-16").offset(Position(line, character)) == offset


def test_a_change_is_the_smallest_that_turns_one_text_into_the_other():
    chance = random.Random(0)
    for _ in range(500):
        head, tail = scribble(chance), scribble(chance)
        old, new = head + scribble(chance) + tail, head + scribble(chance) + tail
        start, old_end, new_end = Change.between(old, new)
        assert old[:start] + new[start:new_end] + old[old_end:] == new
        assert start + len(old) - old_end >= len(head) + len(tail)
