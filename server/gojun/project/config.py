"""Settings from `gojun.toml` or `[tool.gojun]`, and the project that a folder belongs to."""

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from gojun.errors import GojunError
from gojun.lint.settings import Language, Sensitivity, Settings
from gojun.project import ignores
from gojun.project.text import read_text

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

VERSION = 1
_KEYS = ("sensitivity", "language", "enable", "disable", "exclude", "keep-together", "dialogue")
_LOOKS_LIKE_SYNTAX = re.compile("[\u3000\xa0＝＂“”’［］，]")
_DEFAULTS = Settings()
_LISTS = (list, tuple, set, frozenset)


@dataclass(frozen=True)
class Project:
    root: Path
    settings: Settings
    config_file: Path | None

    @property
    def ignore_file(self) -> Path:
        return self.root / ignores.FILENAME

    def excludes(self, path: Path) -> bool:
        """Whether `exclude` covers a file or folder. Patterns start at the settings file."""
        path = absolute(path)
        anchor = self.config_file.parent if self.config_file else self.root
        if not self.settings.exclude or anchor not in path.parents:
            return False
        return self._excluded.match_file(path.relative_to(anchor).as_posix() + "/" * path.is_dir())

    @cached_property
    def _excluded(self) -> "GitIgnoreSpec":
        return _compile(self.settings.exclude)


def absolute(path: Path) -> Path:
    """Without `..`, but with links left as the user sees them."""
    return Path(os.path.normpath(path.absolute()))


def find_project(
    folder: Path, fallback_root: Path | None = None, base: Settings = _DEFAULTS
) -> Project:
    """The project of the files in `folder`, with the nearest settings laid over `base`."""
    folder = absolute(folder)
    root = repository = None
    for each in (folder, *folder.parents):
        if (each / ignores.FILENAME).is_file():
            root = root or each
        if config := _read_config(each):
            path, table = config
            return Project(root or each, parse_settings(table, base, str(path)), path)
        if (each / ".git").exists():
            repository = repository or each
    return Project(root or repository or absolute(fallback_root or folder), base, None)


def parse_settings(table: Mapping[str, object], base: Settings, origin: str) -> Settings:
    """`base` with the keys of `table`. `origin` starts the message about a bad one."""
    fields: dict[str, Any] = {}
    for key, value in table.items():
        try:
            fields[key.replace("-", "_")] = _parse(_one_of(key, _KEYS, "key"), value)
        except ValueError as error:
            raise GojunError(f"{origin}: {error}") from error
    return replace(base, **fields)


def _parse(key: str, value: object) -> object:
    if key in ("sensitivity", "language"):
        return _one_of(value, get_args(Sensitivity if key == "sensitivity" else Language), key)
    if key == "dialogue":
        if not isinstance(value, bool):
            raise ValueError(f"{key} must be true or false, without quotes, not {value!r}")
        return value
    if not isinstance(value, _LISTS) or not all(isinstance(v, str) and v for v in value):
        raise ValueError(f'{key} must be a list of strings, like ["a", "b"], not {value!r}')
    if value and key == "exclude":
        if escaped := [pattern for pattern in value if min(pattern) < " "]:
            raise ValueError(f"exclude: in {escaped[0]!r} a backslash was read as an escape; use /")
        _compile(value)
    if key in ("exclude", "keep-together"):
        return tuple(value)
    from gojun.lint.rules import RULES

    return frozenset(_one_of(rule, RULES, "rule") for rule in value)


def _one_of(value: object, choices: Collection[str], kind: str) -> str:
    if isinstance(value, str) and value in choices:
        return value
    from difflib import get_close_matches

    nearest = get_close_matches(str(value).lower(), choices, 1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"use one of {', '.join(choices)}"
    raise ValueError(f"unknown {kind} {value!r}; {hint}")


def _compile(patterns: Collection[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    # Git would match nothing for `drafts\old` or `./drafts`, which is how people write paths.
    slashed = (re.sub(r"\\(?![#!\[\] ])", "/", pattern) for pattern in patterns)
    return GitIgnoreSpec.from_lines(re.sub(r"^(!?)\./", r"\1/", pattern) for pattern in slashed)


def _read_config(folder: Path) -> tuple[Path, dict[str, object]] | None:
    own, shared = folder / "gojun.toml", folder / "pyproject.toml"
    if not (path := next(filter(Path.is_file, (own, shared)), None)):
        return None
    text = read_text(path).text
    if path == shared and "gojun" not in text:  # its faults are none of our business
        return None
    import tomllib

    try:
        table: Any = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        typed = _LOOKS_LIKE_SYNTAX.search(text)
        hint = f"; is the {typed[0]!r} in it meant to be plain ASCII?" if typed else ""
        raise GojunError(f"{path}: not valid TOML: {error}{hint}") from error
    if path == shared:
        tools = table.get("tool")
        if not isinstance(tools, dict) or (table := tools.get("gojun")) is None:
            return None
    if not isinstance(table, dict):
        raise GojunError(f"{path}: tool.gojun must be a table, written [tool.gojun]")
    if (version := table.pop("version", VERSION)) != VERSION:
        raise GojunError(f"{path}: this gojun reads version = {VERSION}, not {version!r}")
    return path, table
