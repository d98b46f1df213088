"""The linter: source text in, findings out. It reads and writes no files."""

from collections import OrderedDict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, Protocol

from gojun import markup
from gojun.lint.context import picks_up
from gojun.lint.finding import Finding, Fix, Span
from gojun.lint.habits import Habits
from gojun.lint.presenter import Presenter, Sentence
from gojun.lint.settings import Settings
from gojun.lint.verdict import Outcome, Skip, Verdict
from gojun.syntax.sentences import split
from gojun.syntax.tree import Tree

if TYPE_CHECKING:
    from gojun.lint.judge import Judge
    from gojun.model.reading import Model

_CACHED_SENTENCES = 4000
"""Besides those of the document in hand."""
_CHUNK = 256
"""Sentences that go to the model between two reports of progress."""


class Progress(NamedTuple):
    """The findings since the last report, and how many of the sentences are done."""

    findings: list[Finding]
    done: int
    total: int
    skipped: list[tuple[int, Skip]]
    """The source offset of each sentence or passage that was not checked."""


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


class Store(Protocol):
    """Verdicts that outlive the process."""

    def recall(self, sentences: Sequence[str], settings: Settings) -> dict[str, Verdict | None]: ...

    def remember(self, verdicts: Mapping[str, Verdict | None], settings: Settings) -> None: ...


class Linter:
    """Remembers recent sentences, so only new ones reach the model. Use it from one thread."""

    def __init__(self, load: Callable[[], "Model"], store: Store | None = None) -> None:
        """The model, and all that it imports, is loaded when a sentence first needs it."""
        self._load, self._store = load, store
        self._recent: OrderedDict[tuple[str, int], Outcome] = OrderedDict()
        self._numbers: dict[Settings, int] = {}
        """Numbers stand for settings in the keys, as they are quicker to hash."""

    @cached_property
    def model(self) -> "Model":
        return self._load()

    def _judge(self, settings: Settings) -> "Judge":
        from gojun.lint.judge import Judge

        return Judge(self.model, settings)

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
        sentences, presenter, too_deep = _read(source, settings, filename)
        number = self._numbers.setdefault(settings, len(self._numbers))
        texts = [sentence.text for sentence in sentences]
        known = self._recall(texts, settings, number)
        unknown: dict[str, None] = {}

        def step(start: int, done: int) -> Progress:
            for text, outcome in self._decide(list(unknown), settings).items():
                known[text] = self._recent[text, number] = outcome
            unknown.clear()
            while len(self._recent) > _CACHED_SENTENCES + len(sentences):
                self._recent.popitem(last=False)
            progress = Progress([], done, len(sentences), [])
            for sentence, text in zip(sentences[start:done], texts[start:done], strict=True):
                if isinstance(outcome := known[text], Skip):
                    progress.skipped.append((sentence.in_source()[0], outcome))
                elif (found := _present(presenter, sentence, outcome)) and found.key not in ignored:
                    progress.findings.append(found)
            return progress

        start = 0
        for done, text in enumerate(texts, 1):
            if text not in known:
                unknown[text] = None
                if len(unknown) == _CHUNK:
                    yield step(start, start := done)
        last = step(start, len(sentences))
        last.skipped.extend((offset, Skip.TOO_DEEP) for offset in too_deep)
        yield last

    def _recall(self, texts: Sequence[str], settings: Settings, number: int) -> dict[str, Outcome]:
        known: dict[str, Outcome] = {}
        for text in texts:
            if (key := (text, number)) in self._recent:
                self._recent.move_to_end(key)
                known[text] = self._recent[key]
        if self._store:
            known |= self._store.recall([text for text in texts if text not in known], settings)
        return known

    def _decide(self, texts: Sequence[str], settings: Settings) -> dict[str, Outcome]:
        if not texts:
            return {}
        outcomes = dict(zip(texts, self._judge(settings).judge(texts), strict=True))
        if self._store:
            verdicts = {t: each for t, each in outcomes.items() if not isinstance(each, Skip)}
            self._store.remember(verdicts, settings)
        return outcomes

    def other_orders(
        self, source: str, offset: int, settings: Settings, filename: str = ""
    ) -> list[Fix]:
        """Good orders for the sentence at `offset`, whether it is flagged or not."""
        from gojun.lint.judge import readable

        sentences, presenter, _ = _read(source, settings, filename)
        if not (sentence := _at(sentences, offset)) or not (words := readable(sentence.text)):
            return []
        [reading] = self.model.read([words])
        fixes = []
        for other in self._judge(settings).reorderer.others(sentence.text, reading, None):
            phrase = reading.tree.phrase(other.plan.pair[0])
            span = phrase[0].start, phrase[-1].start + len(phrase[-1].bare)
            fixes.append(presenter.fix(sentence, other.rewrite, span))
        return list(filter(None, fixes))

    def explain(
        self, source: str, settings: Settings, filename: str = "", offset: int | None = None
    ) -> Iterator[Explanation]:
        """The trees of every sentence, or of the one at `offset`, before and after its fix."""
        from gojun.lint.judge import readable

        sentences, presenter, _ = _read(source, settings, filename)
        judge = self._judge(settings)
        for sentence in sentences if offset is None else filter(None, [_at(sentences, offset)]):
            if not (words := readable(sentence.text)):
                continue
            [reading] = self.model.read([words])
            verdict = judge.verdict(sentence.text, reading) if judge.suspects([words]) else None
            finding = _present(presenter, sentence, verdict)
            moved = range(*verdict.phrase) if verdict and finding else range(0)
            origins = range(len(sentence.text))
            before = _diagram(presenter, sentence, reading.tree, sentence.text, origins, moved)
            after = None
            if finding and verdict and verdict.fix and (words := readable(verdict.fix.text)):
                tree = verdict.fix.carry(reading.tree) or self.model.read([words])[0].tree
                after = _diagram(presenter, sentence, tree, *verdict.fix, moved)
            yield Explanation(sentence.in_source(), before, after, finding)


@lru_cache(maxsize=4096)
def _split(text: str, dialogue: bool) -> list[tuple[int, int, str, str]]:
    """A keystroke changes one block, so the sentences of the others are remembered."""
    spans = list(split(text, dialogue=dialogue))
    texts = ["", *(text[start:end] for start, end in spans)]
    return [(*span, *pair) for span, pair in zip(spans, pairwise(texts), strict=True)]


def _read(
    source: str, settings: Settings, filename: str
) -> tuple[list[Sentence], Presenter, list[int]]:
    """The sentences to check, their presenter, and where the reader passed text over."""
    document = markup.read(source, filename)
    sentences = [
        Sentence(block, *each)
        for block in document.blocks
        for each in _split(block.text, settings.dialogue)
    ]
    if document.disabled:
        sentences = [each for each in sentences if not document.is_disabled(*each.in_source())]
    too_deep = [at for at in document.too_deep if not document.is_disabled(at, at + 1)]
    habits = Habits([block.text for block in document.blocks])
    return sentences, Presenter(source, habits, settings.language), too_deep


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
