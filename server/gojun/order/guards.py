"""What a fix may not do, whatever the model says."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gojun.order import lexicon
from gojun.order.graph import inversions
from gojun.order.rivals import may_be_misread
from gojun.syntax.bunsetsu import CONNECTIVES, Bunsetsu, Role
from gojun.syntax.spelling import COMMAS
from gojun.syntax.tree import Tree, opened

_BREAK = re.compile(
    r"[：:；;。．！？!?…‥―—→⇒\t]\s*$|[^\x00-\x7f]\u3000\s*$|\s[-–/|=]\s*$|・・|\.\.\."
    r"|[^\x00-\x7f](?:：|:\s)"
)
"""A bunsetsu with one of these closes a label or a statement, and what follows stays behind it."""
_ASIDE = re.compile(r"[)）]\s*$")
_LEADING_ASIDE = re.compile(rf"[{COMMAS}]\s*[（(].*[)）]\s*$")


def _lemmas(bunsetsu: Sequence[Bunsetsu]) -> set[str]:
    return {word.lemma for each in bunsetsu for word in each.words}


def breaks_tree(tree: Tree, a: int, b: int) -> bool:
    """Whether putting sibling b before a would change what is coordinated or bracketed."""
    if tree.conjunct[a] or not (tree.is_balanced(a) and tree.is_balanced(b)):
        return True
    return tree.conjunct[b] and not cannot_share(tree, a, b)


def cannot_share(tree: Tree, argument: int, conjunct: int) -> bool:
    """Whether a conjunct clause has arguments of its own that leave no room for this one."""
    ending = tree.bunsetsu[argument].ending
    own = [tree.bunsetsu[child] for child in tree.children[conjunct]]
    endings = {child.ending for child in own if child.role is Role.ARGUMENT}
    rivals = {"が", "に"} if len(tree.bunsetsu[conjunct].core) == 1 else {"が"}
    return (
        tree.bunsetsu[tree.heads[conjunct]].is_predicate
        and tree.bunsetsu[conjunct].role in (Role.CLAUSE, Role.NOUN)
        and tree.bunsetsu[argument].role is Role.ARGUMENT
        and (ending in endings or (ending == "を" and bool(endings & rivals)))
    )


def keeps_order(tree: Tree, a: int, b: int) -> bool:
    """Whether siblings a and b must stay in that order to mean the same."""
    early, late = tree.bunsetsu[a], tree.bunsetsu[b]
    return (
        breaks_tree(tree, a, b)
        or (early.role is Role.ADNOMINAL) != (late.role is Role.ADNOMINAL)
        or early.coordinates
        or late.coordinates
        or _is_quoted(tree, a)
        or _is_fenced(tree, a, b)
        or _are_tied_lists(tree, a, b)
        or _is_range(early, late)
        or (_joins_inside if is_connective(tree, b) else _changes_sense)(tree, a, b)
        or (b, tree.heads[b]) in ties(tree, tree.heads[b])
        or (_bears_scope(tree, a) and _bears_scope(tree, b))
        or (early.role is Role.ADNOMINAL and _bears_scope(tree, a))
        or late.spelling in lexicon.CALLS_FOR_ENDING
    )


def _changes_sense(tree: Tree, a: int, b: int) -> bool:
    """The guards for a phrase b that is no connective."""
    early, late = tree.bunsetsu[a], tree.bunsetsu[b]
    return (
        (is_clause(tree, a) and is_clause(tree, b))
        or _refers(tree, a, b)
        or may_be_misread(tree, a, b)
        or (early.ending == "は" and not _may_precede_topic(tree, b))
        or (early.role is Role.ADVERB and early.has_comma)
        or (early.role is Role.TOPIC and late.role is Role.ADVERB)
    )


def _is_quoted(tree: Tree, phrase: int) -> bool:
    before = "".join(bunsetsu.text for bunsetsu in tree.bunsetsu[: tree.firsts[phrase]])
    after = "".join(bunsetsu.text for bunsetsu in tree.bunsetsu[tree.firsts[phrase] :])
    return (
        opened(before) > 0
        or opened(after) < 0
        or any(text.count(mark) % 2 for mark in '"＂' for text in (before, tree.text(phrase)))
    )


def _is_fenced(tree: Tree, a: int, b: int) -> bool:
    """Whether a colon or the like is in the way, or a parenthesis would lose the word it is for."""
    moving = tree.bunsetsu[tree.firsts[a] : b + 1]
    edges = [tree.bunsetsu[i] for i in (tree.firsts[a] - 1, a, tree.firsts[b] - 1, b) if i >= 0]
    return any(_BREAK.search(each.text) for each in moving) or any(
        (each.ending and _ASIDE.search(each.text)) or _LEADING_ASIDE.search(each.text)
        for each in edges
    )


def _are_tied_lists(tree: Tree, a: int, b: int) -> bool:
    def is_list(phrase: int) -> bool:
        has_conjunct = any(tree.conjunct[i] for i in tree.span(phrase))
        return has_conjunct or bool(_lemmas(tree.phrase(phrase)) & lexicon.RESPECTIVELY)

    return bool(_lemmas(tree.bunsetsu) & lexicon.RESPECTIVELY) and (is_list(a) or is_list(b))


def _is_range(one: Bunsetsu, other: Bunsetsu) -> bool:
    return any(
        start.ending.startswith("から") and ("まで" in end.ending or end.ending.startswith("へ"))
        for start, end in ((one, other), (other, one))
    )


def is_clause(tree: Tree, phrase: int) -> bool:
    """Whether the phrase tells an event that comes before, or causes, another."""
    bunsetsu = tree.bunsetsu[phrase]
    if bunsetsu.spelling in lexicon.COMPOUND_PARTICLES:
        return False
    is_joined = bunsetsu.is_predicate and bunsetsu.ending in lexicon.CLAUSE_ENDINGS
    if bunsetsu.role is Role.CLAUSE or is_joined:
        return True
    follows_predicate = bool(tree.children[phrase]) and tree.bunsetsu[phrase - 1].is_predicate
    nouns = _lemmas([bunsetsu]) & lexicon.CLAUSE_NOUNS
    return bool(nouns) and (follows_predicate or bunsetsu.is_predicate)


def _may_precede_topic(tree: Tree, phrase: int) -> bool:
    """A topic belongs in front, behind only a connective, a setting, or what it says or thinks."""
    bunsetsu = tree.bunsetsu[phrase]
    if bunsetsu.is_setting:
        return True
    is_content = bunsetsu.is_predicate or bunsetsu.core[0].lemma == "事"
    return is_content and bunsetsu.role is Role.ARGUMENT and not is_clause(tree, phrase)


def is_connective(tree: Tree, phrase: int) -> bool:
    spelling = "".join(bunsetsu.spelling for bunsetsu in tree.phrase(phrase))
    return tree.bunsetsu[phrase].role is Role.CONNECTIVE or spelling in CONNECTIVES


def _joins_inside(tree: Tree, a: int, b: int) -> bool:
    """Whether connective b follows on from a, as in 探したが、しかし or 彼もまた."""
    early, spelling = tree.bunsetsu[a], tree.bunsetsu[b].spelling
    if spelling in lexicon.ALSO_ADVERBS and not tree.bunsetsu[b].has_comma:
        return True
    if spelling in lexicon.ALSO_PARTICLES and tree.bunsetsu[b - 1].ending not in ("は", "が", "を"):
        return True
    if spelling in lexicon.JOINS_PHRASES and tree.bunsetsu[b - 1].has_comma:
        return True
    if spelling in ("また", "又") and tree.bunsetsu[b - 1].ending.endswith("も"):
        return True
    return is_clause(tree, a) and (early.has_comma or early.ending not in ("", "ば", "と", "ても"))


def _refers(tree: Tree, a: int, b: int) -> bool:
    """Whether a demonstrative would lose what it points to, or gain something else."""
    first, second = tree.bunsetsu[a], tree.bunsetsu[b]
    if first.role is Role.ADVERB and not tree.children[a]:
        return first.spelling.startswith(("こう", "そう"))
    early, late = _lemmas(tree.phrase(a)), _lemmas(tree.phrase(b))
    tells = is_clause(tree, a) or (
        second.role is not Role.TOPIC and any(each.is_predicate for each in tree.phrase(a))
    )
    return bool(
        late & lexicon.POINTS_BACK
        or (late & lexicon.POINTS_NEAR and (tells or _nouns(tree, a) & _nouns(tree, b)))
        or (late & lexicon.REFLEXIVES and first.ending != "を")
        or (early & (lexicon.POINTS_BACK | lexicon.POINTS_NEAR) and second.role is not Role.TOPIC)
    )


def _nouns(tree: Tree, phrase: int) -> set[str]:
    return {w.lemma for b in tree.phrase(phrase) for w in b.words if w.pos.startswith("名詞")}


def _bears_scope(tree: Tree, phrase: int) -> bool:
    own = [tree.bunsetsu[phrase]]
    modifiers = [tree.bunsetsu[child] for child in tree.children[phrase]]
    own += [each for each in modifiers if each.role is Role.ADNOMINAL and not each.is_predicate]
    return bool(_lemmas(own) & lexicon.SCOPE) or _is_quantifier(own[0])


def _is_quantifier(bunsetsu: Bunsetsu) -> bool:
    lemmas = _lemmas([bunsetsu])
    counts = bunsetsu.core[0].pos == "名詞-数詞" and not lemmas & lexicon.DATE_COUNTERS
    return counts or bunsetsu.core[0].lemma in lexicon.QUANTIFIERS


def ties(tree: Tree, head: int) -> Iterator[tuple[int, int]]:
    """Neighbours among a head's children and the head itself that nothing may come between."""
    siblings = tree.children[head]
    for a, b in pairwise(siblings):
        early, late = tree.bunsetsu[a], tree.bunsetsu[b]
        floats = late.role is Role.NOUN and _is_quantifier(late) and early.ending in ("を", "が")
        if floats or _is_range(early, late):
            yield a, b
    if siblings and _is_set_phrase(tree, siblings[-1], head):
        yield siblings[-1], head


