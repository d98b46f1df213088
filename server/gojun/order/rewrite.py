"""A new order as text, with its commas repaired and each character's origin remembered."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, Self

from gojun.syntax.bunsetsu import Role
from gojun.syntax.tree import Tree, is_well_formed

NEW = -1
"""The origin of a comma that a fix adds."""

_ADD_COMMA, _KEEP_COMMA = 0.3, 0.15


class Rewrite(NamedTuple):
    """A sentence made from another: `origins[i]` is where `text[i]` stood in that one."""

    text: str
    origins: tuple[int, ...]

    @classmethod
    def of(cls, sentence: str, origins: Sequence[int]) -> Self:
        return cls("".join("、" if at == NEW else sentence[at] for at in origins), tuple(origins))

    def carry(self, tree: Tree) -> Tree | None:
        """The old sentence's tree over the new text. None if a later round read it otherwise."""
        place = {origin: at for at, origin in enumerate(self.origins)}
        starts = [place.get(bunsetsu.start, 0) for bunsetsu in tree.bunsetsu]
        order = sorted(range(len(tree)), key=starts.__getitem__)
        spans = pairwise([*sorted(starts), len(self.text)])
        bunsetsu = tuple(
            replace(tree.bunsetsu[i], start=start, text=self.text[start:end])
            for i, (start, end) in zip(order, spans, strict=True)
        )
        carried = Tree.reordered(bunsetsu, tree.heads, tree.conjunct, order)
        return carried if is_well_formed(carried.heads) else None

    def then(self, later: Self) -> "Rewrite":
        return Rewrite(later.text, tuple(o if o == NEW else self.origins[o] for o in later.origins))


def choose_commas(
    tree: Tree, orders: Mapping[int, Sequence[int]], probabilities: Sequence[float]
) -> dict[int, bool]:
    """Whether a comma follows each reordered sibling. Those of a list stay as they are."""
    commas = {}
    for order in orders.values():
        for phrase in order:
            bunsetsu = tree.bunsetsu[phrase]
            is_item = tree.conjunct[phrase] and bunsetsu.role is not Role.CLAUSE
            if not (is_item and (bunsetsu.has_comma or not tree.children[phrase])):
                needed = _KEEP_COMMA if bunsetsu.has_comma else _ADD_COMMA
                commas[phrase] = probabilities[phrase] > needed
    return commas


def bare_seams(tree: Tree, order: Sequence[int]) -> dict[int, bool]:
    """Commas for the phrases that end with no particle, and could run into a new neighbour."""
    return {
        phrase: True
        for phrase, following in pairwise(order)
        if following not in (phrase + 1, tree.heads[phrase])
        and tree.bunsetsu[phrase].role is not Role.ADNOMINAL
        and not tree.bunsetsu[phrase].ending
    }


def rewrite(sentence: str, tree: Tree, order: Sequence[int], commas: Mapping[int, bool]) -> Rewrite:
    """The sentence with its bunsetsu in `order`. Spaces at the seams that change are dropped."""
    origins = list(range(tree.bunsetsu[0].start))
    for i, following in zip(order, [*order[1:], len(order)], strict=True):
        bunsetsu = tree.bunsetsu[i]
        comma = commas.get(i, bunsetsu.has_comma)
        if following == i + 1 and comma == bunsetsu.has_comma:
            origins += range(bunsetsu.start, bunsetsu.end)
            continue
        origins += range(bunsetsu.start, bunsetsu.start + len(bunsetsu.bare))
        if comma:
            own = bunsetsu.start + len(bunsetsu.text.rstrip()) - 1
            origins.append(own if bunsetsu.has_comma else NEW)
    return Rewrite.of(sentence, origins)
