"""One run over the paths on a command line: read each file, check it, and count."""

import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gojun.cli import options, words
from gojun.cli.discovery import manuscripts
from gojun.cli.terminal import ProgressLine, complain, warn
from gojun.errors import GojunError, ModelError
from gojun.lint.finding import Finding
from gojun.lint.rules import SKIPPED
from gojun.lint.settings import Language, Settings
from gojun.project.checker import Checker
from gojun.project.config import Project, absolute, find_project, parse_settings
from gojun.project.ignores import read_ignores
from gojun.project.text import SavedText, accessing, line_starts, read_stream, read_text

if TYPE_CHECKING:
    from gojun.lint.linter import Progress
    from gojun.lint.verdict import Skip

STDIN = "-"


@dataclass(frozen=True)
class Checked:
    path: Path
    saved: SavedText
    project: Project
    language: Language
    findings: list[Finding]

    @cached_property
    def line_starts(self) -> list[int]:
        return line_starts(self.saved.text)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, from 1, in code points."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1


class Run:
    def __init__(
        self,
        *,
        sensitivity: str | None,
        language: Language | None,
        model: Path | None,
        device: str,
        stdin_filename: str | None,
        no_cache: bool,
    ) -> None:
        options.single_threaded_numpy()
        self.checker = Checker(model, device, cached=not no_cache)
        self.stdin_path = Path(stdin_filename or STDIN)
        self.language = language or Settings().language
        """For the summary: that of the last file."""
        self.errors: list[str] = []
        self.files = self.excluded = 0
        given = {"sensitivity": sensitivity, "language": language}
        self._given = {key: value for key, value in given.items() if value}
        self._ignores = cache(read_ignores)
        self.project_of = cache(_project_of)

    def settings(self, project: Project) -> Settings:
        return parse_settings(self._given, project.settings, "the command line")

    def fail(self, error: GojunError) -> None:
        """Report an error, once however many files it concerns."""
        if str(error) not in self.errors:
            self.errors.append(str(error))
            complain(error)

    @contextmanager
    def carrying_on(self) -> Iterator[None]:
        try:
            yield
        except GojunError as error:
            self.fail(error)

    def summary(self, *sentences: str) -> str:
        """What a command has to say, and then what it left out."""
        skipped = words.count(words.EXCLUDED, self.language, self.excluded)
        errors = words.count(words.ERRORS, self.language, len(self.errors))
        return ("" if self.language == "ja" else " ").join(
            filter(None, [*sentences, skipped, errors])
        )

    def status(self, found: bool) -> int:
        return 2 if self.errors else int(found)

    def check(self, arguments: Sequence[str]) -> Iterator[Checked]:
        """A bad file is reported and passed over; a bad model ends the run."""
        progress = ProgressLine()
        paths = list(self._paths(arguments))
        for number, (path, is_stdin) in enumerate(paths, 1):
            try:
                with accessing(path):
                    project = self.project_of(path.parent)
                    ignored = self._ignores(project.ignore_file)
                    is_excluded = path.name != STDIN and project.excludes(path)
                    settings = self.settings(project)
                    self.language = settings.language
                    self.excluded += is_excluded
                    if is_excluded and not is_stdin:
                        continue
                    saved = read_stdin(str(path)) if is_stdin else read_text(path)
            except GojunError as error:
                self.fail(error)
                continue
            source = "" if is_excluded else saved.text
            steps = self.checker.steps(source, settings, path.name, ignored)
            try:
                findings, skipped = _gather(steps, progress, f"[{number}/{len(paths)}]", path)
            except ModelError:
                raise
            except Exception as error:
                cause = error if isinstance(error, GojunError) else f"a bug in gojun: {error!r}"
                self.fail(GojunError(f"{path}: not checked: {cause}"))
                continue
            self.files += not is_excluded
            checked = Checked(path, saved, project, settings.language, findings)
            for offset, why in skipped:
                warn(
                    f"{path}:{checked.position(offset)[0]}: {SKIPPED[why.value].say(self.language)}"
                )
            yield checked

    def _paths(self, arguments: Sequence[str]) -> Iterator[tuple[Path, bool]]:
        """Each file once, under however many names, and whether it is standard input."""
        seen = set()
        for argument in dict.fromkeys(arguments):
            if argument == STDIN:
                yield self.stdin_path, True
                continue
            named = Path(argument)
            with self.carrying_on(), accessing(named):
                if not argument:  # an unset variable in a script must not mean "everything here"
                    raise GojunError("an empty path; write . for the current folder")
                for path in manuscripts(named, self.project_of) if named.is_dir() else [named]:
                    if isinstance(path, GojunError):
                        self.fail(path)
                    elif (real := path.resolve() if path.exists() else path) not in seen:
                        seen.add(real)
                        yield path, False


def _gather(
    steps: Iterator["Progress"], progress: ProgressLine, count: str, path: Path
) -> tuple[list[Finding], list[tuple[int, "Skip"]]]:
    findings, skipped = [], []
    with closing(progress):
        progress.show(f"{count}   0% {path}")
        for step in steps:
            findings += step.findings
            skipped += step.skipped
            progress.show(f"{count} {step.done / max(1, step.total):4.0%} {path}")
    return findings, skipped


def read_stdin(name: str) -> SavedText:
    return read_stream(sys.stdin.buffer, name)


def _project_of(folder: Path) -> Project:
    here = Path.cwd()
    return find_project(folder, here if absolute(folder).is_relative_to(here) else None)
