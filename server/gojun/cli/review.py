"""Ask the writer about each finding."""

import unicodedata
from dataclasses import dataclass, field

import click

from gojun.cli import display, words
from gojun.cli.run import Checked, Run
from gojun.cli.terminal import paint, say
from gojun.lint.finding import Finding, Fix
from gojun.project.ignores import add_ignores


@dataclass
class Review:
    run: Run
    takes_all: bool
    """Take every preferred fix without asking."""
    has_quit: bool = False
    _ignored: set[str] = field(default_factory=set)

    def choose(self, file: Checked, finding: Finding) -> Fix | None:
        if self.has_quit or finding.key in self._ignored:
            return None
        if self.takes_all:
            return finding.fix
        fixes = filter(None, [finding.fix, *finding.alternatives])
        choices = {str(number): fix for number, fix in enumerate(fixes, 1)}
        lines = [
            f"{paint(f'[{key}]', fg='green')} {display.proposal(fix)}"
            for key, fix in choices.items()
        ]
        say(display.in_context(file, finding, lines))
        if finding.fix:
            choices = {"y": finding.fix, **choices}
        answer = ""
        while answer not in (*choices, *"niaq"):
            say(paint(words.ASK.say(file.language, take=f"[{'/'.join(choices)}]"), fg="blue"))
            typed = click.prompt("", default="n", prompt_suffix="> ", show_default=False)
            answer = _key(typed)
        say("")
        if answer == "i":
            self._ignored.add(finding.key)
            with self.run.carrying_on():
                add_ignores(file.project.ignore_file, [finding])
        self.takes_all, self.has_quit = answer == "a", answer == "q"
        return finding.fix if self.takes_all else choices.get(answer)


def _key(typed: str) -> str:
    """The key that was pressed, though the input method was on."""
    answer = unicodedata.normalize("NFKC", typed).strip().lower()
    return {"yes": "y", "no": "n", "ん": "n", "い": "i", "あ": "a"}.get(answer, answer)
