"""An open document, and the underlines that follow its text from one check to the next."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pygls.uris import to_fs_path, urlparse

from gojun import markup
from gojun.lint.finding import Finding, Span
from gojun.lint.settings import Language
from gojun.lsp.draft import Draft
from gojun.lsp.text import Change, Text

_LANGUAGES = {
    ".md": ("markdown", "gfm", "quarto", "rmd"),
    ".mdx": ("mdx", "markdown.mdx"),
    ".tex": ("latex", "tex", "plaintex"),
    ".rst": ("restructuredtext", "rst"),
    ".html": ("html", "mhtml"),
    ".adoc": ("asciidoc", "adoc"),
    ".re": ("review",),
    ".typ": ("typst",),
}
"""What editors call each format."""


class Mark(NamedTuple):
    """An underline. Its finding may be for an older text, so never take a fix from it."""

    finding: Finding
    shift: int = 0
    """How far the sentence has moved since."""

    def moved(self, span: Span) -> Span:
        return span[0] + self.shift, span[1] + self.shift

    @property
    def sentence(self) -> Span:
        return self.moved(self.finding.sentence)


class Document:
    def __init__(self, text: Text, language_id: str) -> None:
        self.text = text
        self.marks: list[Mark] = []
        self.path = path_of(text.uri)
        self.filename = _filename(text.uri, language_id)
        """Picks the format."""
        self.language: Language = "ja"
        """Of the messages, as of the last check."""
        self._draft = Draft()

    def edit(self, text: Text) -> None:
        """Take the new text, and keep the marks of the sentences that it leaves as they were."""
        change = Change.between(self.text.source, text.source)
        if change.start < max(change.old_end, change.new_end):
            self.marks = list(_follow(self.marks, change, text.source))
            self._draft = self._draft.after(change, text.source)
        self.text = text

    def mark(self, findings: Sequence[Finding], *, complete: bool, typing: bool) -> None:
        """Mark the current text's findings. Old marks stay where the check has not yet come."""
        draft = self._draft if typing else Draft()
        reached = findings[-1].sentence[1] if findings else 0
        kept = [
            mark
            for mark in self.marks
            if draft.runs_into(mark.sentence) or (not complete and mark.sentence[0] >= reached)
        ]
        fresh = [Mark(finding) for finding in findings if not draft.includes(finding)]
        by_start = {mark.sentence[0]: mark for mark in kept + fresh}
        self.marks = [by_start[start] for start in sorted(by_start)]

    def marks_at(self, span: Span) -> list[Mark]:
        return marks_at(self.marks, span)


def marks_at(marks: Sequence[Mark], span: Span) -> list[Mark]:
    """The marks of the sentences under a selection, or at a cursor, which may stand just after."""
    start, end = span[0], max(span[1], span[0] + 1)
    under = [mark for mark in marks if mark.sentence[0] < end and start < mark.sentence[1]]
    return under or [mark for mark in marks if mark.sentence[1] == start]


def path_of(uri: str) -> Path | None:
    """None for a buffer that is not a file."""
    return Path(path) if (path := to_fs_path(uri)) else None


def _filename(uri: str, language_id: str) -> str:
    path = PurePosixPath(urlparse(uri)[2])
    if path.suffix.lower() in markup.EXTENSIONS:
        return path.name
    suffixes = (suffix for suffix, names in _LANGUAGES.items() if language_id in names)
    return "untitled" + next(suffixes, ".txt")


def _follow(marks: Sequence[Mark], change: Change, source: str) -> Iterator[Mark]:
    taken = 0
    for mark in marks:
        start, end = mark.sentence
        if end <= change.start:
            new_start = start
        elif start >= change.old_end:
            new_start = start + change.growth
        else:  # Edits in several places arrive as one change, with untouched sentences inside.
            window = max(taken, min(start, change.start)), change.new_end + end - start - 1
            new_start = source.find(mark.finding.original, *window)
        if new_start >= taken:
            taken = new_start + end - start
            yield Mark(mark.finding, mark.shift + new_start - start)
