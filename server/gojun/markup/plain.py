"""Plain text, with a paragraph on each line or wrapped by hand."""

import re

from gojun.markup.builder import Builder, Format
from gojun.markup.document import SWITCH
from gojun.markup.ruby import RUBY
from gojun.markup.table import URL, Table, atom

_INLINE = Table(*RUBY, (atom, URL))
_MARKUP = re.compile(r"[《｜|［]|://|\[\[")
_LINE = re.compile(
    r"^(?P<indent>[ \t　>]*+)"
    r"(?P<bullet>(?:[・●○■□◆◇※①-⑳]|[-*+#]++ |\d{1,3}[.．)）](?!\d)|[(（]\d{1,3}[)）])[ \t　]*+)?"
    r"(?P<body>[^\n]*+)",
    re.MULTILINE,
)
_COMMENT = re.compile(rf"\W*{SWITCH}")
_HEADING = re.compile("見出し(?:終わり)?］")

_STOP = re.compile(r"[。．｡！？!?][」』）)]*$|[ぁ-ん]\.$")
_ENDS_OPEN = re.compile("[、，､,「『（(]$")
_CANNOT_BEGIN = re.compile(
    "[、，､,。．」』）)ーをんっゃゅょッャュョァィゥェォンるれ]"
    "|[がのにはでとへも][、，]|[がのにはでとへも][一-鿿ァ-ヺ]|ま[すせ]|まし[たて]|です[。．]|して|する[^と]|され[たてるま]"
)
_PARTICLE = re.compile("(?:[をにがはのてでともばし]|から|まで|より|ため|たら|なら)$")
_TITLE = re.compile(
    "(?:はじめに|[お終]わりに|初めに|最後に|さいごに|について|とは|にあたって|こと|もの)$"
)
_FULL_LINE = 15
"""Characters in the narrowest column that text is wrapped to."""


def _is_wrapped(above: re.Match[str], below: re.Match[str], is_first: bool) -> bool:
    """Whether a line with no full stop at its end goes on below, or is a title or the like."""
    line, following = above["body"].rstrip(), below["body"].rstrip()
    if _ENDS_OPEN.search(line[-1]) or _CANNOT_BEGIN.match(following):
        return True
    indent = len(below["indent"]) - len(above["indent"])
    if above["bullet"] and indent > 0:
        return len(line) >= _FULL_LINE or bool(_PARTICLE.search(line[-2:]))
    if above["bullet"] or indent > 0 or (is_first and indent < -2) or below["indent"] == "　":
        return False
    if "。" in line or "．" in line:
        return True
    if _PARTICLE.search(line[-2:]):
        return not is_first or (3 * len(line) >= len(following) and not _TITLE.search(line[-5:]))
    return _is_full(above, below, is_first)


def _is_full(above: re.Match[str], below: re.Match[str], is_first: bool) -> bool:
    """Whether a line that ends in mid-phrase is as long as those of a wrapped paragraph."""
    width, following = _width(above["body"]), _width(below["body"])
    if width < 0.8 * following or (is_first and "　" in above["body"]):
        return False
    if not is_first:
        return width >= _FULL_LINE / 2
    # Alone, its length proves little: a title can be as long as the sentence under it.
    is_even = abs(width - following) <= 1 and not _STOP.search(below["body"][-4:])
    is_prose = "、" in above["body"] or "，" in above["body"]
    return width >= (_FULL_LINE / 2 if is_even else _FULL_LINE if is_prose else 2 * _FULL_LINE)


def _width(line: str) -> float:
    return len(line) - len(line.encode("ascii", "ignore")) / 2


def _parse(out: Builder) -> None:
    above, is_first, brackets = None, True, 0
    for line in _LINE.finditer(out.text):
        body = line["body"].rstrip()
        start = line.start("body")
        if "gojun-" in body and _COMMENT.match(body):
            out.comments.append(line.span())
            body = ""
        if not body or ("［" in body and _HEADING.search(body)):
            out.end_block()
            above = None
            continue
        if not above or line["bullet"] or above["indent"].count(">") != line["indent"].count(">"):
            goes_on = False
        elif _STOP.search(above["body"].rstrip()[-4:]):
            goes_on = brackets > 0 and body[0] not in "「『"
        else:
            goes_on = _is_wrapped(above, line, is_first)
        if above and goes_on:
            out.wrap(above.start("body") + len(above["body"].rstrip()), start)
        else:
            out.end_block()
            brackets = 0
        if _MARKUP.search(body):
            _INLINE.read(out, start, start + len(body))
        else:
            out.prose(start, start + len(body))
        brackets += sum(map(body.count, "「『（")) - sum(map(body.count, "」』）"))
        above, is_first = line, not goes_on


FORMAT = Format(_parse)
