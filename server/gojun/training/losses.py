"""What the one-pass network is trained to get right."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from gojun.model.features import PAD
from gojun.model.network import Network
from gojun.training.examples import Example

_SCREEN_LEVEL = 1.8
"""A little below the default threshold."""
_SCREEN_WEIGHTS = (2, 2, 0.2, 0.4, 0.4)


def _binary(logits: Tensor, targets: Tensor, weights: Sequence[float] = (1,)) -> Tensor:
    weight = logits.new_tensor(weights)
    return binary_cross_entropy_with_logits(logits, targets, weight, reduction="sum")


@torch.no_grad()
def _screen_targets(
    words: Tensor, spans: Tensor, arcs: Tensor, arc_scores: Tensor, links: Tensor, odds: Tensor
) -> Tensor:
    """The screen is distilled as the network learns, from scores much like the gate's."""
    heads = arcs.argmax(2)
    early, late = links[:, 1], links[:, 3]
    gain = (late - links[:, 2] - early + links[:, 0]).clamp(min=0)
    misreading = arc_scores.exp().cumsum(2).flatten(0, 1)[early, late % heads.shape[1]]
    score = -(torch.exp(-odds) * (1 + gain) ** -0.5 + misreading).log()
    flagged = torch.sigmoid(2 * (score - _SCREEN_LEVEL))
    moves = [
        flagged.new_zeros(heads.numel()).scatter_reduce(0, side, flagged, "amax").view_as(heads)
        for side in (early, late)
    ]
    is_real = spans[..., 0] != PAD
    following = torch.arange(heads.shape[1], device=heads.device) + 1
    last = is_real.sum(1, keepdim=True) - 1
    columns = torch.stack([*moves, is_real, heads == following, heads == last], dim=2)
    targets = columns.new_zeros(*words.shape[:2], columns.shape[2])
    return targets.scatter(1, spans[..., 1:].expand_as(columns), columns * is_real[..., None])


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
    swap_odds = network.swap(vectors, swap_links)
    guesses = _screen_targets(words, spans, arcs, arc_scores, swap_links, swap_odds)
    losses = {
        "start": _binary(start_odds[is_word], starts[is_word]),
        "arc": -(arc_scores * arcs).sum(),
        "conjunct": 0.5 * _binary(conjunct_odds[is_arc], conjunct[is_arc]),
        "swap": _binary(swap_odds, swaps),
        "comma": 0.3 * _binary(network.comma(vectors, comma_links), commas),
        "screen": 0.2 * _binary(network.guess(words)[is_word], guesses[is_word], _SCREEN_WEIGHTS),
    }
    return {name: loss / len(commas) for name, loss in losses.items()}
