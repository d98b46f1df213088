"""Which device to run on. torch is imported only when it may have a GPU to offer."""

import importlib.util
import platform

from gojun.errors import GojunError


def torch_may_have_gpu() -> bool:
    """Judged by torch's package alone, since importing it takes seconds."""
    if not importlib.util.find_spec("torch"):
        return False
    from importlib import metadata  # a twentieth of a short run

    try:
        version = metadata.version("torch")
    except metadata.PackageNotFoundError:  # only a folder of that name
        return False
    if platform.system() == "Darwin":
        return platform.machine() == "arm64"
    # Windows builds with CUDA say so in their version, and Linux builds without it do.
    return "+cpu" not in version and ("+" in version or platform.system() == "Linux")


def choose_device(name: str) -> str:
    """cuda, mps or cpu. `auto` takes the first of them that is present."""
    if name == "cpu" or (name == "auto" and not torch_may_have_gpu()):
        return "cpu"
    try:
        import torch
    except ImportError as error:
        raise GojunError(f"--device {name} needs gojun installed with its gpu extra") from error
    present = {"cuda": torch.cuda.is_available(), "mps": torch.mps.is_available(), "cpu": True}
    if name == "auto":
        return next(device for device in present if present[device])
    if not present.get(name):
        raise GojunError(f"--device {name}: torch finds no such device on this machine")
    return name
