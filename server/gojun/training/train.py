"""`gojun train`: from corpora to a calibrated model folder."""

import sys
import zlib
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from random import Random

import torch

from gojun.errors import GojunError
from gojun.model import folder, shipped
from gojun.model.devices import choose_device
from gojun.model.folder import Config
from gojun.model.load import load_in_torch, load_model
from gojun.model.network import Network
from gojun.model.pair_network import load_pair_network
from gojun.model.pairs import PUBLISHED, SUN
from gojun.model.reading import Model
from gojun.model.torch_runner import load_weights
from gojun.training.calibrate import calibrate
from gojun.training.corpora import Parsed, is_aside, read_all
from gojun.training.loop import Schedule, fit
from gojun.training.methods import PAPER_BATCH, Method, OnePassMethod, PublishedMethod
from gojun.training.options import Options
from gojun.training.pretrained import new_one_pass, new_published
from gojun.training.teach import taught, teach

_TREEBANK_SHARE, _TEACHER_SHARE, _PARSING_SHARE = 0.1, 0.015, 0.13
"""Of the minutes, when there is prose to parse."""
_PAPER_RATE = 1e-6


def _begin(options: Options, texts: Sequence[str]) -> tuple[Method, Config]:
    start, as_in_paper = options.start, options.preset == "paper"
    if start:
        with folder.loading(start):
            config = folder.read_config(start)
        if config.method != options.method:
            raise GojunError(f"{start}: this model needs --method {config.method}")
    if options.method in PUBLISHED:
        if start:
            with folder.loading(start):
                pairs = load_pair_network(start, config)
        else:
            pairs, config = new_published(
                options.method, options.encoder, options.layers, as_in_paper
            )
        pairs.encoder.get_input_embeddings().requires_grad_(as_in_paper)
        return PublishedMethod(pairs, config, as_in_paper), config
    if as_in_paper:
        raise GojunError("--preset paper is for the published methods")
    if start:
        with folder.loading(start):
            vocabulary = folder.read_vocabulary(start)
            network = Network(config.encoder, vocabulary)
            load_weights(network, start)
    else:
        network, config, vocabulary = new_one_pass(options.encoder, options.layers, texts)
    return OnePassMethod(network, vocabulary), config


def _learn(
    method: Method, trees: Sequence[Parsed], options: Options, share: float, checkpoint: Path
) -> None:
    device = choose_device(options.device)
    sentences = [tree for tree in trees if not is_aside(tree)]
    print(f"{checkpoint.stem}: training on {len(sentences):,} trees", file=sys.stderr)
    size, count = (1500, 4) if device == "cpu" else (8000, 1)
    schedule = Schedule(options.minutes * share, options.learning_rate, count)
    if isinstance(method, PublishedMethod):
        pairs = sum(len(method.pairs(sentence)) for sentence in sentences)
        if not pairs:
            raise GojunError("the treebanks hold no pair of bunsetsu to train on")
        if method.as_in_paper:
            epochs = 3 if options.method == SUN else 6
            schedule = Schedule(schedule.minutes, _PAPER_RATE, 1, -(-epochs * pairs // PAPER_BATCH))
    fit(
        method.network.to(device),
        method.losses,
        lambda step: method.batches(sentences, size, Random(f"{options.seed} {step}")),
        schedule,
        checkpoint,
    )


def _save(method: Method, config: Config, out: Path) -> Path:
    method.save(out)
    folder.write_config(out, config)
    return out


def _teacher(
    method: Method, config: Config, trees: Sequence[Parsed], options: Options, work: Path
) -> Model:
    """Scrambles teach a model to expect far heads, so a copy unlearns that to parse good prose."""
    teacher, device = shipped(), choose_device(options.device)
    if isinstance(method, OnePassMethod):
        copy = method._replace(network=deepcopy(method.network), as_written=True)
        _learn(copy, trees, options, _TEACHER_SHARE, work / "teacher.pt")
        teacher = _save(copy, config, work)
    return load_model(teacher, device) if device == "cpu" else load_in_torch(teacher, device)


def train(options: Options) -> None:
    """Run again with the same options, it goes on from its last checkpoint."""
    choose_device(options.device)
    torch.manual_seed(options.seed)
    trees, prose = read_all(options.treebanks, options.prose, options.exclude)
    if not any(len(tree.heads) > 2 and not is_aside(tree) for tree in trees):
        raise GojunError("the treebanks leave no sentence to train on")
    method, config = _begin(options, [t.text for t in trees] + [p.text for p in prose])
    config = replace(config, training=[*config.training, options.record()])
    work = options.out / "checkpoints" / f"{zlib.crc32(repr(options.record()).encode()):08x}"
    work.mkdir(parents=True, exist_ok=True)

    left, learnt = 1.0, trees
    if prose:
        if isinstance(method, OnePassMethod) and not options.start:
            _learn(method, trees, options, _TREEBANK_SHARE, work / "treebanks.pt")
            left -= _TREEBANK_SHARE
        if not (parsed := work / "parsed.jsonl").exists():
            teacher = _teacher(method, config, trees, options, work)
            teach(teacher, prose, options.minutes * _PARSING_SHARE, options.seed, parsed)
        learnt = trees + taught(parsed)
        left -= _TEACHER_SHARE + _PARSING_SHARE
    _learn(method, learnt, options, left, work / "model.pt")
    print("calibrating", file=sys.stderr)
    calibrate(_save(method, config, options.out), [*trees, *prose])
