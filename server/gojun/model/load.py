"""Open a model folder on a device."""

from pathlib import Path

from gojun.errors import GojunError
from gojun.model import shipped
from gojun.model.accelerated import PAYS_AFTER, Accelerated
from gojun.model.devices import choose_device, torch_may_have_gpu
from gojun.model.folder import Config, loading, read_config, read_vocabulary
from gojun.model.one_pass import OnePass
from gojun.model.onnx_runner import OnnxRunner
from gojun.model.pairs import PUBLISHED, PairModel
from gojun.model.reading import Model
from gojun.syntax.morphemes import analyse


def load_model(folder: Path | None = None, device: str = "auto") -> Model:
    """The model in `folder`, or the shipped one."""
    folder = folder or shipped()
    with loading(folder):
        config = read_config(folder)
        load = _load_published if config.method in PUBLISHED else _load_one_pass
        model = load(folder, config, device)
        # Damage must show now, as one line, and not in the middle of a file.
        model.screen(sentences := [analyse("本を家で読む。")])
        [reading] = model.read(sentences)
        model.commas(reading, range(len(reading.tree)))
    return model


def load_in_torch(folder: Path, device: str) -> Model:
    """A one-pass model under torch, in half precision on a GPU."""
    from gojun.model.network import Network
    from gojun.model.torch_runner import TorchRunner, load_weights

    config, vocabulary = read_config(folder), read_vocabulary(folder)
    network = Network(config.encoder, vocabulary)
    load_weights(network, folder)
    return OnePass(config, vocabulary, TorchRunner(network.to(device)))


def _load_one_pass(folder: Path, config: Config, device: str) -> Model:
    runner = OnnxRunner(folder)
    cpu = OnePass(config, read_vocabulary(folder), runner)
    if device == "cpu" or (device == "auto" and not torch_may_have_gpu()):
        return cpu
    if device != "auto":
        choose_device(device)

    def start() -> Model | None:
        chosen = choose_device(device)
        return None if chosen == "cpu" else load_in_torch(folder, chosen)

    return Accelerated(cpu, start, PAYS_AFTER if device == "auto" else 0)


def _load_published(folder: Path, config: Config, device: str) -> Model:
    try:
        from gojun.model.pair_network import load_pair_network
    except ImportError as error:
        needs = f"a model of method {config.method} needs gojun installed with its gpu extra"
        raise GojunError(f"{folder}: {needs}") from error
    network = load_pair_network(folder, config).to(choose_device(device))
    return PairModel(config, network.odds, load_model(device="cpu"))
