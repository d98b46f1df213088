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
_COMMENT = re.compile(rf"\W*{SWITCH}\W*$")
_HEADING = re.compile("見出し(?:終わり)?］")

_STOP = re.compile(r"[。．｡！？!?][」』）)]*$|[ぁ-ん]\.$")
_ENDS_OPEN = "、，､,「『（("
_ENDS_CLOSED = "」』）)】…‥―♪☆★〜～"
_QUOTING = re.compile("と[い言思聞答]|って|など")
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
    if line[-1] in _ENDS_OPEN or _CANNOT_BEGIN.match(following):
        return True
    if line[-1] in _ENDS_CLOSED:
        return bool(_QUOTING.match(following))
    indent = len(below["indent"]) - len(above["indent"])
    ends_phrase = bool(_PARTICLE.search(line[-2:]))
    if above["bullet"]:
        return indent > 0 and (ends_phrase or len(line) >= _FULL_LINE)
    if indent > 0 or (is_first and indent < -2) or below["indent"] == "　":
        return False
    may_be_title = is_first and "。" not in line and "．" not in line
    if ends_phrase:
        is_title = 3 * len(line) < len(following) or _TITLE.search(line[-5:])
        return not (may_be_title and is_title)
    return _is_full(line, following, may_be_title)


def _is_full(line: str, following: str, may_be_title: bool) -> bool:
    """Whether a line that ends in mid-phrase is as long as those of a wrapped paragraph."""
    ratio = max(len(line) / len(following), _width(line) / _width(following))
    if not may_be_title:
        return ratio >= 0.8 and len(line) >= _FULL_LINE / 2
    if ratio < 0.9 or "　" in line:
        return False
    # Its length alone proves little: a title can be as long as the sentence under it.
    if ratio <= 1.05 and not _STOP.search(following[-4:]):
        return len(line) >= _FULL_LINE / 2
    return len(line) >= (_FULL_LINE if "、" in line or "，" in line else 2 * _FULL_LINE)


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
