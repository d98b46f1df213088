"""Seeded nonsense through the tagger, and through the server beside the command line."""

import json
import random

import pytest

from gojun.syntax.morphemes import analyse
from gojun.syntax.spelling import respell
from lsp.client import width
from markup.test_properties import FORMATS, JUNK
from samples import CLEAN, FAULTY, FAULTY_WITH_COMMA, FIXED


def test_any_characters_are_tagged_in_their_places():
    chance = random.Random(0)
    for _ in range(1000):
        rare = [chr(chance.randrange(top)) for top in (0x100, 0x3100, 0x10000, 0x20000) * 4]
        text = "".join(chance.choices([*JUNK, *rare, "EOS", "ｶﾞ", "１，０００"], k=12))
        spelling, offsets = respell(text)
        _, words, starts = analyse(text)
        assert "".join(word.surface for word in words) == spelling, ascii(text)
        assert starts == sorted(starts) and set(starts) <= set(offsets) <= set(range(len(text)))


@pytest.mark.parametrize("odd", ["\0", "\ud800"], ids=ascii)
def test_an_editors_nul_or_lone_surrogate_moves_with_its_word(client, odd):
    buffer = client.open("untitled:1", FAULTY.replace("友人", f"友人{odd}"))
    assert len(buffer.published()) == 1
    buffer.apply(buffer.actions()[0])
    assert buffer.text == FIXED.replace("友人", f"友人{odd}")


@pytest.mark.parametrize("name", FORMATS)
def test_after_random_editing_the_diagnostics_are_those_of_check(client, gojun, save, folder, name):
    chance = random.Random(name)
    junk = [each for each in JUNK if each not in "\0\ud800\ufeff"]  # which no saved file holds
    sentences = [FAULTY, FAULTY_WITH_COMMA, CLEAN, f"\r\n\r\n𠮷だ。{FAULTY}\n\n"]
    buffer = client.open(folder / name, "")
    for _ in range(40):
        text = buffer.text
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 0, 0, 1, 9])
        buffer.change(text[:start] + chance.choice(chance.choice([junk, sentences])) + text[end:])
        if chance.random() < 0.2:
            buffer.published()
    buffer.change(f"{FAULTY}\n\n{buffer.text}")
    save(name, buffer.text)
    buffer.save()
    lines = buffer.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")

    def position(line, column):
        return {"line": line - 1, "character": width(lines[line - 1][: column - 1], "utf-16")}

    expected = [
        ({edge: position(**each[edge]) for edge in ("start", "end")}, each["message"])
        for each in json.loads(gojun("check", "--format", "json", name).stdout)
    ]
    assert expected
    buffer.published(lambda found: [(d["range"], d["message"]) for d in found] == expected)
