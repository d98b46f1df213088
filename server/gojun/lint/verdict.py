"""What is wrong with one sentence, apart from any document: the unit that is cached."""

import json
from enum import Enum
from typing import NamedTuple

from gojun.lint.finding import Span
from gojun.order.rewrite import Rewrite


class Verdict(NamedTuple):
    """Spans count from the start of the sentence."""

    rule: str
    confidence: float
    phrase: Span
    head: Span
    other: Span
    fix: Rewrite | None
    alternatives: tuple[Rewrite, ...]
    comma: Rewrite | None
    """The same order with a comma after the phrase."""
    leads: bool
    """Whether the fix takes the phrase from the front of the sentence."""


class Skip(Enum):
    """Why some text was not checked."""

    TOO_LONG = "too long"
    TOO_DEEP = "too deep"
    FAILED = "failed"


Outcome = Verdict | Skip | None
"""None is for a sentence that needs no fix."""


def pack(verdict: Verdict) -> bytes:
    """The verdict with none of its sentence's text: a new order is a list of offsets."""
    rewrites = [verdict.fix, verdict.comma, *verdict.alternatives]
    fields = [*verdict[:5], verdict.leads, [each and each.origins for each in rewrites]]
    return json.dumps(fields, separators=(",", ":")).encode()


def unpack(data: bytes, sentence: str) -> Verdict:
    rule, confidence, phrase, head, other, leads, orders = json.loads(data)
    fix, comma, *others = (origins and Rewrite.of(sentence, origins) for origins in orders)
    spans = tuple(phrase), tuple(head), tuple(other)
    return Verdict(rule, confidence, *spans, fix, tuple(others), comma, leads)
