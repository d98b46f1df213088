"""Ask the writer about each finding."""

import unicodedata
from dataclasses import dataclass, field

import click

from gojun.cli import display, words
from gojun.cli.run import Checked
from gojun.cli.terminal import paint, say
from gojun.lint.finding import Finding, Fix


@dataclass
class Review:
    takes_all: bool = False
    """Take every preferred fix without asking."""
    has_quit: bool = False
    ignored: list[Finding] = field(default_factory=list)

    def choose(self, file: Checked, finding: Finding) -> Fix | None:
        if self.has_quit or any(finding.key == each.key for each in self.ignored):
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
            self.ignored.append(finding)
        self.takes_all, self.has_quit = answer == "a", answer == "q"
        return finding.fix if self.takes_all else choices.get(answer)


def _key(typed: str) -> str:
    """The key that was pressed, though the input method was on."""
    answer = unicodedata.normalize("NFKC", typed).strip().lower()
    return {"yes": "y", "no": "n", "ん": "n", "い": "i", "あ": "a"}.get(answer, answer)
