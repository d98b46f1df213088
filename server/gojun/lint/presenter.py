"""A sentence's verdict as a finding in its document."""

from dataclasses import dataclass
from typing import NamedTuple

from gojun.lint.finding import Finding, Fix, Span
from gojun.lint.habits import Habits
from gojun.lint.rules import FAR_READING, RULES
from gojun.lint.settings import Language
from gojun.lint.verdict import Verdict
from gojun.markup import ATOM, Block
from gojun.order.rewrite import Rewrite

_LONGEST_QUOTE = 20


class Sentence(NamedTuple):
    """`start` and `end` are offsets in the block's prose."""

    block: Block
    start: int
    end: int
    previous: str
    text: str

    def in_source(self, span: Span | None = None) -> Span:
        start, end = span or (0, self.end - self.start)
        return self.block.source_span(self.start + start, self.start + end)


@dataclass(frozen=True)
class Presenter:
    source: str
    habits: Habits
    language: Language

    def shown(self, sentence: Sentence, part: range | str) -> str:
        """Part of the block's prose for people to read, with inline code as it is written."""
        if isinstance(part, str):
            return part
        block = sentence.block
        return "".join(
            " ".join(self.source[slice(*block.source_span(i, i + 1))].split())
            if block.text[i] == ATOM
            else block.text[i]
            for i in part
        )

    def _quote(self, sentence: Sentence, span: Span) -> str:
        text = self.shown(sentence, range(sentence.start + span[0], sentence.start + span[1]))
        return text if len(text) <= _LONGEST_QUOTE else f"{text[:7]}…{text[-10:]}"

    def fix(
        self, sentence: Sentence, rewrite: Rewrite, phrase: Span, title: str = "{sentence}"
    ) -> Fix | None:
        """None where the new order would cut across markup."""
        parts = self.habits.parts(sentence.text, rewrite, sentence.start)
        edit = sentence.block.rearrange(sentence.start, sentence.end, parts)
        if edit is None:
            return None
        start, end, suggestion = edit
        prose, moved = "", []
        for part in parts:
            if isinstance(part, range):
                for at in (sentence.start + phrase[0], sentence.start + phrase[1]):
                    inside = at in part if at == sentence.start + phrase[0] else at - 1 in part
                    if inside:
                        moved.append(len(prose + self.shown(sentence, range(part.start, at))))
            prose += self.shown(sentence, part)
        span = min(moved, default=0), max(moved, default=0)
        title = title.replace("{sentence}", prose)
        return Fix((start, end), self.source[start:end], suggestion, prose, span, title)

    def finding(self, sentence: Sentence, verdict: Verdict) -> Finding | None:
        words = {
            name: self._quote(sentence, span)
            for name, span in (
                ("phrase", verdict.phrase),
                ("head", verdict.head),
                ("other", verdict.other),
            )
        }
        fix = verdict.fix and self.fix(sentence, verdict.fix, verdict.phrase)
        title = "{sentence}"
        if verdict.fix is None:
            title = FAR_READING.say(self.language, head=words["head"], sentence=title)
        others = [
            self.fix(sentence, other, verdict.phrase, title) for other in verdict.alternatives
        ]
        if verdict.comma:
            title = RULES["comma-at-reversal"].say(self.language, **words)
            others.append(self.fix(sentence, verdict.comma, verdict.phrase, title))
        alternatives = tuple(filter(None, others))
        first = fix if verdict.fix else next(iter(alternatives), None)
        if first is None:
            return None
        return Finding(
            verdict.rule,
            RULES[verdict.rule].say(self.language, **words),
            *sentence.in_source(verdict.phrase),
            sentence.in_source(verdict.head),
            first.span,
            first.original,
            self.shown(sentence, range(sentence.start, sentence.end)),
            fix,
            alternatives,
            round(verdict.confidence, 3),
        )
