"""`gojun fix`."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from gojun import markup
from gojun.cli import options, words
from gojun.cli.diff import print_diff
from gojun.cli.review import Review
from gojun.cli.run import STDIN, Checked, Run
from gojun.cli.terminal import printable, say
from gojun.errors import GojunError
from gojun.lint.finding import Edit, combine
from gojun.project.atomic import replace_bytes, writable


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False, allow_dash=True))
@click.option("--diff", is_flag=True, help="Print the changes. Exits with 1 if there are any.")
@click.option("--write", is_flag=True, help="Save every change without asking.")
@options.checking
def fix(paths: Sequence[str], diff: bool, write: bool, **shared: Any) -> None:
    """Reorder the sentences that `check` finds.

    In a terminal it asks about each change, and elsewhere it prints a diff. With -, it copies
    standard input to standard output with every change made.
    """
    if diff and write:
        raise click.UsageError("give either --diff or --write, not both")
    if STDIN in paths and len(paths) > 1:
        raise click.UsageError("give either - or files, not both")
    run = Run(**shared)
    if STDIN in paths and not diff:
        _filter(run)
    elif write or (not diff and sys.stdin.isatty() and sys.stdout.isatty()):
        _save(run, paths, Review(run, takes_all=write))
    else:
        sys.exit(run.status(_preview(run, paths)))
    sys.exit(run.status(found=False))


def _preferred(file: Checked) -> list[Edit]:
    return combine(finding.fix for finding in file.findings)


def _filter(run: Run) -> None:
    for file in run.check([STDIN]):
        data = file.saved.splice(_preferred(file))
        if sys.stdout.isatty():
            say("\n".join(map(printable, data.decode(file.saved.codec).splitlines())))
        else:
            click.echo(data, nl=False)


def _preview(run: Run, paths: Sequence[str]) -> bool:
    changes = undecided = 0
    for file in run.check(paths):
        edits = _preferred(file)
        undecided += sum(finding.fix is None for finding in file.findings)
        with run.carrying_on():
            if edits:
                print_diff(file, file.saved.splice(edits))
                changes += len(edits)
    _sum_up(run, words.count(words.WOULD_FIX, run.language, changes), undecided, err=True)
    return changes > 0


def _save(run: Run, paths: Sequence[str], review: Review) -> None:
    changes = undecided = 0
    for file in run.check(paths):
        with run.carrying_on():
            changes += _save_file(file, review)
        if review.has_quit:
            break
        if review.takes_all:
            undecided += sum(finding.fix is None for finding in file.findings)
    _sum_up(run, words.count(words.FIXED, run.language, changes), undecided, err=False)


def _save_file(file: Checked, review: Review) -> int:
    if not (_preferred(file) if review.takes_all else file.findings):
        return 0
    if review.takes_all and file.path.suffix.lower() not in ("", *markup.EXTENSIONS):
        raise GojunError(
            f"{file.path}: not written: gojun does not know this format, so a fix could break it;"
            " if it is plain text, use `gojun fix -` or review each change in a terminal"
        )
    writable(file.path)  # before the writer answers any questions
    chosen = [review.choose(file, finding) for finding in file.findings]
    if edits := combine(chosen):
        replace_bytes(file.path, file.saved.data, file.saved.splice(edits))
    return len(edits)


def _sum_up(run: Run, changed: str, undecided: int, *, err: bool) -> None:
    if run.files or not run.errors:
        unchanged = (words.UNCHANGED if run.files else words.NO_FILES).say(run.language)
        left = words.count(words.UNDECIDED, run.language, undecided)
        say(run.summary(changed or unchanged, left), err=err)
