"""Shapes that allow a second reading by grammar alone, however sure the model is of the first."""

from collections.abc import Iterator

from gojun.order import lexicon
from gojun.syntax.bunsetsu import Role
from gojun.syntax.tree import Tree


def may_be_misread(tree: Tree, a: int, b: int) -> bool:
    """Whether a may belong inside its sibling b, so that passing it would pick a meaning."""
    early, late = tree.bunsetsu[a], tree.bunsetsu[b]
    return (
        _repeats_a_case(tree, a)
        or _may_be_conjunct(tree, a)
        or early.spelling in lexicon.DEGREE_ADVERBS
        or (late.role is Role.CLAUSE and late.ending in lexicon.STATEMENT_ENDINGS)
        or _fits_any_verb(tree, a, b)
        or (early.ending == "が" and _lacks_a_subject(tree, b))
    )


def reachable(tree: Tree, phrase: int) -> Iterator[int]:
    """The bunsetsu of a phrase that a word before it could modify without crossing an arc."""
    node = tree.firsts[phrase]
    while node <= phrase:
        yield node
        node = tree.heads[node]


def _repeats_a_case(tree: Tree, phrase: int) -> bool:
    """A verb takes one を, が or に, so a tree that gives it two is likely to be wrong."""
    siblings = [tree.bunsetsu[each] for each in tree.children[tree.heads[phrase]]]
    cases = [s.ending for s in siblings if s.role is Role.ARGUMENT and not s.is_setting]
    own = tree.bunsetsu[phrase].ending
    return cases.count("を") > 1 or (own in ("が", "に") and cases.count(own) > 1)


def _may_be_conjunct(tree: Tree, phrase: int) -> bool:
    """Nothing in the words tells 兄と弟が走る from 兄と公園を走る."""
    bunsetsu, following = tree.bunsetsu[phrase], tree.bunsetsu[phrase + 1].core[0]
    is_noun = bunsetsu.role is Role.ARGUMENT and not bunsetsu.is_predicate
    return is_noun and bunsetsu.ending == "と" and following.pos.startswith(("名詞", "代名詞"))


def _fits_any_verb(tree: Tree, a: int, b: int) -> bool:
    """Every event has a place and a time, so one in b could take them, unless a comma says no."""
    early = tree.bunsetsu[a]
    is_circumstance = early.is_setting or (early.role is Role.ARGUMENT and early.ending == "で")
    has_verb = any(w.pos.startswith("動詞") for each in tree.phrase(b) for w in each.words)
    return is_circumstance and has_verb and not early.has_comma


def _lacks_a_subject(tree: Tree, phrase: int) -> bool:
    """Whether a clause in it could take a subject from before it, as in 客が押すと鳴ります.

    A relative clause is left to the model, since the noun that it modifies is often its subject.
    """
    for node in reachable(tree, phrase):
        bunsetsu, head = tree.bunsetsu[node], tree.bunsetsu[tree.heads[node]]
        is_relative = (
            bunsetsu.role is Role.ADNOMINAL
            and tree.bunsetsu[phrase].role is not Role.TOPIC
            and head.core[0].lemma not in lexicon.CLAUSE_NOUNS | lexicon.COMPLEMENT_NOUNS
        )
        endings = {tree.bunsetsu[child].ending for child in tree.children[node]}
        is_clause = bunsetsu.is_predicate and bunsetsu.role is not Role.ADVERB
        if is_clause and not is_relative and not endings & {"が", "は", "も"}:
            return True
    return False
