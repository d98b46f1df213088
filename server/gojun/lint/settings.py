"""Settings that mean the same on the command line, in an editor and from Python."""

from dataclasses import dataclass
from typing import Literal

Sensitivity = Literal["low", "normal", "high", "max"]
Language = Literal["ja", "en"]


@dataclass(frozen=True)
class Settings:
    sensitivity: Sensitivity = "normal"
    language: Language = "ja"
    enable: frozenset[str] = frozenset()
    """Rules to switch on though the sensitivity leaves them off."""
    disable: frozenset[str] = frozenset()
    exclude: tuple[str, ...] = ()
    """Paths to skip, as .gitignore patterns."""
    keep_together: tuple[str, ...] = ()
    """Phrases that a fix must never split."""
    dialogue: bool = False
    """Check speech inside 「」 too, as for fiction."""

    def is_on(self, rule: str) -> bool:
        by_default = rule != "ambiguous-modifier" or self.sensitivity == "high"
        return rule not in self.disable and (by_default or rule in self.enable)
