"""The torch runner, and the int8 form in which a torch network's weights are stored."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from gojun.model.features import Array
from gojun.model.folder import SCALE, WEIGHTS

_SMALL = 10_000
"""Matrices with fewer numbers stay in float32."""


def quantise(network: nn.Module) -> dict[str, Array]:
    """Embeddings as (rows, width) and linear layers as (inputs, outputs), a scale for each row
    or output. Linear layers use 7 bits, since full int8 overflows on processors without VNNI.
    """
    weights = {name: tensor.cpu() for name, tensor in network.state_dict().items()}
    for name, module in network.named_modules():
        if isinstance(module, nn.Linear | nn.Embedding) and module.weight.numel() >= _SMALL:
            weight, is_linear = weights[f"{name}.weight"], isinstance(module, nn.Linear)
            scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-8) / (63 if is_linear else 127)
            whole = (weight / scale).round().to(torch.int8)
            weights[f"{name}.weight"] = whole.T if is_linear else whole
            weights[f"{name}.weight{SCALE}"] = scale[:, 0] if is_linear else scale
    return {name: tensor.contiguous().numpy() for name, tensor in weights.items()}


def load_weights(network: nn.Module, folder: Path) -> None:
    weights = load_file(folder / WEIGHTS)
    for name in [name for name in weights if name + SCALE in weights]:
        scale = weights.pop(name + SCALE)
        weights[name] = (weights[name] * scale).T if scale.ndim == 1 else weights[name] * scale
    network.load_state_dict(weights)


def autocast(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it. Emulated, it is 30 times slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


class TorchRunner:
    batch_size = 64
    workers = 1

    def __init__(self, network: nn.Module) -> None:
        self._network = network.eval()
        self._device = next(network.parameters()).device

    def run(self, stage: str, *inputs: Array) -> Sequence[Array]:
        tensors = [torch.from_numpy(array).to(self._device) for array in inputs]
        half = torch.autocast(self._device.type, torch.float16, enabled=self._device.type != "cpu")
        with torch.no_grad(), half:
            outputs = getattr(self._network, stage)(*tensors)
        outputs = [outputs] if isinstance(outputs, Tensor) else outputs
        return [output.float().cpu().numpy() for output in outputs]
