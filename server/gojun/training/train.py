"""`gojun train`: from corpora to a calibrated model folder."""

import json
import sys
import zlib
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

import torch

from gojun.errors import GojunError
from gojun.model import folder
from gojun.model.features import Vocabulary
from gojun.model.folder import Config
from gojun.model.load import load_model
from gojun.model.network import Network
from gojun.model.one_pass import OnePass
from gojun.model.torch_runner import TorchRunner, load_weights
from gojun.training import corpora
from gojun.training.corpora import Parsed, Prose, is_aside
from gojun.training.examples import batches
from gojun.training.export import export, one_pass_stages
from gojun.training.loop import Schedule, fit
from gojun.training.losses import one_pass_losses
from gojun.training.pretrained import DEFAULT_ENCODER, new_network
from gojun.training.teach import taught, teach

_TEACHER_SHARE, _PARSING_SHARE = 0.2, 0.15
"""Of the minutes, when there is prose to parse. A model given by `start` is the teacher."""


@dataclass(frozen=True)
class Options:
    treebanks: tuple[Path, ...]
    out: Path
    minutes: float
    prose: tuple[Path, ...] = ()
    exclude: tuple[Path, ...] = ()
    start: Path | None = None
    encoder: str = DEFAULT_ENCODER
    layers: int | None = None
    learning_rate: float = 3e-4
    seed: int = 0
    device: str = "auto"


def _device(name: str) -> torch.device:
    present = {"cuda": torch.cuda.is_available(), "mps": torch.mps.is_available(), "cpu": True}
    if name != "auto" and not present[name]:
        raise GojunError(f"--device {name}: torch finds no such device on this machine")
    return torch.device(next(filter(present.get, present)) if name == "auto" else name)


def _record(options: Options) -> dict[str, object]:
    """The options as the model folder keeps them: files by name, without their folders."""
    fields = json.dumps(asdict(options), default=lambda path: path.name)
    return {k: v for k, v in json.loads(fields).items() if k not in ("out", "device")}


def _read(options: Options) -> tuple[list[Parsed], list[Prose]]:
    """The sentences with trees, and those still without, each once."""
    seen = corpora.read_exclusions(options.exclude)
    sentences: list[Parsed | Prose] = []
    for path in options.treebanks:
        sentences += corpora.read_treebank(path)
    for path in options.prose:
        sentences += corpora.read_prose(path)
    trees, prose = [], []
    for sentence in sorted(sentences, key=lambda each: isinstance(each, Prose)):
        if (mark := corpora.fingerprint(sentence.text)) not in seen:
            seen.add(mark)
            if isinstance(sentence, Parsed):
                trees.append(sentence)
            else:
                prose.append(sentence)
    if not any(len(tree.heads) > 1 and not is_aside(tree) for tree in trees):
        raise GojunError("the treebanks leave no sentence to train on")
    return trees, prose


def _begin(options: Options, texts: list[str]) -> tuple[Network, Config, Vocabulary]:
    if options.start is None:
        network, encoder, vocabulary = new_network(options.encoder, options.layers, texts)
        return network, Config("one-pass", encoder), vocabulary
    with folder.loading(options.start):
        config = folder.read_config(options.start)
        vocabulary = folder.read_vocabulary(options.start)
        network = Network(config.encoder, vocabulary)
        load_weights(network, options.start)
    return network, config, vocabulary


def train(options: Options) -> None:
    """Run again with the same options, it goes on from its last checkpoint."""
    device = _device(options.device)
    torch.manual_seed(options.seed)
    trees, prose = _read(options)
    network, config, vocabulary = _begin(options, [each.text for each in (*trees, *prose)])
    config = replace(config, training=[*config.training, _record(options)])
    work = options.out / "checkpoints" / f"{zlib.crc32(repr(_record(options)).encode()):08x}"
    work.mkdir(parents=True, exist_ok=True)

    def learn(stage: str, share: float) -> None:
        sentences = [tree for tree in trees if not is_aside(tree)]
        print(f"{stage}: training on {len(sentences):,} trees", file=sys.stderr)
        words, count = (900, 4) if device.type == "cpu" else (8000, 1)
        fit(
            network.to(device),
            partial(one_pass_losses, network),
            lambda step: batches(sentences, vocabulary, words, Random(f"{options.seed} {step}")),
            Schedule(options.minutes * share, options.learning_rate, count),
            work / f"{stage}.pt",
        )

    def save() -> None:
        export(network, one_pass_stages(network), options.out)
        folder.write_vocabulary(options.out, vocabulary)
        folder.write_config(options.out, config)

    left = 1.0
    if prose:
        if options.start is None:
            learn("teacher", _TEACHER_SHARE)
            save()
            left -= _TEACHER_SHARE
        if not (parsed := work / "parsed.jsonl").exists():
            if device.type == "cpu":
                teacher = load_model(options.start or options.out, "cpu")
            else:
                teacher = OnePass(config, vocabulary, TorchRunner(network.to(device)))
            teach(teacher, prose, options.minutes * _PARSING_SHARE, options.seed, parsed)
        trees += taught(parsed)
        left -= _PARSING_SHARE
    learn("model", left)
    save()
