"""Ruby and notes as Aozora Bunko and the web-novel sites write them."""

import re

from gojun.markup.builder import Builder
from gojun.markup.table import Action, Found, mark, pair, token, unit
from gojun.markup.tokens import Kind

_NOTE = r"(?:[^［］\n]|［[^［］\n]*+］){0,300}+"
_BASE = re.compile(
    r"(?:[㐀-鿿々〆〇ヶ\uf900-\ufaff\U00020000-\U0003ffff〓]+|[ァ-ー]+|[A-Za-zＡ-ｚ]+|.)$"
)


def _reading(out: Builder, found: Found) -> None:
    """With no ｜, the reading is that of the run of like characters before it."""
    base = _BASE.search("".join(each.text[-30:] for each in out.tokens[-3:]))
    out.annotate(len(base[0]) if base else 0, found.start, found.end)


def _ruby(out: Builder, found: Found) -> None:
    base = re.sub(f"［＃{_NOTE}］", "", out.text[slice(*found.body)]).replace("※", "〓")
    out.add(Kind.UNIT, found.start, found.end, base)


def _rare_character(out: Builder, found: Found) -> None:
    out.add(Kind.UNIT, found.start, found.end, "〓")


def _quoting_note(out: Builder, found: Found) -> None:
    out.annotate(found.body[1] - found.body[0], found.start, found.end)


RUBY: tuple[tuple[Action, str], ...] = (
    (pair, r"《《(?P<body>[^《》\n]++)》》"),
    (_ruby, r"[｜|](?P<body>[^｜|《》\n]{1,200}+)《[^《》\n]*+》"),
    (unit, r"[｜|](?P<body>[^｜|（(\s]{1,20}+)[（(][ぁ-ー]++[）)]"),
    (unit, r"\[\[rb: *(?P<body>[^>\[\n]{1,100}?) *>[^\[\]\n]*+\]\]"),
    (_reading, r"(?<=[\w］])《[ぁ-ー／″＼ 　]++》"),
    (_rare_character, f"※［＃{_NOTE}］"),
    (_quoting_note, f"［＃「(?P<body>[^［］\\n]{{1,200}}?)」[にはの]{_NOTE}］"),
    (token(Kind.OPEN), "［＃(?:[^［］\n]{0,8}傍[点線]|太字|斜体|割り注|縦中横)］"),
    (token(Kind.CLOSE), "［＃(?:[^［］\n]{0,8}傍[点線]|太字|斜体|割り注|縦中横)終わり］"),
    (mark, f"［＃{_NOTE}］"),
)
