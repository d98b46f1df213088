"""The training loop: a budget of minutes, progress on standard error, and checkpoints."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn
from tqdm import tqdm

from gojun.model.torch_runner import autocast

Batch = TypeVar("Batch")

_BOOSTS = {"encoder": 1, "lemmas": 12, "screener": 20}
"""Learning rates by a network's part, as multiples of the pretrained encoder's."""
_CHECKPOINT_SECONDS = 120
_LONGEST_STEP = 30
"""Seconds. A longer step means that the process was suspended, which does not spend the budget."""


@dataclass(frozen=True)
class Schedule:
    minutes: float
    learning_rate: float
    """For the pretrained encoder. Layers that start from nothing learn faster."""
    batches_per_step: int
    steps: int | None = None
    """The papers' schedule: AdamW at one constant rate, for this many steps or the minutes."""


def _optimisers(network: nn.Module, schedule: Schedule, count: int) -> list[torch.optim.Optimizer]:
    """Muon for the matrices, in `count` shares that can step at once, and AdamW for the rest."""
    if schedule.steps:
        return [torch.optim.AdamW(network.parameters(), schedule.learning_rate, fused=True)]
    matrices: list[dict[str, object]] = []
    others: list[dict[str, object]] = []
    for name, module in network.named_modules():
        for parameter in module.parameters(recurse=False):
            if not parameter.requires_grad:
                continue
            is_matrix = isinstance(module, nn.Linear) and min(parameter.shape) > 2 <= parameter.ndim
            boost = _BOOSTS.get(name.partition(".")[0], 4)
            group = {"params": [parameter], "lr": schedule.learning_rate * boost}
            (matrices if is_matrix else others).append(group)
    shares = filter(None, (matrices[i::count] for i in range(count)))
    return [
        *(
            torch.optim.Muon(share, weight_decay=0.02, momentum=0.9, adjust_lr_fn="match_rms_adamw")
            for share in shares
        ),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
    ]


def fit(
    network: nn.Module,
    losses: Callable[[Batch], dict[str, Tensor]],
    batches: Callable[[int], Iterator[Batch]],
    schedule: Schedule,
    checkpoint: Path,
) -> None:
    """Train for the schedule's minutes, going on from `checkpoint` if it exists.

    `batches` is given the number of steps done, so that a resumed run meets new data.
    """
    device = next(network.parameters()).device
    # A batch to each core is faster than all cores on each batch, most of all on a busy machine.
    threads = torch.get_num_threads()
    workers = min(threads, schedule.batches_per_step) if device.type == "cpu" else 1
    optimisers = _optimisers(network, schedule, min(2, schedule.batches_per_step))
    peaks = [[group["lr"] for group in each.param_groups] for each in optimisers]
    steps, spent = 0, 0.0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=device, weights_only=True)
        network.load_state_dict(state["network"])
        for optimiser, saved in zip(optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)
        steps, spent = state["steps"], state["seconds"]

    def save() -> None:
        state = {"network": network.state_dict(), "steps": steps, "seconds": spent}
        partial = checkpoint.with_suffix(".partial")
        torch.save(state | {"optimisers": [each.state_dict() for each in optimisers]}, partial)
        partial.replace(checkpoint)

    def backward(batch: Batch) -> dict[str, float]:
        with autocast(device):
            parts = losses(batch)
        torch.autograd.backward(torch.stack(list(parts.values())).sum() / schedule.batches_per_step)
        return {name: loss.item() for name, loss in parts.items()}

    budget = schedule.minutes * 60
    stream = batches(steps)
    averages: dict[str, float] = defaultdict(float)
    saved_at, clock, seen = spent, time.monotonic(), 0
    network.train()
    torch.set_num_threads(max(1, threads // workers))
    bar = "{percentage:3.0f}% {n:.0f}/{total:.0f} s{postfix}"
    with (
        ThreadPoolExecutor(workers) as pool,
        tqdm(total=budget, initial=min(spent, budget), bar_format=bar, mininterval=5) as progress,
    ):
        while spent < budget and steps < (schedule.steps or math.inf):
            warmth = min(1.0, (steps + 1) / 20) * min(1.0, (1 - spent / budget) / 0.7)
            for optimiser, rates in zip(optimisers, peaks, strict=True):
                for group, peak in zip(optimiser.param_groups, rates, strict=True):
                    group["lr"] = peak if schedule.steps else peak * warmth
            for parts in pool.map(backward, islice(stream, schedule.batches_per_step)):
                seen += 1
                for name, loss in parts.items():
                    averages[name] += (loss - averages[name]) / min(seen, 300)
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            list(pool.map(lambda optimiser: optimiser.step(), optimisers))
            network.zero_grad()
            steps += 1
            step_seconds = min(time.monotonic() - clock, _LONGEST_STEP)
            spent, clock = spent + step_seconds, time.monotonic()
            progress.set_postfix({"step": steps, **averages}, refresh=False)
            progress.update(min(step_seconds, budget - progress.n))
            if spent - saved_at > _CHECKPOINT_SECONDS:
                save()
                saved_at = spent
    save()
    torch.set_num_threads(threads)
    network.eval()
