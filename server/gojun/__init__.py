"""gojun finds Japanese sentences with hard-to-read word order, and offers a better one."""

import os
import threading
from collections.abc import Collection, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from gojun.errors import GojunError
from gojun.lint.finding import Finding, Fix, apply, combine
from gojun.lint.settings import Settings

if TYPE_CHECKING:
    from gojun.project.checker import Checker

__all__ = ["Finding", "Fix", "GojunError", "arrange", "check", "fix"]

_lock = threading.Lock()
"""A linter serves one thread at a time, and keeps every core busy by itself."""


def check(
    text: str,
    *,
    filename: str | os.PathLike[str] = "",
    model: str | os.PathLike[str] | None = None,
    device: str = "auto",
    **settings: str | bool | Collection[str],
) -> list[Finding]:
    """The findings in `text`, in order. `filename` only picks the format: no file is read.

    `settings` are the keys of gojun.toml, such as `sensitivity="high"` or `keep_together=[...]`.
    Raises GojunError for a bad setting or model.
    """
    from gojun.project.config import parse_settings

    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    table = {key.replace("_", "-"): value for key, value in settings.items()}
    parsed = parse_settings(table, Settings(), "gojun")
    with _lock:
        checker = _checker(Path(model).absolute() if model else None, device)
        steps = checker.steps(text, parsed, Path(filename).name)
        return [finding for step in steps for finding in step.findings]


def fix(
    text: str,
    *,
    filename: str | os.PathLike[str] = "",
    model: str | os.PathLike[str] | None = None,
    device: str = "auto",
    **settings: str | bool | Collection[str],
) -> str:
    """`text` with the preferred fix of every finding. The arguments are those of `check`."""
    findings = check(text, filename=filename, model=model, device=device, **settings)
    return apply(text, combine(finding.fix for finding in findings))


def arrange(
    bunsetsu: Sequence[str],
    heads: Sequence[int],
    *,
    conjunct: Sequence[bool] | None = None,
    model: str | os.PathLike[str] | None = None,
    device: str = "auto",
) -> list[str]:
    """The bunsetsu of a dependency tree in their best order, whatever order they come in.

    `heads[i]` is the index of the head of bunsetsu i, or -1 for the root. `conjunct[i]` says that
    it is coordinated with its head. Raises GojunError where they make no tree.
    """
    from gojun.order.arrange import best_order

    with _lock:
        loaded = _checker(Path(model).absolute() if model else None, device).linter.model
        return [bunsetsu[i] for i in best_order(loaded, bunsetsu, heads, conjunct)]


@lru_cache(maxsize=4)
def _checker(model: Path | None, device: str) -> "Checker":
    from gojun.project.checker import Checker

    return Checker(model, device)
