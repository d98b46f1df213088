"""A linter that costs nothing until it meets Japanese."""

import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from gojun.lint.settings import Settings

if TYPE_CHECKING:
    from gojun.lint.linter import Linter, Progress

_MAY_BE_JAPANESE = re.compile("[ぁ-ん]|&#(?:12[34]|[xX]30)")  # hiragana, or an entity for it


class Checker:
    """Use it from one thread. A model given by name is loaded at once, so that a bad one shows."""

    def __init__(self, model: Path | None, device: str) -> None:
        self._model, self._device = model, device
        self._linter: Linter | None = None
        if model:
            self.linter()

    def linter(self) -> "Linter":
        if self._linter is None:
            from gojun.lint.linter import Linter
            from gojun.model.load import load_model

            self._linter = Linter(load_model(self._model, self._device))
        return self._linter

    def steps(
        self, source: str, settings: Settings, filename: str, ignored: Container[str] = ()
    ) -> Iterator["Progress"]:
        """As `Linter.check_in_steps`. A bad model raises here, and not in the iterator."""
        if not _MAY_BE_JAPANESE.search(source):
            return iter(())
        return self.linter().check_in_steps(source, settings, filename, ignored)