def _is_set_phrase(tree: Tree, last: int, head: int) -> bool:
    word, verb = tree.bunsetsu[last], tree.bunsetsu[head].core[0].lemma
    if word.has_comma:
        return False
    if word.spelling in lexicon.CALLS_FOR_ENDING:
        return True
    if word.spelling.endswith(("では", "でも")) and verb in (
        "有る",
        "無い",
        "無くなる",
    ):  # the copula
        return True
    if word.role is Role.NOUN:  # 一目惚れ, ご心配ありがとう
        is_adverbial = tree.children[last] or word.core[-1].pos.endswith(("副詞可能", "助数詞可能"))
        return not is_adverbial or word.core[0].pos == "接頭辞"
    if word.role is Role.CLAUSE:  # 置いてある, 見てほしい
        return word.ending in ("て", "で") and verb in lexicon.AUXILIARIES
    if word.role is Role.ADVERB:  # 大きくする, 静かになる
        return verb in ("為る", "成る")
    if word.role not in (Role.ARGUMENT, Role.TOPIC) or is_clause(tree, last):
        return False
    if word.is_predicate and tree.bunsetsu[head].text.startswith("言"):  # a quotation, not という
        return False
    if verb in lexicon.LIGHT_VERBS.get(word.ending, ()):
        return True
    if word.ending == "に" and tree.bunsetsu[head].spelling.startswith("とって"):
        return True
    if word.ending == "を" and verb in lexicon.LIGHT_WITH_OBJECT:
        return not any(tree.bunsetsu[i].ending in ("に", "と") for i in tree.children[head])
    noun = word.core[0].lemma
    if noun in lexicon.FORMAL_NOUNS:
        return verb in ("有る", "無い", "出来る")
    return len(word.core) == 2 and noun in lexicon.IDIOM_NOUNS and word.ending in ("を", "が", "に")


def spoils(tree: Tree, head: int, order: Sequence[int]) -> bool:
    """Whether an order of the head's children parts a tie or makes one, or takes a connective only
    part way.
    """
    if any(is_connective(tree, b) and b != order[0] for _, b in inversions(order)):
        return True
    is_new_last = order[-1] != tree.children[head][-1]
    if is_new_last and tree.bunsetsu[order[-1]].ending == "に":
        if tree.bunsetsu[head].core[0].lemma in ("為る", "遣る"):  # it would read as 〜にする
            return True
    neighbours = set(pairwise([*order, head]))
    return any(tie not in neighbours for tie in ties(tree, head))
