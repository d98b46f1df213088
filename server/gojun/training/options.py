"""The settings of a training run. This module is light, so the command line can import it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Options:
    treebanks: tuple[Path, ...]
    out: Path
    minutes: float
    prose: tuple[Path, ...] = ()
    exclude: tuple[Path, ...] = ()
    start: Path | None = None
    method: str = "one-pass"
    encoder: str = DEFAULT_ENCODER
    layers: int | None = None
    learning_rate: float = 3e-4
    preset: str | None = None
    seed: int = 0
    device: str = "auto"

    def record(self) -> dict[str, object]:
        """As the model folder keeps them: files by name, without their folders."""
        fields = json.loads(json.dumps(asdict(self), default=lambda path: path.name))
        if Path(self.encoder).is_absolute():
            fields["encoder"] = Path(self.encoder).name
        return {key: value for key, value in fields.items() if key not in ("out", "device")}
