"""The rules: which kind of fault a swap mends, and how to say so to a writer."""

from typing import NamedTuple

from gojun.lint.settings import Language
from gojun.model import MAX_WORDS
from gojun.order.guards import is_clause, is_connective
from gojun.order.rivals import has_verb, reachable
from gojun.syntax.bunsetsu import Role
from gojun.syntax.tree import Tree


class Wording(NamedTuple):
    ja: str
    en: str

    def say(self, language: Language, **words: str) -> str:
        return (self.ja if language == "ja" else self.en).format(**words)


SKIPPED = {
    "too long": Wording(
        f"この文は長すぎるため検査していません（上限は {MAX_WORDS} 語、およそ 400 字）",
        f"This sentence was not checked: it is over {MAX_WORDS} words, or about 400 characters",
    ),
    "too deep": Wording(
        "この箇所は入れ子が深すぎるため検査していません",
        "This passage was not checked: its markup is nested too deep",
    ),
    "failed": Wording(
        "gojun の不具合のため、この文は検査していません",
        "This sentence was not checked, because of a bug in gojun",
    ),
}

RULES = {
    "false-attachment": Wording(
        "「{phrase}」が係り先の「{head}」から離れ、「{other}」に係るように読めます",
        "「{phrase}」 is far from its head 「{head}」 and seems to modify 「{other}」",
    ),
    "far-modifier": Wording(
        "「{phrase}」が係り先の「{head}」から離れています。近くに置くと読みやすくなります",
        "「{phrase}」 is far from its head 「{head}」; it reads better close to it",
    ),
    "nested-clauses": Wording(
        "「{phrase}」と述語の「{head}」の間に別の主語「{other}」が入り、文が入れ子になっています",
        "Another subject, 「{other}」, is nested between 「{phrase}」 and its predicate 「{head}」",
    ),
    "long-before-short": Wording(
        "短い「{phrase}」は、長い「{other}」の後に置くと「{head}」に係ることが分かりやすくなります",
        "The short 「{phrase}」 reaches 「{head}」 more clearly after the long 「{other}」",
    ),
    "clause-before-phrase": Wording(
        "句の「{phrase}」は、節の「{other}」の後に置くと「{head}」に係ることが分かりやすくなります",
        "The phrase 「{phrase}」 reaches 「{head}」 more clearly after the clause 「{other}」",
    ),
    "argument-order": Wording(
        "「{phrase}」は「{other}」の後に置くほうが自然な語順です",
        "「{phrase}」 comes more naturally after 「{other}」",
    ),
    "late-topic": Wording(
        "主題の「{phrase}」が「{other}」の後にあり、何についての文かがすぐに分かりません",
        "The topic 「{phrase}」 comes after 「{other}」, so readers learn late what this is about",
    ),
    "late-connective": Wording(
        "つなぎの「{phrase}」が途中にあり、前とのつながりがすぐに分かりません",
        "The connective 「{phrase}」 comes late, so readers learn late how this follows on",
    ),
    "late-setting": Wording(
        "時や場所を示す「{phrase}」は、「{other}」より前に置くと状況が先に伝わります",
        "「{phrase}」 gives the time or place, which helps more before 「{other}」",
    ),
    "comma-at-reversal": Wording(
        "語順を変えずに、「{phrase}」の後に読点を打つ",
        "Keep the order, and put a comma after 「{phrase}」",
    ),
    "ambiguous-modifier": Wording(
        "「{phrase}」は「{other}」にも「{head}」にも係るように読めます",
        "「{phrase}」 can be read as modifying either 「{other}」 or 「{head}」",
    ),
}
"""Every rule by its stable name. `comma-at-reversal` is offered beside another rule's fix."""

FAR_READING = Wording(
    "「{head}」に係る意味なら: {sentence}", "If it modifies 「{head}」: {sentence}"
)


class Reason(NamedTuple):
    """A rule, the misplaced phrase, and the bunsetsu or phrase that the message sets it against."""

    rule: str
    phrase: int
    other: range


def reason_for(tree: Tree, a: int, b: int) -> Reason:
    """Why sibling b should come before a."""
    early, late = tree.bunsetsu[a], tree.bunsetsu[b]
    is_longer = len(tree.span(b)) > len(tree.span(a))
    has_clause = any(bunsetsu.is_predicate for bunsetsu in tree.phrase(b))
    if is_connective(tree, b):
        return Reason("late-connective", b, tree.span(a))
    if late.is_setting and not has_clause:
        return Reason("late-setting", b, tree.span(a))
    is_stranded = early.role is Role.ADVERB and is_longer
    if late.role is Role.TOPIC and not (late.is_setting or is_stranded):
        return Reason("late-topic", b, tree.span(a))
    if early.ending == "が" and has_clause:
        for i in tree.span(b):
            if tree.bunsetsu[i].ending == "が" and tree.bunsetsu[i].role is Role.ARGUMENT:
                return Reason("nested-clauses", a, range(i, i + 1))
    if is_longer and (rival := _rival(tree, a, b)) is not None:
        return Reason("false-attachment", a, range(rival, rival + 1))
    if is_stranded:
        return Reason("far-modifier", a, tree.span(b))
    if is_clause(tree, b) or (has_clause and not any(each.is_predicate for each in tree.phrase(a))):
        return Reason("clause-before-phrase", a, tree.span(b))
    return Reason("long-before-short" if is_longer else "argument-order", a, tree.span(b))


def _rival(tree: Tree, a: int, b: int) -> int | None:
    """The first bunsetsu inside b that a could hang on by its grammar, if no comma warns off."""
    early = tree.bunsetsu[a]
    for candidate in () if early.has_comma else reachable(tree, b):
        bunsetsu = tree.bunsetsu[candidate]
        if early.role is Role.ADNOMINAL:
            fits = bunsetsu.core[0].pos.startswith(("名詞", "代名詞")) and not bunsetsu.is_predicate
        else:
            own = [tree.bunsetsu[child] for child in tree.children[candidate]]
            taken = early.ending in ("を", "が") and any(c.ending == early.ending for c in own)
            takes_arguments = any(child.role is Role.ARGUMENT for child in own)
            fits = (has_verb(bunsetsu) or takes_arguments) and not taken
        if fits:
            return candidate
    return None
