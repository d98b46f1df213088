"""Shapes that allow a second reading, in which a phrase belongs inside its later sibling."""

from collections.abc import Iterator
from itertools import pairwise

from gojun.order import lexicon
from gojun.syntax.bunsetsu import Bunsetsu, Role
from gojun.syntax.tree import Tree


def may_be_misread(tree: Tree, a: int, b: int) -> bool:
    """Whether a is too likely to belong inside its sibling b, however sure the model is."""
    early, late = tree.bunsetsu[a], tree.bunsetsu[b]
    return (
        _repeats_a_case(tree, a)
        or early.spelling in ("うち", "内", "うちで")  # a whole, which its part follows
        or early.spelling in lexicon.DEGREE_ADVERBS
        or (late.role is Role.CLAUSE and late.ending in lexicon.STATEMENT_ENDINGS)
        or (early.ending == "を" and _may_be_outer_object(tree, a))
        or (early.ending in ("が", "を") and _is_adverbial(late) and _fills_a_gap(tree, a, b))
        or (early.ending == "が" and late.ending == "か" and not late.is_predicate)  # 駅がどこか
        or _may_go_with_next_verb(tree, a)
        or (early.spelling in lexicon.CALLS_FOR_NEGATION and not _is_negated(tree, tree.heads[a]))
        or _is_half_a_word(tree, a)
    )


def has_rival(tree: Tree, a: int, b: int) -> bool:
    """Whether only the sense of the words, and no grammar, keeps a from belonging inside b."""
    return (
        _may_be_conjunct(tree, a)
        or _fits_any_verb(tree, a, b)
        or _fills_a_gap(tree, a, b)
        or _may_qualify_next(tree, a)
    )


def _fills_a_gap(tree: Tree, a: int, b: int) -> bool:
    """Whether a clause in b lacks the case that a has."""
    early = tree.bunsetsu[a]
    if early.ending == "が":
        return not all(map(_shares_subject, _open_clauses(tree, b, {"が", "は", "も"})))
    return (
        early.role is Role.ARGUMENT
        and early.ending in ("を", "に")
        and not (early.has_comma or tree.conjunct[b])
        and any(map(has_verb, _open_clauses(tree, b, {early.ending, "が"})))
    )


def _is_adverbial(bunsetsu: Bunsetsu) -> bool:
    """Whether it ends a condition, a time or a purpose. After those, manuals leave the main verb's
    own subject or object unsaid, and the model is surest when it is wrong.
    """
    noun = bunsetsu.core[0].lemma
    is_joined = bunsetsu.is_predicate and bunsetsu.ending in {"と", "まで"} | lexicon.CLAUSE_ENDINGS
    is_time = noun in lexicon.CLAUSE_NOUNS or noun in ("場合", "度")
    return is_time or is_joined or (bunsetsu.role is Role.CLAUSE and not _shares_subject(bunsetsu))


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


def _may_go_with_next_verb(tree: Tree, phrase: int) -> bool:
    """An object right before a verb is read as its own. The verb may be a noun, as in 卒業後."""
    bunsetsu, following = tree.bunsetsu[phrase], tree.bunsetsu[phrase + 1]
    is_verbal_noun = any(
        "サ変" in noun.pos and time.surface in ("後", "前", "中", "時")
        for noun, time in pairwise(following.core)
    )
    is_object = bunsetsu.ending == "を" and not bunsetsu.has_comma
    takes_it = following.core[0].lemma in lexicon.TAKE_AN_OBJECT and following.bare.endswith("に")
    return is_object and (has_verb(following) or is_verbal_noun or takes_it)


def _is_negated(tree: Tree, head: int) -> bool:
    """Whether the bunsetsu or a later one is, as in 良いとは言えない."""
    return any(w.lemma in lexicon.NEGATIONS for each in tree.bunsetsu[head:] for w in each.words)


def _is_half_a_word(tree: Tree, phrase: int) -> bool:
    """The tagger takes the ヶ of an unknown place name for a particle."""
    ends = (i for i in (tree.firsts[phrase] - 1, phrase) if i >= 0)
    return any(tree.bunsetsu[i].text.endswith(("ヶ", "ケ", "ノ")) for i in ends)


def _may_qualify_next(tree: Tree, phrase: int) -> bool:
    """An adverb in に may go with a 形容動詞 right after it, as in 明らかに不利な."""
    bunsetsu, following = tree.bunsetsu[phrase], tree.bunsetsu[phrase + 1]
    is_adjective = any("形状詞" in word.pos for word in following.words) and following.is_predicate
    return is_adjective and bunsetsu.text.endswith("に")


def _fits_any_verb(tree: Tree, a: int, b: int) -> bool:
    """Every event has a place and a time, and a topic's clause is read with all before it. So a
    clause in b could take a, unless a comma says no or a calls for an ending.
    """
    early = tree.bunsetsu[a]
    is_circumstance = early.is_setting or (early.role is Role.ARGUMENT and early.ending == "で")
    if early.has_comma or early.spelling in lexicon.CALLS_FOR_ENDING:
        return False
    return (is_circumstance or tree.bunsetsu[b].role is Role.TOPIC) and bool(_clauses(tree, b))


def _clauses(tree: Tree, phrase: int) -> list[int]:
    """The phrase's predicates that a word before it could modify."""
    clauses = []
    for node in reachable(tree, phrase):
        bunsetsu = tree.bunsetsu[node]
        stem = [word for word in bunsetsu.core if not word.pos.startswith("助詞")][-1:]
        if (
            any(word.form for word in stem)
            and bunsetsu.spelling not in lexicon.COMPOUND_PARTICLES
            and (has_verb(bunsetsu) or tree.children[node] or bunsetsu.role is Role.CLAUSE)
        ):
            clauses.append(node)
    return clauses


def _open_clauses(tree: Tree, phrase: int, cases: set[str]) -> Iterator[Bunsetsu]:
    """The phrase's clauses that have none of the cases, and could take one from before it, as in
    客が押すと鳴ります. A relative clause is left to the model, since its noun often fills the gap.
    """
    for node in _clauses(tree, phrase):
        bunsetsu, head = tree.bunsetsu[node], tree.bunsetsu[tree.heads[node]]
        is_relative = (
            bunsetsu.role is Role.ADNOMINAL
            and head.core[0].lemma not in lexicon.CLAUSE_NOUNS | lexicon.COMPLEMENT_NOUNS
        )
        if not is_relative and not cases & _cases(tree, node):
            yield bunsetsu


def _shares_subject(clause: Bunsetsu) -> bool:
    """Such a clause has the subject of its head, so the subject may stand on either side."""
    is_bare = not clause.ending and clause.core[-1].form.startswith("連用形")
    return is_bare or clause.ending in ("て", "で", "ながら", "つつ")


def _cases(tree: Tree, head: int) -> set[str]:
    return {tree.bunsetsu[child].ending for child in tree.children[head]}


def has_verb(bunsetsu: Bunsetsu) -> bool:
    return any(word.pos.startswith("動詞") for word in bunsetsu.words)


def _may_be_outer_object(tree: Tree, phrase: int) -> bool:
    """Whether the phrase opens a relative clause whose noun's verb lacks an object."""
    clause = tree.heads[phrase]
    if tree.bunsetsu[clause].role is not Role.ADNOMINAL or tree.heads[clause] < 0:
        return False
    noun = tree.heads[clause]
    return (
        tree.firsts[noun] == tree.firsts[phrase]
        and tree.bunsetsu[noun].ending in ("と", "に")
        and "を" not in _cases(tree, tree.heads[noun])
    )
