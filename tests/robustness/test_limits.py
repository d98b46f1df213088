"""Input far beyond what a writer brings. The caps are many times what is needed."""

import json
import sys
import time

import pytest

from gojun import markup
from gojun.lint.rules import SKIPPED
from robustness.process import run
from samples import CLEAN, FAULTY, PHRASE

MANY = 50_000
SECONDS = 10
MEGABYTE = "あの" * 175_000
TOO_LONG = SKIPPED["too long"].say("ja")
CAPPED = """
import atexit, resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
# getrusage would report the peak of the process that started this one.
peak = lambda: int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) * 1024
atexit.register(lambda: print(peak(), file=sys.stderr))
"""
OPENERS = {
    "txt": ["「", "（", "［＃「", "｜"],
    "md": ["[", "![", "> ", "- ", "*あ ", "<b>", "{"],
    "mdx": ["{", "<A>"],
    "html": ["<b>", "<div>", "<ruby>"],
    "tex": ["{", "\\emph{", "\\begin{a}"],
    "rst": ["[", "- ", ".. note:: "],
    "adoc": ["[", "footnote:[", "<<"],
    "re": ["@<b>{", "//note{\n"],
    "typ": ["[", "#f(", "#emph[", "- "],
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_megabyte_and_50_000_open_brackets_cost_only_their_paragraph(save):
    names = []
    for extension, openers in OPENERS.items():
        for i, flood in enumerate([MEGABYTE, *(opener * MANY for opener in openers)]):
            text = f"{FAULTY}\n\n<p>{flood}あ" if extension == "html" else f"{FAULTY}\n\n{flood}あ"
            names.append(save(f"{i}.{extension}", text).name)
    done = run("check", "--format", "json", before=CAPPED)
    *warnings, peak = done.stderr.splitlines()
    assert done.returncode == 1 and int(peak) < 1 << 30
    assert [each["path"] for each in json.loads(done.stdout)] == sorted(names)
    assert {f"warning: 0.{extension}:3: {TOO_LONG}" for extension in OPENERS} <= set(warnings)


@pytest.mark.parametrize(
    ("name", "head", "unit"),
    [
        ("a.rst", "", "\n"),
        ("a.rst", ".. note::\n", " \n"),
        ("a.rst", "あ", " " * 10),
        ("a.rst", "`あ", " " * 10),
        ("a.rst", ":ruby:`あ", " " * 10),
        ("a.rst", "", "== "),
        ("a.rst", "", "a == ==\n"),
        ("a.rst", "", "+-+\n"),
        ("a.tex", "", "\\def\\a"),
    ],
)
def test_a_long_run_is_read_in_linear_time(name, head, unit):
    start = time.process_time()
    blocks = markup.read(f"{head}{unit * MANY}あ\n\n{CLEAN}", name).blocks
    assert blocks[-1].text == CLEAN and time.process_time() - start < SECONDS


@pytest.mark.parametrize(
    ("name", "nest"),
    [
        ("a.tex", lambda text, depth: "\\emph{" * depth + text + "}" * depth),
        ("a.rst", lambda text, depth: "- " * depth + text),
        ("a.rst", lambda text, depth: "\t" * 4 * depth + text),
    ],
)
def test_what_is_nested_too_deep_is_noted(name, nest):
    within, past = (f"{CLEAN}\r\n\r\n{nest('あめだ。', depth)}" for depth in (19, 21))
    document = markup.read(within, name)
    assert (document.blocks[-1].text, document.too_deep) == ("あめだ。", [])
    assert markup.read(past, name).too_deep == [past.index("あめ")]


@pytest.mark.parametrize(
    ("name", "head", "row"),
    [
        ("a.md", "|a|b|\n|-|-|\n", "|a|{}|\n"),
        ("a.md", "題\r\n\r\n- a\r\n", "    - {}\r\n"),
        ("a.re", "//table[a][b]{\n", "a\t{}\n"),
    ],
)
def test_a_fix_in_a_long_table_or_list_reads_little_of_it(name, head, row, monkeypatch):
    source = head + row.format("雨が傘に降る。") * 1000
    block, sizes, build = markup.read(source, name).blocks[700], [], markup.builder.build
    monkeypatch.setattr(
        markup.builder, "build", lambda part, *rest: sizes.append(len(part)) or build(part, *rest)
    )
    assert block.rearrange(0, 7, [range(2, 4), range(2), range(4, 7)])[2] == "傘に雨が降る。"
    assert sum(sizes) < len(source) / 10


@pytest.mark.parametrize("sensitivity", ["normal", "max"])
def test_sixty_siblings_are_ordered_with_no_word_lost(gojun, sensitivity):
    sentence = "".join(f"{i}番{'でをにとへが'[i % 6]}" for i in range(60)) + "見た。"
    start = time.process_time()
    result = gojun("fix", "-", "--sensitivity", sensitivity, stdin=sentence)
    assert (result.exit_code, result.stderr) == (0, "") and time.process_time() - start < SECONDS
    assert sorted(result.stdout.replace("、", "").replace(" ", "")) == sorted(sentence)


@pytest.mark.parametrize(
    ("sentence", "is_skipped"),
    [
        ("猫が" * 126 + "見た。", False),
        ("猫が" * 127 + "見た。", True),
        ("a" * 9_996 + "を見た。", False),
        ("a" * 9_997 + "を見た。", True),
    ],
    ids=["255 words", "257 words", "10,000 characters", "10,001 characters"],
)
def test_a_long_sentence_is_a_warning_on_every_run(gojun, save, sentence, is_skipped):
    save("a.md", f"{CLEAN}\n\n{sentence}\n\n{FAULTY}")
    for _ in range(2):
        result = gojun("check", "--format", "json")
        assert result.stderr == f"warning: a.md:3: {TOO_LONG}\n" * is_skipped
        assert json.loads(result.stdout)[-1]["original"] == FAULTY


def test_deep_nesting_is_a_warning(gojun, save):
    save("a.rst", f"{CLEAN}\n\n{'- ' * 21}{FAULTY}")
    assert gojun("check").stderr == f"warning: a.rst:3: {SKIPPED['too deep'].say('ja')}\n"


def test_a_skip_is_no_finding_and_can_be_switched_off(gojun, save):
    save("a.md", MEGABYTE)
    result = gojun("check", "--language", "en")
    assert result.exit_code == 0 and "a.md:1: This sentence was not checked" in result.stderr
    save("a.md", f"<!-- gojun-disable-next-line -->\n{MEGABYTE}")
    assert gojun("check").stderr == ""


def test_an_editor_is_told_of_skips_once_while_they_last(client):
    start, long = len(client.received), "猫が" * 200 + "見た。"
    buffer = client.open("untitled:1", f"{FAULTY}\n\n{long}\n\n{MEGABYTE}。")
    for text in [f"{FAULTY}\n\n\n{long}", FAULTY, FAULTY + long]:
        assert len(buffer.published()) == 1
        buffer.change(text)
    assert buffer.underlined() == [PHRASE]
    assert client.sent("window/showMessage", start) == [
        {"type": 2, "message": f"gojun: untitled.txt:{line}: {TOO_LONG}"} for line in (3, 1)
    ]


@pytest.mark.parametrize("stray", [b"\xed\xa0\x80", b"\xff", "あ".encode()[:2]])
def test_a_stray_byte_in_utf_8_is_named_and_not_taken_for_shift_jis(gojun, save, stray):
    save("a.md", f"\ufeff{FAULTY}\n".encode() + stray), save("b.md", FAULTY.encode() + stray)
    result = gojun("check")
    places = [
        line.partition(": a byte that is not UTF-8")[0] for line in result.stderr.splitlines()
    ]
    assert (result.exit_code, places) == (2, ["error: a.md:2", "error: b.md:1"])


@pytest.mark.parametrize(("name", "command"), [("gojun.toml", "check"), ("a.jsonl", "order")])
def test_open_brackets_in_settings_or_trees_are_one_line(gojun, save, name, command):
    save(name, ("a = " if command == "check" else '{"a": ') + "[" * MANY)
    result = gojun(command, name)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
