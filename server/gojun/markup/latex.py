"""LaTeX, by pylatexenc.

It is given a paragraph at a time, so that an unclosed brace or $ harms no other, with each run of
prose or verbatim text cut down to one character.
"""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from pylatexenc.latexwalker import LatexGroupNode, LatexMacroNode, LatexMathNode, LatexWalker
from pylatexenc.macrospec import LatexContextDb

from gojun.markup.builder import Builder, Format
from gojun.markup.table import BLANK_LINE, URL, Table, atom, balanced, line_comment, pin, skip, unit
from gojun.markup.tokens import KANA, Kind

_GROUP = r"\{" + balanced(r"\{", r"\}", r"[^{}\\]++|\\[\s\S]") + r"\}"
_OPTION = r"\[[^\[\]\n]{0,300}+\]"
_VERBATIM = (
    rf"\\(?:url|path|nolinkurl|lstinline)(?:{_OPTION})?\{{[^{{}}\n]*+\}}"
    rf"|\\(?:verb\*?|lstinline(?:{_OPTION})?|mintinline\{{\w++\}})"
    r"(?P<fence>[^\sA-Za-z{]).{0,500}?(?P=fence)|\|[!-{][ -{}~]{0,200}+\|"
)
_NO_PROSE = (
    r"[Vv]erbatim\w*|[BL]Verbatim|lstlisting|minted|alltt|comment|filecontents|\w*code|\w*picture"
    r"|equation|align\w*|flalign|gather|multline|eqnarray|(?:display)?math|dmath|algorithmic"
    r"|thebibliography|tikzcd"
)
_BETWEEN_PARAGRAPHS = re.compile(
    rf"(?P<boundary>{BLANK_LINE}|\\end\{{document\}}[\s\S]*+|\\end\{{[\w*]++\}}"
    rf"|\\begin\{{(?P<name>(?:{_NO_PROSE})\*?)\}}[\s\S]*?(?:\\end\{{(?P=name)\}}|\Z)"
    rf"|\\begin\{{[\w*]++\}}(?:{_OPTION}|(?!\{{[^{{}}]*[。．]){_GROUP})*+"
    r"|\\\[[\s\S]{0,5000}?\\\]|\$\$[^$]*+\$\$|\\iffalse\b[\s\S]*?(?:\\fi\b|\Z)"
    r"|\\(?:[gex]?def *\\[^\s{\\]++[^{\n]{0,200}+"
    r"|(?:re)?new(?:command|environment)\*?(?:\\\w++)?)"
    rf"(?:\s*+(?:{_OPTION}|{_GROUP}))++)"
    rf"|{_VERBATIM}|(?P<comment>%.*)|\\.|\$[^$\n]++\$"
)
_MACRO = re.compile(rf"\\([A-Za-z@]++|.)\*?(?:{_OPTION})*+", re.DOTALL)
_SYMBOL = re.compile(
    rf"(?P<inert>{_VERBATIM}|{URL}|%.*|\\[%&#$_{{}}]|[^\\{{}}$%|h]++|[|h])"
    rf"|(?P<macro>{_MACRO.pattern})|."
)
_SPACE = re.compile(r"[ \t]*+(?:\n[ \t]*+)?")
_TEXT = Table(
    (atom, f"{_VERBATIM}|{URL}"),
    (line_comment, "%.*"),
    (unit, r"\\(?P<body>[%&#$_{}])"),
    (lambda out, found: out.add(Kind.UNIT, found.start, found.end, " "), "~"),
    (skip, "&"),
    (pin, r"[{}$\\]"),
)

_ROLES = {
    name: role
    for role, names in {
        "skip": "\\ part chapter section subsection subsubsection paragraph subparagraph title"
        " subtitle author date frametitle item par newline linebreak newpage clearpage noindent"
        " indent smallskip medskip bigskip maketitle"
        " vspace hline cline toprule midrule bottomrule centering includegraphics input include"
        " usepackage documentclass setlength addtolength setcounter bibitem bibliography",
        "block": "caption subcaption multicolumn multirow parbox",
        "note": "footnote footnotetext endnote marginpar thanks todo",
        "pair": "emph textbf textit textsl textsf textrm textgt textmc textsc underline uline"
        " kenten bou mbox href hyperref textcolor colorbox alert text",
        "ruby": "ruby jruby",
        "mark": "label index footnotemark hspace nolinebreak protect textsuperscript , ; ! - / .",
        "citation": "cite citep citet autocite parencite textcite footcite supercite",
        "style": "bf it em sl sf rm sc gt mc bfseries itshape gtfamily mcfamily sffamily color tiny"
        " scriptsize footnotesize small normalsize large Large LARGE huge Huge",
    }.items()
    for name in names.split()
}


@lru_cache(maxsize=4096)
def _nodes(symbols: str) -> Sequence[Any]:
    """With no macro known to the parser, the arguments of each are the groups that follow it."""
    walker = LatexWalker(symbols, latex_context=LatexContextDb(), tolerant_parsing=True)
    try:
        return list(walker.get_latex_nodes()[0])
    except RecursionError:
        return []


