"""What is underlined while the text changes."""

import random

import pytest

from gojun.lint.settings import Settings
from gojun.lsp.document import Document
from gojun.lsp.text import Text
from samples import CLEAN, FAULTY, FAULTY_WITH_COMMA, PHRASE

UNFINISHED = FAULTY.removesuffix("。")


def test_a_sentence_with_no_full_stop_waits_for_a_pause(client):
    buffer = client.open("untitled:1", FAULTY_WITH_COMMA)
    assert buffer.underlined() == ["窓を"]
    buffer.change(FAULTY_WITH_COMMA + UNFINISHED)
    assert buffer.underlined() == ["窓を"]
    buffer.published(lambda diagnostics: len(diagnostics) == 2)


def test_a_save_is_as_good_as_a_pause(client):
    buffer = client.open("untitled:1", "", debounce=60_000)
    buffer.published()
    buffer.change(UNFINISHED)
    buffer.save()
    assert buffer.underlined() == [PHRASE]


def test_typing_in_front_of_a_flagged_sentence_leaves_its_underline(client):
    buffer = client.open("untitled:1", CLEAN + FAULTY)
    for typed in ["k", "き", "きn", "きのう", "昨日", "昨日は", "昨日は晴れた", "昨日は晴れた。"]:
        assert buffer.underlined() == [PHRASE]
        buffer.change(CLEAN + typed + FAULTY)
    assert buffer.underlined() == [PHRASE]


@pytest.mark.parametrize(
    ("before", "after", "underlined"),
    [
        ("", FAULTY, 1),
        (UNFINISHED, FAULTY, 1),
        (UNFINISHED, UNFINISHED + "\n", 0),
        (UNFINISHED[:-1] + "\n" + CLEAN, UNFINISHED + "\n" + CLEAN, 0),
        (UNFINISHED + "\n" + CLEAN, UNFINISHED + "\n" + CLEAN + "あ", 1),
        ("あ\n" + UNFINISHED, "\n" + UNFINISHED, 1),
        (CLEAN + FAULTY.removeprefix(PHRASE), CLEAN + FAULTY, 0),
        (FAULTY.replace("友人", "人"), FAULTY, 1),
    ],
)
def test_only_the_sentence_being_typed_is_held_back(linter, before, after, underlined):
    document = Document(Text("untitled:1", 1, before, "utf-16"), "plaintext")
    document.edit(Text("untitled:1", 2, after, "utf-16"))
    document.mark(linter.check(after, Settings()), complete=True, typing=True)
    assert len(document.marks) == underlined


def test_on_save_underlines_follow_the_text_and_new_ones_wait(client):
    buffer = client.open("untitled:1", f"{FAULTY}\n", run="onSave")
    assert buffer.underlined() == [PHRASE]
    buffer.change(f"𠮷\n{FAULTY}\n{FAULTY_WITH_COMMA}")
    assert buffer.underlined() == [PHRASE]
    buffer.apply(buffer.actions(2)[0])
    assert buffer.underlined() == []
    buffer.save()
    assert buffer.underlined() == ["窓を"]


def test_a_long_file_shows_findings_as_they_come(client):
    def manuscript(noun):
        return FAULTY + "".join(f"これは{i}番目の{noun}だ。\n" for i in range(260)) + FAULTY

    start = len(client.received)
    long = client.open("untitled:long", manuscript("文"))
    client.wait("$/progress", lambda params: params["value"]["kind"] == "report", start)
    assert len(long.published()) == 1
    long.published(lambda diagnostics: len(diagnostics) == 2)
    client.wait("$/progress", lambda params: params["value"]["kind"] == "end", start)

    long.change(manuscript("行"))
    assert len(long.published()) == 2, "the last underline stays until the check reaches it"


def test_a_text_that_is_replaced_before_its_turn_is_never_checked(client):
    buffer = client.open("untitled:1", "", debounce=60_000)
    buffer.published()
    buffer.change(FAULTY)
    start = buffer.since
    buffer.change(CLEAN)
    buffer.save()
    buffer.published()
    assert [each["version"] for each in client.sent("textDocument/publishDiagnostics", start)] == [
        3
    ]


@pytest.mark.parametrize(("seed", "run"), [(1, "onType"), (2, "onType"), (3, "onSave")])
def test_after_random_editing_the_diagnostics_are_the_linters(client, linter, seed, run):
    chance = random.Random(seed)
    pieces = [
        FAULTY,
        FAULTY_WITH_COMMA,
        CLEAN,
        "\n",
        "\r\n\r\n",
        "𠮷",
        "- ",
        "`",
        "「",
        "。",
        "\u2028",
    ]
    buffer = client.open("untitled:1", FAULTY + CLEAN, "markdown", run=run)
    for _ in range(30):
        text, roll = buffer.text, chance.random()
        ends = [at + 1 for at, char in enumerate(text) if char == "。"]
        start = chance.choice([0, *ends]) if roll < 0.8 else chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 0, 0, 0, 1, 9])
        buffer.change(text[:start] + chance.choice(pieces) + text[end:])
        if run == "onType" and chance.random() < 0.3:
            buffer.published()
    findings = linter.check(buffer.text, Settings(), "a.md")
    expected = [(buffer.range(each.start, each.end), each.message) for each in findings]
    assert expected
    buffer.save()
    buffer.published(lambda found: [(d["range"], d["message"]) for d in found] == expected)


def test_a_mark_always_stays_on_its_own_sentence(linter):
    chance = random.Random(0)
    source = f"{FAULTY}{FAULTY}\n{CLEAN}{FAULTY_WITH_COMMA}\n{FAULTY}"
    findings = linter.check(source, Settings())
    for _ in range(200):
        document = Document(Text("untitled:1", 0, source, "utf-16"), "plaintext")
        document.mark(findings, complete=True, typing=False)
        text = source
        for version in range(1, 4):
            start, count = chance.randrange(len(text) + 1), len(document.marks)
            text = text[:start] + chance.choice(["写", "。", "\n", FAULTY]) + text[start:]
            document.edit(Text("untitled:1", version, text, "utf-16"))
            assert len(document.marks) >= count - 1
            assert len({mark.sentence for mark in document.marks}) == len(document.marks)
            for mark in document.marks:
                assert text[slice(*mark.sentence)] == mark.finding.original
