"""A linter that costs nothing until it meets Japanese."""

import re
from collections.abc import Container, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gojun.lint.settings import Settings
from gojun.model import shipped

if TYPE_CHECKING:
    from gojun.lint.linter import Linter, Progress
    from gojun.model.reading import Model

_MAY_BE_JAPANESE = re.compile("[ぁ-ん]|&#(?:12[34]|[xX]30)")  # hiragana, or an entity for it


class Checker:
    """Use it from one thread. A named model or device is tried at once, so a bad one shows."""

    def __init__(self, model: Path | None, device: str, *, cached: bool = False) -> None:
        self._model, self._device, self._cached = model, device, cached
        if model or device not in ("auto", "cpu"):
            _ = self.linter.model

    def _load(self) -> "Model":
        from gojun.model.load import load_model

        return load_model(self._model, self._device)

    @cached_property
    def linter(self) -> "Linter":
        from gojun.lint.linter import Linter

        if not self._cached:
            return Linter(self._load)
        from gojun.project.cache import DiskCache

        return Linter(self._load, DiskCache(self._model or shipped()))

    def steps(
        self, source: str, settings: Settings, filename: str, ignored: Container[str] = ()
    ) -> Iterator["Progress"]:
        """As `Linter.check_in_steps`."""
        if not _MAY_BE_JAPANESE.search(source):
            return iter(())
        return self.linter.check_in_steps(source, settings, filename, ignored)
