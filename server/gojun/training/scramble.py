"""Badly ordered sentences made from good ones, by moving whole phrases among their siblings.

Most scrambles imitate a kind of fault that writers commit; the rest are plain shuffles.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import NamedTuple

from gojun.order.graph import inversions
from gojun.order.guards import is_connective
from gojun.order.rivals import reachable
from gojun.syntax.bunsetsu import Role
from gojun.syntax.tree import Tree
from gojun.training.corpora import Parsed

KINDS = {
    "marked": 16.0,
    "far argument": 7.0,
    "nested subject": 12.0,
    "far adverb": 6.0,
    "far modifier": 4.0,
    "late topic": 1.2,
    "late connective": 2.0,
    "late setting": 1.5,
    "argument order": 1.5,
    "split correlative": 8.0,
    "topic in clause": 0.7,
    "shuffle": 1.3,
}
"""How often each kind of fault is chosen, among those that a sentence allows."""

_OPENS_CLAUSE = {
    "もし",
    "もしも",
    "たとえ",
    "仮に",
    "いくら",
    "万一",
    "万が一",
    "せっかく",
    "いったん",
}
_FIRM = 0.75


class Fault(NamedTuple):
    """A new order for the children of `head`. A `guest` is a topic that joins them."""

    kind: str
    head: int
    order: list[int]
    guest: int | None = None


class Scramble(NamedTuple):
    """The tree to read the result by, its bunsetsu in their new order, and their new texts."""

    tree: Tree
    order: list[int]
    texts: list[str]


class Scrambler:
    """The scrambles of one sentence."""

    def __init__(self, tree: Tree, parsed: Parsed, random: Random) -> None:
        self._tree, self._parsed, self._random = tree, parsed, random

    @property
    def interest(self) -> float:
        """The weights of the kinds of fault that the sentence allows, added up."""
        return sum(KINDS[kind] for kind in {fault.kind for fault in self._faults})

    def scramble(self, count: int, only: str | None = None) -> Scramble:
        """Up to `count` faults, of any kind or `only` one.

        With none, commas are disturbed as if there had been one. Otherwise the model would learn
        to find odd commas, and not odd order.
        """
        tree = self._tree
        faults = self._choose(max(count, 1), only)
        orders = {fault.head: fault.order for fault in faults if count}
        for fault in faults:
            if count and fault.guest is not None:
                heads = list(tree.heads)
                heads[fault.guest] = fault.head
                tree = replace(tree, heads=tuple(heads))
        order = tree.linearise(orders)
        disturbed = {fault.head for fault in faults if count or self._random.random() < 0.5}
        return Scramble(tree, order, self._punctuate(tree, order, disturbed))

    def _choose(self, count: int, only: str | None) -> list[Fault]:
        faults = [f for f in self._faults if only in (None, f.kind)]
        chosen: list[Fault] = []
        while faults and len(chosen) < count:
            by_kind = defaultdict(list)
            for fault in faults:
                by_kind[fault.kind].append(fault)
            [kind] = self._random.choices(list(by_kind), [KINDS[kind] for kind in by_kind])
            chosen.append(self._random.choice(by_kind[kind]))
            if chosen[-1].guest is not None:
                break
            faults = [f for f in faults if f.head != chosen[-1].head and f.guest is None]
        return chosen

    @cached_property
    def _faults(self) -> list[Fault]:
        return [*self._find_faults(), *self.marked()]

    def _find_faults(self) -> Iterator[Fault]:
        for head, siblings in enumerate(self._tree.children):
            for j, late in enumerate(siblings):
                for i, early in enumerate(siblings[:j]):
                    before, between, after = siblings[:i], siblings[i + 1 : j], siblings[j + 1 :]
                    if all(self._may_swap(other, late) for other in (early, *between)):
                        order = [*before, late, early, *between, *after]
                        for kind in self._fronting_kinds(late, [early, *between]):
                            yield Fault(kind, head, order)
                    if all(self._may_swap(early, other) for other in (*between, late)):
                        order = [*before, *between, late, early, *after]
                        for kind in self._delaying_kinds(early):
                            yield Fault(kind, head, order)
                if j:
                    yield from self._topic_in_clause(siblings[j - 1], late)
            if len(siblings) > 2:
                order = self._random.sample(siblings, len(siblings))
                swapped = inversions(order)
                if swapped and all(self._may_swap(a, b) for a, b in swapped):
                    yield from [Fault("shuffle", head, order)] * len(siblings)

    def marked(self) -> Iterator[Fault]:
        """The slip that came with the sentence, if the tree has it as a move among siblings."""
        if not self._parsed.slip:
            return
        tree = self._tree
        start, end, to = self._parsed.slip
        for mover, head in enumerate(tree.heads[:-1]):
            last = tree.bunsetsu[mover]
            if tree.phrase(mover)[0].start == start and end in (
                last.end,
                last.end - last.has_comma,
            ):
                others = [sibling for sibling in tree.children[head] if sibling != mover]
                places = [tree.phrase(other)[0].start for other in others]
                places.append(tree.bunsetsu[head].start)
                if to in places:
                    at = places.index(to)
                    order = [*others[:at], mover, *others[at:]]
                    if order != tree.children[head]:
                        yield Fault("marked", head, order)

    def _fronting_kinds(self, mover: int, jumped: list[int]) -> Iterator[str]:
        tree = self._tree
        bunsetsu = tree.bunsetsu[mover]
        passed = tree.bunsetsu[tree.firsts[jumped[0]] : jumped[-1] + 1]
        longer = len(passed) > len(tree.span(mover))
        if not any(tree.conjunct[phrase] for phrase in jumped):
            yield "shuffle"
        if bunsetsu.role is Role.ARGUMENT:
            if longer and any(b.is_predicate for b in passed):
                yield "far argument"
            if longer and bunsetsu.ending == "が" and any(b.ending == "が" for b in passed):
                yield "nested subject"
            if any(tree.bunsetsu[phrase].ending in ("が", "は") for phrase in jumped):
                yield "argument order"
        elif longer and bunsetsu.role is Role.ADVERB:
            yield "far adverb"
        elif longer and bunsetsu.role is Role.ADNOMINAL:
            yield "far modifier"

    def _delaying_kinds(self, mover: int) -> Iterator[str]:
        bunsetsu = self._tree.bunsetsu[mover]
        yield "shuffle"
        if is_connective(self._tree, mover):
            yield "late connective"
        elif bunsetsu.is_setting:
            yield "late setting"
        elif bunsetsu.role is Role.TOPIC:
            yield "late topic"

    def _topic_in_clause(self, topic: int, following: int) -> Iterator[Fault]:
        """A topic slips in after a phrase of the clause that follows it.

        Its true arc would then cross that phrase's, so it is read as a child of the clause.
        """
        tree = self._tree
        if tree.bunsetsu[topic].role is not Role.TOPIC:
            return
        for clause in reachable(tree, following):
            if tree.bunsetsu[clause].role is not Role.CLAUSE:
                continue
            children = tree.children[clause]
            for i, lead in enumerate(children):
                bunsetsu = tree.bunsetsu[lead]
                may_lead = bunsetsu.ending == "を" if i else bunsetsu.role is not Role.TOPIC
                if may_lead and all(self._may_swap(o, lead) for o in (topic, *children[:i])):
                    opens = bunsetsu.spelling in _OPENS_CLAUSE
                    kind = "split correlative" if opens else "topic in clause"
                    order = [lead, topic, *children[:i], *children[i + 1 :]]
                    yield Fault(kind, clause, order, topic)

    def _may_swap(self, a: int, b: int) -> bool:
        """Whether b may come before a without making a good sentence that means something else."""
        tree = self._tree
        early, late = tree.bunsetsu[a], tree.bunsetsu[b]
        if tree.conjunct[b] or not (self._movable[a] and self._movable[b]):
            return False
        if tree.conjunct[a]:
            return early.role is Role.CLAUSE and late.ending == "を" and bool(tree.children[a])
        return (early.role is Role.ADNOMINAL) == (late.role is Role.ADNOMINAL)

    @cached_property
    def _movable(self) -> list[bool]:
        """Phrases with balanced brackets whose head and extent the tree is sure of."""
        tree, parsed = self._tree, self._parsed
        doubts = [(i, p, parsed.rivals[i]) for i, p in enumerate(parsed.sure) if p < 0.99]
        movable = []
        for phrase in range(len(tree)):
            span = tree.span(phrase)
            firmness = 1.0
            for child, sure, rival in doubts:
                if child == phrase or (child in span) != (rival in span):
                    firmness *= sure
            movable.append(firmness >= _FIRM and tree.is_balanced(phrase))
        return movable

    def _punctuate(self, tree: Tree, order: list[int], disturbed: set[int]) -> list[str]:
        chance = self._random.random
        strip_all = chance() < 0.2
        place = {bunsetsu: i for i, bunsetsu in enumerate(order)}
        texts = []
        for i in order:
            bunsetsu, head = tree.bunsetsu[i], tree.heads[i]
            comma = bunsetsu.has_comma
            if head < 0 or (tree.conjunct[i] and bunsetsu.role is not Role.CLAUSE):
                pass  # the comma of a list is grammar, not habit
            elif strip_all:
                comma = False
            elif head in disturbed:
                distance = place[head] - place[i]
                if comma:
                    comma = chance() < (0.75 if distance > 1 else 0.2)
                else:
                    comma = distance > 3 and chance() < 0.15
            texts.append(bunsetsu.bare + "、" * comma)
        return texts
