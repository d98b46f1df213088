"""`gojun explain`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from gojun.cli import display, options, words
from gojun.cli.run import STDIN, Run, read_stdin
from gojun.cli.terminal import paint, printable, say, width
from gojun.lint.settings import Language

if TYPE_CHECKING:
    from gojun.lint.linter import Diagram, Explanation


@click.command()
@click.argument("text")
@options.checking
def explain(text: str, **shared: Any) -> None:
    """Draw each sentence's dependency arcs, before and after its fix.

    With - for TEXT, it reads standard input.
    """
    run = Run(**shared)
    path = run.stdin_path
    settings = run.settings(run.project_of(path.parent))
    source = read_stdin(str(path)).text if text == STDIN else text
    separator = ""
    for explanation in run.checker.linter.explain(source, settings, path.name):
        say(separator + "\n".join(_lines(explanation, settings.language)))
        separator = "\n"
    if not separator:
        say(words.NO_SENTENCE.say(settings.language))


def _lines(explanation: "Explanation", language: Language) -> Iterator[str]:
    _, before, after, finding = explanation
    sentence = finding.prose if finding else "".join(before.bunsetsu)
    yield f"{paint(words.BEFORE.say(language), bold=True)}: {printable(sentence)}"
    yield from draw(before, "red")
    if finding is None:
        yield words.NO_FAULT.say(language)
        return
    yield ""
    if finding.fix:
        yield f"{paint(words.AFTER.say(language), bold=True)}: {display.proposal(finding.fix)}"
        yield from [*draw(after, "green"), ""] if after else []
    confidence = words.CONFIDENCE.say(language, share=f"{finding.confidence:.0%}")
    yield f"{display.reason(finding)} ({confidence})"
    yield from [] if finding.fix else display.offered(finding)


def draw(diagram: "Diagram", colour: str) -> list[str]:
    """A bunsetsu a row, with a line down to the end of the one that it modifies."""
    bunsetsu, heads, moved = diagram
    root, rows = len(heads) - 1, []
    for i, text in enumerate(bunsetsu):
        arcs, node = "", i
        while node != root:
            is_open = heads[node] in heads[:i]
            arcs += ("─┤ " if is_open else "─┐ ") if node == i else (" │ " if is_open else "   ")
            node = heads[node]
        label = paint(text, fg=colour, bold=True) if i in moved else printable(text)
        rows.append((width(text) + len(arcs), label + arcs))
    widest = max(columns for columns, _ in rows)
    return [" " * (2 + widest - columns) + row.rstrip() for columns, row in rows]
