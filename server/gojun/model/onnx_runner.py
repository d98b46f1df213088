"""The CPU runner: the int8 graphs under ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gojun.model.features import Array
from gojun.model.parallel import cores

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, as the library loads

import onnxruntime

onnxruntime.disable_telemetry_events()


def open_session(graph: Path, optimised: Path | None = None) -> onnxruntime.InferenceSession:
    """The graph runs as it stands, unless it is to be written to the file `optimised`."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    levels = onnxruntime.GraphOptimizationLevel
    options.graph_optimization_level = levels.ORT_DISABLE_ALL
    if optimised:  # Any higher level would tie the graph to this processor.
        options.graph_optimization_level = levels.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(optimised)
    # Version 1.24.1 refuses weights behind a symbolic link, which some installers make.
    return onnxruntime.InferenceSession(graph.resolve(), options, ["CPUExecutionProvider"])


def _start(graph: Path) -> tuple[onnxruntime.InferenceSession, list[str]]:
    session = open_session(graph)
    return session, [each.name for each in session.get_inputs()]


class OnnxRunner:
    """The encoder takes one unpadded sentence a call, a call on each core.

    Activations are quantised with one scale a call, so in a batch a sentence's scores would move
    with its neighbours. The screen computes in float32, and takes batches.
    """

    batch_size = 1

    def __init__(self, folder: Path) -> None:
        """The sessions open while the caller loads the rest."""
        self.workers = cores()
        pool = ThreadPoolExecutor(2)
        self._sessions = {path.stem: pool.submit(_start, path) for path in folder.glob("*.onnx")}
        pool.shutdown(wait=False)

    def run(self, stage: str, *inputs: Array) -> Sequence[Array]:
        session, names = self._sessions[stage].result()
        return session.run(None, dict(zip(names, inputs, strict=True)))  # type: ignore[no-any-return]
