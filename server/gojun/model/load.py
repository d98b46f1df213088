"""Open a model folder on a device."""

from pathlib import Path

from gojun.errors import GojunError
from gojun.model.folder import loading, read_config, read_vocabulary, shipped
from gojun.model.one_pass import OnePass
from gojun.model.onnx_runner import OnnxRunner
from gojun.model.reading import Model
from gojun.syntax.morphemes import analyse


def load_model(folder: Path | None = None, device: str = "auto") -> Model:
    """The model in `folder`, or the shipped one."""
    folder = folder or shipped()
    if device not in ("auto", "cpu"):
        raise GojunError(f"--device {device}: checking runs on the CPU only")
    with loading(folder):
        model = OnePass(read_config(folder), read_vocabulary(folder), OnnxRunner(folder))
        # Damage must show now, as one line, and not in the middle of a file.
        [reading] = model.read([analyse("私は本を図書館で読んだ。")])
        model.commas(reading, range(len(reading.tree)))
    return model
