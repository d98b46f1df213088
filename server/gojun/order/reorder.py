"""From a parsed sentence to a verified better one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from gojun.model import MAX_WORDS
from gojun.model.pairs import PairModel
from gojun.model.reading import Model, Reading
from gojun.order.graph import inversions
from gojun.order.guards import is_connective
from gojun.order.plan import Plan, Veto, best_orders, gated_orders, neighbours
from gojun.order.published import published_order
from gojun.order.rewrite import Rewrite, bare_seams, choose_commas, rewrite
from gojun.syntax.bunsetsu import Role
from gojun.syntax.morphemes import analyse
from gojun.syntax.tree import Tree

_ROUNDS = 3
"""Mending one fault can bring another to light, as in clauses nested three deep."""
_STILL_SURE, _STILL_LIKELY = 0.15, 0.4
"""By how much an arc's probability may fall: that of a phrase that nears its head, and others."""


class Reordering(NamedTuple):
    plan: Plan
    rewrite: Rewrite


def _no_veto(tree: Tree, a: int, b: int) -> bool:
    return False


@dataclass(frozen=True)
class Reorderer:
    model: Model
    threshold: float
    veto: Veto = _no_veto
    keep_together: tuple[str, ...] = ()

    def improve(self, sentence: str, reading: Reading) -> Reordering | None:
        """The sentence with every fault mended, so that it would not be flagged again."""
        plan = gated_orders(reading, self.threshold, self.veto)
        return plan and self._settle(sentence, reading, plan, _ROUNDS)

    def best(self, sentence: str, reading: Reading) -> Reordering | None:
        """The model's best order, ungated and unverified."""
        if isinstance(self.model, PairModel):
            order, _ = published_order(self.model, reading.tree)
            if not (pairs := inversions(order)):
                return None
            pair = max(pairs, key=lambda each: reading.swaps.get(each, -math.inf))
            return Reordering(Plan({}, pair, 0), rewrite(sentence, reading.tree, order, {}))
        plan = best_orders(reading, self.threshold)
        return plan and Reordering(plan, next(self._spellings(sentence, reading, plan)))

    def others(self, sentence: str, reading: Reading, plan: Plan | None) -> Iterator[Reordering]:
        """Good orders next to that of `plan`, or to the sentence's own."""
        for other in islice(neighbours(reading, plan.orders if plan else {}), 3):
            if reordering := self._settle(sentence, reading, other, 1):
                yield reordering

    def _spellings(self, sentence: str, reading: Reading, plan: Plan) -> Iterator[Rewrite]:
        """The new order with the model's commas, and then with one at every bare seam."""
        tree = reading.tree
        order = tree.linearise(plan.orders)
        commas = choose_commas(tree, plan.orders, self.model.commas(reading, order))
        yield (plain := rewrite(sentence, tree, order, commas))
        if (parted := rewrite(sentence, tree, order, commas | bare_seams(tree, order))) != plain:
            yield parted

    def _verify(
        self, sentence: str, reading: Reading, plan: Plan
    ) -> tuple[Rewrite, Reading] | None:
        """The new sentence and its reading, if that is the old one. More commas may make it so."""
        for result in self._spellings(sentence, reading, plan):
            morphemes = analyse(result.text)
            if len(morphemes.words) > MAX_WORDS or any(
                result.text.count(phrase) < sentence.count(phrase) for phrase in self.keep_together
            ):
                return None
            [second] = self.model.read([morphemes])
            if _reads_the_same(reading, plan, result, second):
                return result, second
        return None

    def _settle(
        self, sentence: str, reading: Reading, plan: Plan, rounds: int
    ) -> Reordering | None:
        if not (verified := self._verify(sentence, reading, plan)):
            return None
        result, second = verified
        if not (further := gated_orders(second, self.threshold, self.veto)):
            return Reordering(plan, result)
        rest = self._settle(result.text, second, further, rounds - 1) if rounds > 1 else None
        if rest is None or _without_commas(rest.rewrite.text) == _without_commas(sentence):
            return None
        return Reordering(plan, result.then(rest.rewrite))


def _without_commas(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _places(old: Tree, result: Rewrite, new: Tree) -> list[int | None]:
    """Where each bunsetsu is in the new tree. None if it has run into the one before it, unless
    that is an adverb, which makes no compound noun.
    """
    adverbs = {each.start for each in old.bunsetsu if each.role is Role.ADVERB}
    index: dict[int, int] = {}
    for i, bunsetsu in enumerate(new.bunsetsu):
        origins = result.origins[bunsetsu.start : bunsetsu.end]
        index |= dict.fromkeys(origins if origins[0] in adverbs else origins[:1], i)
    return [index.get(bunsetsu.start) for bunsetsu in old.bunsetsu]


def _reads_the_same(first: Reading, plan: Plan, result: Rewrite, second: Reading) -> bool:
    """Whether the new sentence parses to the same tree as far as the last head whose children
    moved, and as surely for what moved right.
    """
    tree = first.tree
    place = _places(tree, result, second.tree)
    pairs = [pair for order in plan.orders.values() for pair in inversions(order)]
    went_right, went_left = map(set, zip(*pairs, strict=True))
    for child, head in enumerate(tree.heads[: max(plan.orders)]):
        new_child, new_head = place[child], place[head]
        if new_child is None or new_head is None:
            if child in went_right | went_left:
                return False
            continue
        before, after = first.arcs[child, head], second.arcs[new_child, new_head]
        if is_connective(tree, child) or tree.bunsetsu[child].role is Role.TOPIC:
            # At the front, these hold for every later predicate as well.
            after = second.arcs[new_child, new_head:].sum()
        if after < before - (_STILL_SURE if child in went_right else _STILL_LIKELY):
            return False
    return True
