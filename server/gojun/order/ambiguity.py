"""Modifiers with two plausible heads, for which any reordering would pick the meaning."""

from dataclasses import replace
from typing import NamedTuple

from gojun.model.reading import Reading
from gojun.order import guards
from gojun.syntax.bunsetsu import Role
from gojun.syntax.tree import Tree, is_well_formed

_SECOND_READING = 0.1
"""The probability from which a second head is worth showing."""


class Ambiguity(NamedTuple):
    """`tree` hangs the phrase on the far head, and `order` moves it past the near one."""

    phrase: int
    near: int
    tree: Tree
    order: list[int]
    confidence: float


def doubtful_modifiers(reading: Reading, plausible: float) -> list[int]:
    """Adjectives and adverbs with no comma whose second-best head is at least so probable."""
    return [
        phrase
        for phrase, bunsetsu in enumerate(reading.tree.bunsetsu[:-2])
        if (reading.arcs[phrase] >= plausible).sum() > 1
        and bunsetsu.role in (Role.ADNOMINAL, Role.ADVERB)
        and not bunsetsu.has_comma
    ]


def find_ambiguity(reading: Reading) -> Ambiguity | None:
    """A short modifier that fits both a word inside the clause after it and that clause's head."""
    for phrase in doubtful_modifiers(reading, _SECOND_READING):
        arcs = reading.arcs[phrase]
        near, far = sorted(arcs.argsort()[-2:].tolist())
        heads = (*reading.tree.heads[:phrase], far, *reading.tree.heads[phrase + 1 :])
        if not is_well_formed(heads):
            continue
        tree = replace(reading.tree, heads=heads)
        siblings = tree.children[far]
        passed = [s for s in siblings if s > phrase and tree.firsts[s] <= near]
        if (
            passed
            and len(tree.span(phrase)) <= 2
            and len(tree.span(passed[-1])) > 1
            and tree.bunsetsu[passed[-1]].is_predicate
            and not any(guards.keeps_order(tree, phrase, other) for other in passed)
        ):
            at = siblings.index(phrase)
            order = [*siblings[:at], *passed, phrase, *siblings[at + 1 + len(passed) :]]
            if not guards.spoils(tree, far, order):
                confidence = 2 * float(min(arcs[near], arcs[far]))
                return Ambiguity(phrase, near, tree, tree.linearise({far: order}), confidence)
    return None
