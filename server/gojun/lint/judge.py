"""Sentences into verdicts, by the model."""

import logging
from collections.abc import Sequence

from gojun.lint.finding import Span
from gojun.lint.rules import Reason, reason_for
from gojun.lint.settings import Settings
from gojun.lint.verdict import Outcome, Skip, Verdict
from gojun.model import MAX_WORDS
from gojun.model.parallel import cores, spread
from gojun.model.reading import Model, Reading
from gojun.order import gate
from gojun.order.ambiguity import doubtful_modifiers, find_ambiguity
from gojun.order.reorder import Reorderer
from gojun.order.rewrite import rewrite
from gojun.syntax.bunsetsu import Bunsetsu
from gojun.syntax.morphemes import Morphemes, analyse
from gojun.syntax.tree import Tree

_MIN_WORDS = 4
"""Two phrases and a head need at least this many."""
_MAX_CHARACTERS = 10_000
"""With parentheses and Latin text, which count as few words or none."""
_SCREEN_BATCH = 16
_SCREENING_THREADS = 2
"""Half of the work is Python's, so more would only wait."""
_PREVIEW_ERROR = 2.0
"""Log-odds by which a GPU's score may fall short of the CPU's, with room to spare."""


def _span(bunsetsu: Sequence[Bunsetsu]) -> Span:
    last = bunsetsu[-1]
    return bunsetsu[0].start, last.start + len(last.bare.rstrip("。．.！？!?") or last.bare)


def _spans(tree: Tree, reason: Reason) -> tuple[Span, Span, Span]:
    head = tree.bunsetsu[tree.heads[reason.phrase]]
    other = [tree.bunsetsu[i] for i in reason.other]
    return _span(tree.phrase(reason.phrase)), _span([head]), _span(other)


def _tagged(sentence: str) -> Morphemes | None:
    """None for a sentence that is too long."""
    if len(sentence) > _MAX_CHARACTERS:
        return None
    morphemes = analyse(sentence)
    return morphemes if len(morphemes.words) <= MAX_WORDS else None


def readable(sentence: str) -> Morphemes | None:
    """The sentence's words, unless they are too few to reorder or too many for the model."""
    morphemes = _tagged(sentence)
    return morphemes if morphemes and len(morphemes.words) >= _MIN_WORDS else None


class Judge:
    def __init__(self, model: Model, settings: Settings) -> None:
        self._model, self._settings = model, settings
        threshold = model.config.thresholds.get(settings.sensitivity, 0.0)
        self.reorderer = Reorderer(model, threshold, self._is_off, settings.keep_together)

    def _is_off(self, tree: Tree, a: int, b: int) -> bool:
        return (
            bool(self._settings.disable) and reason_for(tree, a, b).rule in self._settings.disable
        )

    def judge(self, sentences: Sequence[str]) -> list[Outcome]:
        """A sentence that makes something fail is passed over, and costs no other its verdict."""
        try:
            return self._judge(sentences)
        except Exception as error:
            if len(sentences) > 1:
                return [verdict for each in sentences for verdict in self.judge([each])]
            # The error's own message may quote the sentence.
            logging.getLogger("gojun").warning("skipped a sentence: %s", type(error).__name__)
            return [Skip.FAILED] * len(sentences)

    def _judge(self, sentences: Sequence[str]) -> list[Outcome]:
        outcomes: dict[str, Outcome] = dict.fromkeys(sentences)
        tagged: dict[str, Morphemes] = {}
        ranked = sorted(sentences, key=len, reverse=True)
        batches = [ranked[at : at + _SCREEN_BATCH] for at in range(0, len(ranked), _SCREEN_BATCH)]
        for suspects, too_long in spread(self._screen, batches, min(_SCREENING_THREADS, cores())):
            tagged |= {each.text: each for each in suspects}
            outcomes |= dict.fromkeys(too_long, Skip.TOO_LONG)
        if self._settings.sensitivity != "max" and (
            previews := self._model.preview(list(tagged.values()))
        ):
            pairs = zip(tagged.items(), previews, strict=True)
            tagged = dict(item for item, preview in pairs if self._is_suspect(preview))
        for sentence, reading in zip(tagged, self._model.read(list(tagged.values())), strict=True):
            outcomes[sentence] = self.verdict(sentence, reading)
        return [outcomes[sentence] for sentence in sentences]

    def _screen(self, sentences: Sequence[str]) -> tuple[list[Morphemes], list[str]]:
        """The sentences that must be read in full, and those too long to be."""
        tagged = {sentence: _tagged(sentence) for sentence in sentences}
        movable = [each for each in tagged.values() if each and len(each.words) >= _MIN_WORDS]
        return self.suspects(movable), [text for text, each in tagged.items() if each is None]

    def suspects(self, sentences: list[Morphemes]) -> list[Morphemes]:
        """Those that the screen does not clear. It knows nothing of ambiguity."""
        floor = self._model.config.screens.get(self._settings.sensitivity)
        if floor is None or self._settings.is_on("ambiguous-modifier"):
            return sentences
        guesses = self._model.screen(sentences)
        return [each for each, guess in zip(sentences, guesses, strict=True) if guess >= floor]

    def _is_suspect(self, preview: Reading) -> bool:
        """Whether the CPU's slightly different scores could make a finding of it."""
        floor = self.reorderer.threshold - _PREVIEW_ERROR
        return any(gate.ceiling(preview, *pair) > floor for pair in preview.swaps) or (
            self._settings.is_on("ambiguous-modifier") and bool(doubtful_modifiers(preview, 0.02))
        )

    def verdict(self, sentence: str, reading: Reading) -> Verdict | None:
        gated = self._settings.sensitivity != "max"
        reordering = (self.reorderer.improve if gated else self.reorderer.best)(sentence, reading)
        if reordering is None:
            return self._ambiguity(sentence, reading)
        tree, plan = reading.tree, reordering.plan
        a, b = plan.pair
        reason = reason_for(tree, a, b)
        others = self.reorderer.others(sentence, reading, plan) if gated else iter(())
        second = next(
            (o.rewrite for o in others if o.rewrite.text != reordering.rewrite.text), None
        )
        comma = None
        stands_first = reason.phrase == a
        if (
            reason.rule in ("false-attachment", "nested-clauses", "clause-before-phrase")
            and not tree.bunsetsu[reason.phrase].has_comma
            and self._settings.is_on("comma-at-reversal")
        ):
            comma = rewrite(sentence, tree, range(len(tree)), {reason.phrase: True})
        return Verdict(
            reason.rule,
            gate.confidence(reading, a, b, plan.orders.get(tree.heads[a], (b, a))),
            *_spans(tree, reason),
            reordering.rewrite,
            (second,) if second else (),
            comma,
            leads=gated and stands_first and tree.firsts[reason.phrase] == 0,
        )

    def _ambiguity(self, sentence: str, reading: Reading) -> Verdict | None:
        rule = "ambiguous-modifier"
        if not (self._settings.is_on(rule) and (found := find_ambiguity(reading))):
            return None
        far = rewrite(sentence, found.tree, found.order, {})
        if any(far.text.count(p) < sentence.count(p) for p in self._settings.keep_together):
            return None
        spans = _spans(found.tree, Reason(rule, found.phrase, range(found.near, found.near + 1)))
        return Verdict(rule, found.confidence, *spans, None, (far,), None, leads=False)
