"""A GPU beside the CPU model."""

import logging
from collections.abc import Callable, Sequence

from gojun.model.reading import Model, Reading
from gojun.syntax.morphemes import Morphemes
from gojun.syntax.tree import Tree

PAYS_AFTER = 3000
"""Sentences. The CPU reads about this many in the time it takes to start torch and a GPU."""


class Accelerated:
    """The GPU previews sentences in bulk. Whatever may be a finding is read again on the CPU,
    so every machine gives the same findings.
    """

    def __init__(self, cpu: Model, start: Callable[[], Model | None], wait: int) -> None:
        """`start` is called once `wait` sentences have gone by, and gives None without a GPU."""
        self.config = cpu.config
        self._cpu, self._start, self._wait = cpu, start, wait
        self._gpu: Model | None = None

    def preview(self, sentences: Sequence[Morphemes]) -> list[Reading] | None:
        try:
            if 0 <= self._wait < len(sentences):
                self._wait = -1
                self._gpu = self._start()
            self._wait -= len(sentences)
            return self._gpu.read(sentences) if self._gpu else None
        except RuntimeError as error:
            if "out of memory" not in str(error):  # MPS has no exception class for it
                raise
            self._gpu = None
            logging.getLogger("gojun").warning("the GPU is out of memory; going on with the CPU")
            return None

    def screen(self, sentences: Sequence[Morphemes]) -> list[float]:
        return self._cpu.screen(sentences)

    def read(self, sentences: Sequence[Morphemes | Tree]) -> list[Reading]:
        return self._cpu.read(sentences)

    def commas(self, reading: Reading, order: Sequence[int]) -> list[float]:
        return self._cpu.commas(reading, order)
