"""What the one-pass network is trained to get right."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from gojun.model.features import PAD
from gojun.model.network import Network
from gojun.training.examples import Example


def _binary(logits: Tensor, targets: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(logits, targets, reduction="sum")


def one_pass_losses(network: Network, batch: Example) -> dict[str, Tensor]:
    """Each head's loss for a bunsetsu, so that a decision weighs the same in every batch."""
    device = network.tags.weight.device
    words, spans, swap_links, comma_links, starts, arcs, conjunct, swaps, commas = (
        torch.from_numpy(array).to(device) for array in batch
    )
    hidden, start_odds = network.encode(words)
    vectors, arc_scores, conjunct_odds = network.attach(hidden, spans)
    vectors = vectors.flatten(0, 1)
    is_word, is_arc = words[..., 0] != PAD, conjunct >= 0
    losses = {
        "start": _binary(start_odds[is_word], starts[is_word]),
        "arc": -(arc_scores * arcs).sum(),
        "conjunct": 0.5 * _binary(conjunct_odds[is_arc], conjunct[is_arc]),
        "swap": _binary(network.swap(vectors, swap_links), swaps),
        "comma": 0.3 * _binary(network.comma(vectors, comma_links), commas),
    }
    return {name: loss / len(commas) for name, loss in losses.items()}