class _Paragraph:
    def __init__(self, out: Builder, start: int, end: int) -> None:
        self._out, self._at = out, start
        symbols: list[str] = []
        self._offsets: list[int] = []
        for match in _SYMBOL.finditer(out.text, start, end):
            symbol = "." if match["inert"] else r"\m" if match["macro"] else match[0]
            symbols.append(match[0] if match[0] in (r"\(", r"\)") else symbol)
            self._offsets += [match.start()] * len(symbols[-1])
        self._offsets.append(end)
        self._walk(_nodes("".join(symbols)), end)

    def _span(self, node: Any) -> tuple[int, int]:
        return self._offsets[node.pos], self._offsets[node.pos + node.len]

    def _text(self, end: int) -> None:
        if self._at < end:
            _TEXT.read(self._out, self._at, end)
            self._at = end

    def _walk(self, nodes: Sequence[Any], stop: int) -> None:
        for i, node in enumerate(nodes):
            start, end = self._span(node)
            if start < self._at:
                continue
            self._text(start)
            if isinstance(node, LatexMacroNode):
                after = (j for j in range(i + 1, len(nodes)) if not self._is_group(nodes[j]))
                self._macro(start, end, nodes[i + 1 : next(after, len(nodes))], stop)
            elif self._is_group(node):
                self._pair(start, node)
            elif isinstance(node, LatexMathNode) and self._is_closed(node):
                self._out.atom(start, end)
                self._at = end
        self._text(stop)

    def _is_closed(self, node: Any) -> bool:
        last = node.nodelist[-1] if node.nodelist else None
        return bool(last.pos + last.len < node.pos + node.len if last else node.len > 1)

    def _is_group(self, node: Any) -> bool:
        return isinstance(node, LatexGroupNode) and self._is_closed(node)

    def _inside(self, group: Any) -> None:
        start, end = self._span(group)
        self._at = start + 1
        self._out.nest(partial(self._walk, group.nodelist, end - 1), start + 1, end - 1)
        self._at = end

    def _pair(self, start: int, group: Any) -> None:
        opens, end = self._span(group)
        if self._out.text.startswith(("\\tt", "}"), opens + 1):
            self._out.atom(start, end)
            self._at = end
        else:
            self._out.add(Kind.OPEN, start, opens + 1)
            self._inside(group)
            self._out.add(Kind.CLOSE, end - 1, end)

    def _macro(self, start: int, end: int, arguments: Sequence[Any], stop: int) -> None:
        out = self._out
        name = match[1] if (match := _MACRO.match(out.text, start, end)) else ""
        role = _ROLES.get(name)
        if (
            arguments
            and (role != "style" or name == "color")
            and name not in ("item", "noindent", "indent", "par")
        ):
            end = self._span(arguments[-1])[1]
        else:
            arguments = []
            # The space that ends a name must stay with it, or the name would run into a word.
            if name.isalpha() and (space := _SPACE.match(out.text, end, stop)):
                end = space.end()
        self._at = end
        if role == "pair" and arguments:
            self._pair(start, arguments[-1])
        elif role == "ruby" and arguments:
            first = len(out.tokens)
            self._pair(start, arguments[0])
            out.fuse(first, end)
        elif role in ("mark", "note") or (role == "style" and out.text[start - 1] == "{"):
            out.mark(start, end)
        elif role == "style":
            out.add(Kind.PIN, start, end)
        elif role == "citation":
            out.citation(start, end)
        elif name.isspace():
            out.add(Kind.UNIT, start, end, " ")
        elif role in ("skip", "block") or (
            out.is_between_sentences and "\n" in out.text[end - 1 : end + 1]
        ):
            out.end_block()
        else:
            out.atom(start, end)
        if arguments and (
            role in ("note", "block") or (not role and self._has_sentence(arguments))
        ):
            with out.aside():
                self._inside(arguments[-1])
        self._at = end

    def _has_sentence(self, arguments: Sequence[Any]) -> bool:
        """An unknown macro's last argument is prose if it ends as a sentence does."""
        return self._out.text[slice(*self._span(arguments[-1]))].rstrip("} \n")[-1:] in ("。", "．")


def _parse(out: Builder) -> None:
    body = re.search(r"^[ \t]*\\begin\{document\}", out.text, re.MULTILINE)
    start = body.end() if body else 0
    spans = []
    for match in _BETWEEN_PARAGRAPHS.finditer(out.text):
        if match["comment"]:
            out.comments.append(match.span())
        elif match["boundary"] and match.start() >= start:
            spans.append((start, match.start()))
            start = match.end()
    for span in [*spans, (start, len(out.text))]:
        if KANA.search(out.text, *span):
            _Paragraph(out, *span)
            out.end_block()


def _shape(source: str) -> object:
    """To pTeX and LuaTeX, Japanese straight after a macro's name is more of that name."""
    return len(re.findall(r"\\[A-Za-z]++\w", source))


FORMAT = Format(_parse, shape=_shape)
