"""The manuscripts in a folder."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gojun import markup
from gojun.errors import GojunError
from gojun.project.config import Project, absolute
from gojun.project.text import accessing

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_Ignores = list[tuple[Path, "GitIgnoreSpec"]]
"""Git's patterns and the folders that they start at, the outermost first."""

_OTHER_PEOPLES = {".git", ".hg", ".svn", ".tox", ".venv", "node_modules", "site-packages"}


def manuscripts(folder: Path, project_of: Callable[[Path], Project]) -> Iterator[Path | GojunError]:
    """Its files in known formats, sorted, with an error for each folder that cannot be searched."""

    def search(here: Path, outer: _Ignores | None) -> Iterator[Path | GojunError]:
        try:
            with accessing(here):
                project = project_of(here)
                ignores = _inherited(absolute(here), project) if outer is None else outer
                ignores = ignores + _read(absolute(here), ".gitignore")
                paths = [
                    path
                    for path in sorted(here.iterdir())
                    if _is_wanted(path) and not (_ignored(path, ignores) or project.excludes(path))
                ]
        except GojunError as error:
            yield error
            return
        for path in paths:
            yield from search(path, ignores) if path.is_dir() else [path]

    return search(folder, None)


def _is_wanted(path: Path) -> bool:
    if path.is_dir():
        return path.name not in _OTHER_PEOPLES and not path.is_symlink()
    # Beside each file, macOS leaves a binary one named ._NAME on other systems' disks.
    is_known = path.suffix.lower() in markup.EXTENSIONS and not path.name.startswith("._")
    return is_known and path.is_file()


def _inherited(folder: Path, project: Project) -> _Ignores:
    """The patterns from above a folder. One that they ignore was asked for in spite of them."""
    top = next((p for p in (folder, *folder.parents) if (p / ".git").exists()), project.root)
    ignores = _read(top, ".git/info/exclude")
    for parent in reversed(folder.parents):
        if parent.is_relative_to(top):
            ignores += _read(parent, ".gitignore")
    return [] if _ignored(folder, ignores) else ignores


def _read(folder: Path, name: str) -> _Ignores:
    if not (folder / name).is_file():
        return []
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec.from_lines([])
    for line in (folder / name).read_text("utf-8-sig", "surrogateescape").split("\n"):
        with suppress(ValueError):  # as git passes over a bad pattern
            spec += GitIgnoreSpec.from_lines([line])
    return [(folder, spec)]


def _ignored(path: Path, ignores: _Ignores) -> bool:
    path, slash = absolute(path), "/" * path.is_dir()
    for folder, spec in reversed(ignores):
        if folder != path:
            verdict = spec.check_file(path.relative_to(folder).as_posix() + slash).include
            if verdict is not None:
                return verdict
    return False
