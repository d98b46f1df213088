"""The linter: source text in, findings out. It reads and writes no files."""

from collections import OrderedDict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from gojun import markup
from gojun.lint.context import picks_up
from gojun.lint.finding import Finding, Fix, Span
from gojun.lint.habits import Habits
from gojun.lint.presenter import Presenter, Sentence
from gojun.lint.settings import Settings
from gojun.lint.verdict import Judge, Verdict, readable
from gojun.model.reading import Model
from gojun.syntax.sentences import split
from gojun.syntax.tree import Tree

_CACHED_SENTENCES = 20_000
_CHUNK = 64
"""Sentences that go to the model between two reports of progress."""


class Progress(NamedTuple):
    """The findings since the last report, and how many of the sentences are done."""

    findings: list[Finding]
    done: int
    total: int


class Diagram(NamedTuple):
    """A tree to draw. `moved` are the indices of the bunsetsu of the misplaced phrase."""

    bunsetsu: list[str]
    heads: list[int]
    moved: list[int]


class Explanation(NamedTuple):
    sentence: Span
    before: Diagram
    after: Diagram | None
    finding: Finding | None


class Linter:
    """Remembers recent sentences, so only new ones reach the model. Use it from one thread."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._cache: OrderedDict[tuple[str, Settings], Verdict | None] = OrderedDict()

    def check(
        self, source: str, settings: Settings, filename: str = "", ignored: Container[str] = ()
    ) -> list[Finding]:
        """`filename` picks the format, and `ignored` holds the keys of findings to leave out."""
        steps = self.check_in_steps(source, settings, filename, ignored)
        return [finding for step in steps for finding in step.findings]

    def check_in_steps(
        self, source: str, settings: Settings, filename: str = "", ignored: Container[str] = ()
    ) -> Iterator[Progress]:
        """As `check`, in order and at least one step. Stopping early loses no work."""
        sentences, presenter = _read(source, settings, filename)
        judge = Judge(self.model, settings)
        waiting: list[Sentence] = []
        unknown: dict[str, None] = {}
        known: dict[str, Verdict | None] = {}

        def step(done: int) -> Progress:
            for text, verdict in zip(unknown, judge.judge(list(unknown)), strict=True):
                known[text] = self._cache[text, settings] = verdict
            while len(self._cache) > _CACHED_SENTENCES:
                self._cache.popitem(last=False)
            findings = (_present(presenter, each, known[each.text]) for each in waiting)
            found = [each for each in findings if each and each.key not in ignored]
            for collection in (waiting, unknown, known):
                collection.clear()
            return Progress(found, done, len(sentences))

        for done, sentence in enumerate(sentences, 1):
            key = sentence.text, settings
            if key not in self._cache:
                unknown[sentence.text] = None
                waiting.append(sentence)
            else:
                self._cache.move_to_end(key)
                if verdict := self._cache[key]:
                    known[sentence.text] = verdict
                    waiting.append(sentence)
            if len(unknown) == _CHUNK:
                yield step(done)
        yield step(len(sentences))

    def other_orders(
        self, source: str, offset: int, settings: Settings, filename: str = ""
    ) -> list[Fix]:
        """Good orders for the sentence at `offset`, whether it is flagged or not."""
        sentences, presenter = _read(source, settings, filename)
        if not (sentence := _at(sentences, offset)) or not (words := readable(sentence.text)):
            return []
        [reading] = self.model.read([words])
        fixes = []
        for other in Judge(self.model, settings).reorderer.others(sentence.text, reading, None):
            phrase = reading.tree.phrase(other.plan.pair[0])
            span = phrase[0].start, phrase[-1].start + len(phrase[-1].bare)
            fixes.append(presenter.fix(sentence, other.rewrite, span))
        return list(filter(None, fixes))

    def explain(
        self, source: str, settings: Settings, filename: str = "", offset: int | None = None
    ) -> Iterator[Explanation]:
        """The trees of every sentence, or of the one at `offset`, before and after its fix."""
        sentences, presenter = _read(source, settings, filename)
        judge = Judge(self.model, settings)
        for sentence in sentences if offset is None else filter(None, [_at(sentences, offset)]):
            if not (words := readable(sentence.text)):
                continue
            [reading] = self.model.read([words])
            verdict = judge.verdict(sentence.text, reading)
            finding = _present(presenter, sentence, verdict)
            moved = range(*verdict.phrase) if verdict and finding else range(0)
            origins = range(len(sentence.text))
            before = _diagram(presenter, sentence, reading.tree, sentence.text, origins, moved)
            after = None
            if finding and verdict and verdict.fix and (words := readable(verdict.fix.text)):
                tree = self.model.read([words])[0].tree
                after = _diagram(presenter, sentence, tree, *verdict.fix, moved)
            yield Explanation(sentence.in_source(), before, after, finding)


def _read(source: str, settings: Settings, filename: str) -> tuple[list[Sentence], Presenter]:
    document = markup.read(source, filename)
    sentences = []
    for block in document.blocks:
        previous = ""
        for start, end in split(block.text, dialogue=settings.dialogue):
            sentence = Sentence(block, start, end, previous)
            previous = sentence.text
            if not (document.disabled and document.is_disabled(*sentence.in_source())):
                sentences.append(sentence)
    habits = Habits([block.text for block in document.blocks])
    return sentences, Presenter(source, habits, settings.language)


def _at(sentences: Sequence[Sentence], offset: int) -> Sentence | None:
    """The sentence at a cursor, which may stand just after it."""
    for sentence in reversed(sentences):
        start, end = sentence.in_source()
        if start <= offset <= end:
            return sentence
    return None


def _present(presenter: Presenter, sentence: Sentence, verdict: Verdict | None) -> Finding | None:
    if verdict is None:
        return None
    if verdict.leads and picks_up(sentence.text[slice(*verdict.phrase)], sentence.previous):
        return None
    return presenter.finding(sentence, verdict)


def _diagram(
    presenter: Presenter,
    sentence: Sentence,
    tree: Tree,
    text: str,
    origins: Sequence[int],
    moved: range,
) -> Diagram:
    def shown(at: int) -> str:
        start = sentence.start + origins[at]
        return presenter.shown(sentence, text[at] if origins[at] < 0 else range(start, start + 1))

    return Diagram(
        ["".join(map(shown, range(each.start, each.end))).strip() for each in tree.bunsetsu],
        list(tree.heads),
        [i for i, each in enumerate(tree.bunsetsu) if origins[each.start] in moved],
    )
