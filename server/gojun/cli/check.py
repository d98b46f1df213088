"""`gojun check`."""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from gojun.cli import options, words
from gojun.cli.formats import FORMATS, Found, portable
from gojun.cli.run import Run
from gojun.cli.terminal import printable, say
from gojun.lint.finding import Finding
from gojun.project.ignores import add_ignores


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(readable=False, allow_dash=True))
@click.option(
    "--format",
    "output",
    type=click.Choice(list(FORMATS)),
    default="text",
    show_default=True,
    help="How to print the findings.",
)
@click.option(
    "--update-baseline",
    is_flag=True,
    help="Add every finding to the project's ignore file, so that only new ones are reported.",
)
@options.checking
def check(paths: Sequence[str], output: str, update_baseline: bool, **shared: Any) -> None:
    """List findings in files and folders.

    The default is the current folder, and - is standard input. Exits with 0 for no findings,
    1 for findings and 2 for an error.
    """
    run, paths = Run(**shared), paths or ["."]
    if update_baseline:
        _update_baseline(run, paths)
        sys.exit(run.status(found=False))
    fixable = Counter[bool]()

    def found() -> Found:
        for file in run.check(paths):
            for finding in file.findings:
                fixable[finding.fix is not None] += 1
                yield file, finding

    FORMATS[output](found(), run.errors)
    if output in ("text", "concise") and (run.files or not run.errors):
        checked = words.checked(run.language, run.files, fixable.total())
        summary = run.summary(checked, words.count(words.FIXABLE, run.language, fixable[True]))
        say(summary, err=output == "concise")
    sys.exit(run.status(bool(fixable)))


def _update_baseline(run: Run, paths: Sequence[str]) -> None:
    baselines: defaultdict[Path, dict[str, Finding]] = defaultdict(dict)
    for file in run.check(paths):
        for finding in file.findings:
            baselines[file.project.ignore_file][finding.key] = finding
    added = []
    for path, findings in baselines.items():
        with run.carrying_on():
            add_ignores(path, findings.values())
            name = printable(str(portable(path)))
            added.append(words.count(words.BASELINE, run.language, len(findings), path=name))
    say(run.summary(*added or [words.UNCHANGED.say(run.language)]))
