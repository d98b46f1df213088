"""Features, the network, its runners, and the decoding that they share."""

from pathlib import Path

from gojun.bundle import bundled

MAX_WORDS = 255
"""Morphemes in the longest sentence that the model reads."""


def shipped() -> Path:
    """The default model."""
    return bundled("models")
