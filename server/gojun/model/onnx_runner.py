"""The CPU runner: the int8 graphs under ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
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


def open_session(
    graph: bytes, weights: dict[str, Array], optimised: Path | None = None
) -> onnxruntime.InferenceSession:
    """The graph is run as it stands, unless it is to be written to the file `optimised`."""
    scales = [name for name in weights if name.endswith(SCALE) and _names(graph, name)]
    names = [*scales, *(name.removesuffix(SCALE) for name in scales)]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    levels = onnxruntime.GraphOptimizationLevel
    options.graph_optimization_level = levels.ORT_DISABLE_ALL
    if optimised:  # The one higher level would tie the graph to this processor.
        options.graph_optimization_level = levels.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(optimised)
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(weights[name]) for name in names]
    options.add_external_initializers(names, values)
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class OnnxRunner:
    """The encoder takes one unpadded sentence a call, a call on each core.

    Activations are quantised with one scale a call, so in a batch a sentence's scores would move
    with its neighbours. The screen computes in float32, and takes batches.
    """

    batch_size = 1

    def __init__(self, folder: Path) -> None:
        self.workers = cores()
        weights = read_weights(folder)

        def start(path: Path) -> tuple[onnxruntime.InferenceSession, list[str]]:
            session = open_session(path.read_bytes(), weights)
            return session, [each.name for each in session.get_inputs()]

        # The sessions open while the caller loads the rest.
        pool = ThreadPoolExecutor(2)
        self._sessions = {path.stem: pool.submit(start, path) for path in folder.glob("*.onnx")}
        pool.shutdown(wait=False)

    def run(self, stage: str, *inputs: Array) -> Sequence[Array]:
        session, names = self._sessions[stage].result()
        return session.run(None, dict(zip(names, inputs, strict=True)))  # type: ignore[no-any-return]
