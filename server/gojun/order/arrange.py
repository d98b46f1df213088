"""The best order for a given tree, whatever order its bunsetsu came in: for text generation."""

from collections.abc import Sequence

from gojun.errors import GojunError
from gojun.model import MAX_WORDS
from gojun.model.pairs import PairModel
from gojun.model.reading import Model
from gojun.order.plan import best_orders
from gojun.order.published import published_order
from gojun.syntax.bunsetsu import Bunsetsu, Role, align
from gojun.syntax.morphemes import analyse
from gojun.syntax.tree import Tree, linearise, opened

_ROUNDS = 3


def best_order(
    model: Model, texts: Sequence[str], heads: Sequence[int], conjunct: Sequence[bool] | None
) -> list[int]:
    """The indices of the bunsetsu in their best order. The root's head is -1."""
    _validate(texts, heads, conjunct)
    conjunct = conjunct or [False] * len(texts)
    order = _first_guess(texts, heads, conjunct)
    # The model leans to the order that it is shown, and the first order here is only a guess.
    lean = model.config.thresholds.get("max", 0)
    for round_ in range(_ROUNDS):
        tree = _tree(texts, heads, conjunct, order)
        if isinstance(model, PairModel):
            return [order[i] for i in published_order(model, tree)[0]]
        if not (plan := best_orders(model.read([tree])[0], lean / 2 if round_ else lean)):
            break
        order = [order[i] for i in tree.linearise(plan.orders)]
    return order


def _validate(texts: object, heads: object, conjunct: object) -> None:
    def is_list(values: object, kind: type, length: int) -> bool:
        is_sized = isinstance(values, list | tuple) and len(values) == length
        return is_sized and all(type(value) is kind for value in values)  # type: ignore[attr-defined]

    count = len(texts) if isinstance(texts, list | tuple) else 0
    if count > MAX_WORDS:
        raise GojunError(f"the sentence has more than {MAX_WORDS} bunsetsu")
    if not (is_list(texts, str, count) and is_list(heads, int, count)):
        raise GojunError("a tree needs a list of bunsetsu, and a list of their heads' indices")
    if conjunct is not None and not is_list(conjunct, bool, count):
        raise GojunError("conjunct needs true or false for each bunsetsu")


def _alone(text: str) -> Bunsetsu:
    if not (words := analyse(text).words):
        raise GojunError(f"the bunsetsu {text!r} has no word")
    return Bunsetsu(0, text, tuple(words))


def _tree(
    texts: Sequence[str], heads: Sequence[int], conjunct: Sequence[bool], order: Sequence[int]
) -> Tree:
    ordered = [texts[i] for i in order]
    bunsetsu = align(ordered) or tuple(map(_alone, ordered))
    if sum(len(each.words) for each in bunsetsu) > MAX_WORDS:
        raise GojunError(f"the sentence has more than {MAX_WORDS} morphemes")
    return Tree.reordered(bunsetsu, heads, conjunct, order)


def _first_guess(texts: Sequence[str], heads: Sequence[int], conjunct: Sequence[bool]) -> list[int]:
    """Connective, topic, conjunct, then long before short: an order that the tree alone decides."""
    count = len(texts)
    children: list[list[int]] = [[] for _ in range(count)]
    if list(heads).count(-1) != 1:
        raise GojunError("a tree needs exactly one root, whose head is -1")
    for child, head in enumerate(heads):
        if not -1 <= head < count:
            raise GojunError(f"there is no bunsetsu {head}")
        if head >= 0:
            children[head].append(child)
    root = heads.index(-1)
    upwards = linearise(root, children)
    if len(upwards) != count:
        raise GojunError("the heads form a cycle")
    roles = [_alone(text).role for text in texts]
    phrases = list(texts)
    for head in upwards:
        # A topic belongs to the conjunct before it too, unless that has its own.
        shared = not any(
            roles[own] is Role.TOPIC for c in children[head] if conjunct[c] for own in children[c]
        )
        ranks = {Role.CONNECTIVE: 0, Role.TOPIC: 1 if shared else 3}
        children[head].sort(
            key=lambda c, ranks=ranks: (  # type: ignore[misc]
                -opened(phrases[c]),
                2 if conjunct[c] else ranks.get(roles[c], 4),
                -len(phrases[c]),
                phrases[c],
            )
        )
        phrases[head] = "".join(phrases[child] for child in children[head]) + texts[head]
    return linearise(root, children)
