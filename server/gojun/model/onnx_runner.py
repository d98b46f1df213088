"""The CPU runner: the int8 graphs under ONNX Runtime."""

import os
from collections.abc import Sequence
from pathlib import Path

from gojun.model.features import Array
from gojun.model.folder import SCALE, read_weights
from gojun.model.parallel import cores

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, as the library loads

import onnxruntime

onnxruntime.disable_telemetry_events()


def _names(graph: bytes, tensor: str) -> bool:
    """Protocol buffers store a short string after its length, so no parser is needed."""
    return bytes([len(tensor)]) + tensor.encode() in graph


def _session(graph: bytes, weights: dict[str, Array]) -> onnxruntime.InferenceSession:
    scales = [name for name in weights if name.endswith(SCALE) and _names(graph, name)]
    names = [*scales, *(name.removesuffix(SCALE) for name in scales)]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    # The further passes take longer at each start than they save on a long file.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(weights[name]) for name in names]
    options.add_external_initializers(names, values)
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class OnnxRunner:
    """One unpadded sentence a call, a call on each core.

    Activations are quantised with one scale a call, so in a batch a sentence's scores would move
    with its neighbours.
    """

    batch_size = 1

    def __init__(self, folder: Path) -> None:
        self.workers = cores()
        self._sessions = {}
        weights = read_weights(folder)
        for path in folder.glob("*.onnx"):
            session = _session(path.read_bytes(), weights)
            self._sessions[path.stem] = session, [each.name for each in session.get_inputs()]

    def run(self, stage: str, *inputs: Array) -> Sequence[Array]:
        session, names = self._sessions[stage]
        return session.run(None, dict(zip(names, inputs, strict=True)))  # type: ignore[no-any-return]
