"""Features, the network, its runners, and the decoding that they share."""

from pathlib import Path

MAX_WORDS = 255
"""Morphemes in the longest sentence that the model reads."""


def shipped() -> Path:
    """The default model: inside the package when installed, beside `server/` in a checkout."""
    package = Path(__file__).parents[1]
    return package / "models" if (package / "models").is_dir() else package.parents[1] / "models"
