"""Typst."""

import re

from gojun.markup.builder import Builder, Format
from gojun.markup.table import (
    BLANK_LINE,
    URL,
    Action,
    Found,
    Table,
    atom,
    balanced,
    block,
    citation,
    comment,
    line_comment,
    mark,
    note,
    pair,
    pin,
    skip,
    unit,
)

_RAW = r"````[\s\S]*?````|```[\s\S]*?```|`[^`]*+`"
_MATH = r"\$(?:[^$\\\n]|\\.|\n(?![ \t]*\n))*+\$"
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENT = r"(?<!:)//.*|/\*[\s\S]*?(?:\*/|\Z)"
_CONTENT = balanced(r"\[", r"\]", rf"[^\[\]\\`$]++|\\[\s\S]|{_RAW}|{_MATH}|[`$]", 5)
_IN_CODE = rf"{_STRING}|{_COMMENT}|{_RAW}|{_MATH}|\[{_CONTENT}\]"
_CODE = balanced("[({]", "[)}]", rf'[^(){{}}\["/`$]++|{_IN_CODE}|/', 5)
_GROUP = rf"[({{]{_CODE}[)}}]"
_NAME = r"[^\W\d][\w-]*+(?:\.[^\W\d][\w-]*+)*+"
_CALLED = rf"(?:(?=\()|(?<=#)){_GROUP}"
_KEYWORDS = "let|set|show|import|include|if|for|while|context"
_IN_WORD = "(?<=[A-Za-z0-9].)[A-Za-z0-9]"
_EMPHASIS = rf"(?>{_RAW}|{_MATH}|{URL}|\\.|[^\n]|\n(?![ \t]*\n)){{1,1000}}?"

_ARGUMENTS = re.compile(
    rf"{_STRING}|{_COMMENT}|{_RAW}|{_MATH}|(?:title|heading)\w*+(?::\s*|\([^()]*+\))?\[{_CONTENT}\]"
    rf"|\[(?P<body>{_CONTENT})\]"
)
_ENDS_LINE = re.compile(r"[ \t]*+(?:<[\w:.-]++>)?[ \t]*+(?://.*)?$", re.MULTILINE)
_CALLEE = re.compile(_NAME)
_BLOCKS = frozenset("figure table grid image block align linebreak parbreak pagebreak v".split())
_ROLES: dict[str, Action] = {
    **dict.fromkeys("emph strong link text underline overline strike highlight box".split(), pair),
    **dict.fromkeys("super sub h index".split(), mark),
    "footnote": note,
    "cite": citation,
    "heading": skip,
    "title": skip,
}


def _call(out: Builder, found: Found) -> None:
    """A noun in a sentence, or a block on its own lines. Its content arguments are prose."""
    name = match[0] if (match := _CALLEE.match(out.text, found.start + 1)) else ""
    role = _ROLES.get(name)
    if role in (pair, note) and found.body[0] < 0:
        role = mark if role is note else None
    if role:
        return role(out, found)
    if name in _BLOCKS or (out.is_between_sentences and _ENDS_LINE.match(out.text, found.end)):
        out.end_block()
    else:
        out.atom(found.start, found.end)
    with out.aside():
        for match in _ARGUMENTS.finditer(out.text, found.start, found.end):
            if match["body"]:
                block(out, found._replace(body=match.span("body")))
            elif match[0].startswith("/"):
                out.comments.append(match.span())


_MARKUP = Table(
    (skip, BLANK_LINE),
    (atom, URL),
    (line_comment, "//.*"),
    (comment, r"/\*[\s\S]*?(?:\*/|\Z)"),
    (skip, r"^[ \t]*=+ .*|(?<=\[)=+ .*|\\(?=\s)|^[ \t]*/ [^:\n]*+:"),
    (
        block,  # a list item, which goes on in lines that are indented further
        r"^(?P<indent>[ \t]*+)(?:[-+]|\d+\.) "
        rf"(?P<body>(?:[^\n`$#]++|{_RAW}|{_MATH}"
        rf"|#(?:{_NAME})?(?:{_CALLED}|\[{_CONTENT}\])*+|.|\n(?P=indent)[ \t])*+)",
    ),
    (skip, r"(?P<fence>`{3,}+)[^`\n]*+\n[\s\S]*?(?:(?P=fence)|\Z)|\$\s(?:[^$\\]|\\[\s\S])*+\$"),
    (atom, rf"{_RAW}|{_MATH}|\\u\{{\w+\}}"),
    (unit, r"\\(?P<body>.)"),
    (skip, rf"#(?:{_KEYWORDS})\b(?:[^\n;\"({{\[/]++|{_IN_CODE}|{_GROUP}|/)*+;?"),
    (mark, r"<[\w:.-]++>"),
    (citation, r"@[\w-](?:[\w:.-]*[\w-])?(?:\[[^\[\]]*+\])?"),
    (_call, rf"#(?:{_NAME}|{_STRING}|(?=[(\[{{]))(?:{_CALLED}|\[(?P<body>{_CONTENT})\])*+;?"),
    (pair, rf"(?P<style>[*_])(?!{_IN_WORD})(?P<body>{_EMPHASIS})(?P=style)(?!{_IN_WORD})"),
    (pin, r"[#$`\[\]{}]|(?<![A-Za-z0-9])[*_]|[*_](?![A-Za-z0-9])"),
)


def _shape(source: str) -> object:
    """A bracket or a field straight after a call would become part of it."""
    return len(re.findall(r"[\])][(\[]", source))


FORMAT = Format(_MARKUP.read, shape=_shape)
