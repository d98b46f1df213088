"""A torch network into int8 weights and ONNX graphs that read them from the same file."""

import io
import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from safetensors.numpy import save
from torch import Tensor, nn

from gojun.model.features import LEMMA, LINK_BUNSETSU, LINK_SIZES, Array
from gojun.model.folder import SCALE, WEIGHTS
from gojun.model.network import Network
from gojun.model.onnx_runner import open_session
from gojun.model.torch_runner import quantise

_Stored = dict[str, onnx.TensorProto]


class Stage(NamedTuple):
    """Sample inputs of one of a network's methods, each with its axes that vary in length."""

    inputs: dict[str, tuple[Tensor, list[int]]]
    outputs: list[str]


class _Method(nn.Module):
    def __init__(self, network: nn.Module, name: str) -> None:
        super().__init__()
        self.network, self.name = network, name

    def forward(self, *inputs: Tensor) -> Any:
        return getattr(self.network, self.name)(*inputs)


def one_pass_stages(network: Network) -> dict[str, Stage]:
    width = network.boundary.in_features
    words = torch.ones(1, 7, LEMMA + 1, dtype=torch.int64)
    spans = torch.tensor([[[1, 2], [3, 3], [4, 6]]])
    links = torch.zeros(2, LINK_BUNSETSU + LINK_SIZES, dtype=torch.int64)
    scorer = Stage({"vectors": (torch.zeros(3, width), [0]), "links": (links, [0])}, ["odds"])
    return {
        "screen": Stage({"words": (words.repeat(2, 1, 1), [0, 1])}, ["suspicion"]),
        "encode": Stage({"words": (words, [1])}, ["hidden", "starts"]),
        "attach": Stage(
            {"hidden": (torch.zeros(1, 7, width), [1]), "spans": (spans, [1])},
            ["vectors", "arcs", "conjuncts"],
        ),
        "swap": scorer,
        "comma": scorer,
    }


def export(network: nn.Module, stages: Mapping[str, Stage], folder: Path) -> None:
    network = network.cpu().eval()
    stored = _store(quantise(network), folder)
    for name, stage in stages.items():
        model = _trace(_Method(network, name).eval(), stage)
        _use_int8(model.graph, stored)
        model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
        _optimise(model, stored, folder / f"{name}.onnx")


def _trace(method: _Method, stage: Stage) -> onnx.ModelProto:
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            method,
            tuple(sample for sample, _ in stage.inputs.values()),
            file,  # type: ignore[arg-type]
            input_names=list(stage.inputs),
            output_names=stage.outputs,
            dynamic_axes={name: axes for name, (_, axes) in stage.inputs.items()},
            do_constant_folding=False,  # it would rename the weights
            opset_version=20,
            dynamo=False,
        )
    model = onnx.load_from_string(file.getvalue())
    for node in model.graph.node:
        node.name = node.doc_string = ""  # they hold the paths of source files
    return model


def _use_int8(graph: onnx.GraphProto, weights: _Stored) -> None:
    """Swap each large float matrix for its int8 form, which is left outside the graph."""
    stored = {}
    for tensor in list(graph.initializer):
        name = tensor.name.removeprefix("network.")
        if name + SCALE in weights:
            stored[tensor.name] = name
            graph.initializer.remove(tensor)
            graph.initializer.extend(weights[n] for n in (name, name + SCALE))
    nodes = []
    for node in graph.node:
        kind, inputs, out = node.op_type, list(node.input), node.output[0]
        if kind in ("Transpose", "Identity") and inputs[0] in stored:
            stored[out] = stored[inputs[0]]
        elif kind in ("MatMul", "Gemm") and inputs[1] in stored:
            name = stored[inputs[1]]
            operands = [inputs[0], name, name + SCALE, "", *inputs[2:]]
            nodes.append(
                helper.make_node("DynamicQuantizeMatMul", operands, [out], domain="com.microsoft")
            )
        elif kind == "Gather" and inputs[0] in stored:
            name = stored[inputs[0]]
            nodes += [
                helper.make_node("Gather", [name, inputs[1]], [f"{out}.int8"]),
                helper.make_node("Cast", [f"{out}.int8"], [f"{out}.float"], to=1),
                helper.make_node("Gather", [name + SCALE, inputs[1]], [f"{out}.factor"]),
                helper.make_node("Mul", [f"{out}.float", f"{out}.factor"], [out]),
            ]
        else:
            nodes.append(node)
    del graph.node[:]
    graph.node.extend(nodes)


def _optimise(model: onnx.ModelProto, stored: _Stored, path: Path) -> None:
    """Fold constants and fuse nodes here, and not at every start."""
    path.write_bytes(model.SerializeToString())
    open_session(path, optimised=path)
    model = onnx.load(path, load_external_data=False)
    for tensor in model.graph.initializer:
        if tensor.name + SCALE in stored or tensor.name.endswith(SCALE):
            tensor.CopyFrom(stored[tensor.name])
    del model.graph.value_info[:]
    path.write_bytes(model.SerializeToString())


def _store(weights: dict[str, Array], folder: Path) -> _Stored:
    """Write the weights, and point at each one's bytes, for ONNX Runtime to map from the file."""
    data = save(weights)
    (folder / WEIGHTS).unlink(missing_ok=True)  # a running server may have mapped the old file
    (folder / WEIGHTS).write_bytes(data)
    base = 8 + int.from_bytes(data[:8], "little")
    header, stored = json.loads(data[8:base]), {}
    for name, array in weights.items():
        stored[name] = tensor = numpy_helper.from_array(np.zeros(0, array.dtype), name)
        tensor.dims[:] = array.shape
        offset = base + header[name]["data_offsets"][0]
        onnx.external_data_helper.set_external_data(tensor, WEIGHTS, offset, array.nbytes)
        tensor.ClearField("raw_data")
    return stored
