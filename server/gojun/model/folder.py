"""The model folder: a configuration, a vocabulary, int8 weights stored once, and ONNX graphs."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from gojun.errors import GojunError, ModelError
from gojun.model.features import Vocabulary

FORMAT = 2
CONFIG, VOCABULARY, WEIGHTS = "config.json", "vocabulary.json", "weights.safetensors"
SCALE = ".scale"
"""Appended to an int8 tensor's name for the name of its float scales."""


@dataclass(frozen=True)
class Config:
    method: str
    encoder: dict[str, Any]
    """The Hugging Face configuration of the encoder."""
    thresholds: dict[str, float] = field(default_factory=dict)
    """For each sensitivity, the score that a fix must reach."""
    screens: dict[str, float] = field(default_factory=dict)
    """For some sensitivities, the screen's score below which a sentence is not read in full."""
    training: list[dict[str, Any]] = field(default_factory=list)
    """The settings of each run that led to these weights."""


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    """Turn whatever a damaged folder makes a library raise into one line."""
    try:
        yield
    except GojunError:
        raise
    except Exception as error:
        cause = str(error).strip().partition("\n")[0][:200]
        raise ModelError(f"{folder}: the model is missing or damaged: {cause}") from error


def read_config(folder: Path) -> Config:
    fields = json.loads((folder / CONFIG).read_bytes())
    if (version := fields.pop("format")) != FORMAT:
        advice = "upgrade gojun to read it" if version > FORMAT else "train it again"
        raise ModelError(f"{folder}: the model has format {version}; {advice}")
    return Config(**fields)


def write_config(folder: Path, config: Config) -> None:
    text = json.dumps({"format": FORMAT, **asdict(config)}, ensure_ascii=False, indent=1)
    (folder / CONFIG).write_text(text + "\n", "utf-8")


def read_vocabulary(folder: Path) -> Vocabulary:
    return Vocabulary(**json.loads((folder / VOCABULARY).read_bytes()))


def write_vocabulary(folder: Path, vocabulary: Vocabulary) -> None:
    lists = {"pieces": vocabulary.pieces, "tags": vocabulary.tags, "lemmas": vocabulary.lemmas}
    (folder / VOCABULARY).write_text(json.dumps(lists, ensure_ascii=False), "utf-8")
