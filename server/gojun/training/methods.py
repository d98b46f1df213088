"""What each method adds to the shared loop: its network, batches, losses and files."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Protocol

import torch
from safetensors.numpy import save
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from gojun.model import folder
from gojun.model.features import Array, Vocabulary
from gojun.model.folder import Config
from gojun.model.network import Network
from gojun.model.pair_network import TOKENIZER, PairNetwork
from gojun.model.pairs import SUN, Triple, triple
from gojun.model.torch_runner import quantise
from gojun.training import examples
from gojun.training.corpora import Parsed, tree_of
from gojun.training.export import export, one_pass_stages
from gojun.training.losses import one_pass_losses


class Method(Protocol):
    @property
    def network(self) -> nn.Module: ...

    def batches(self, sentences: Sequence[Parsed], size: int, random: Random) -> Iterator[Any]:
        """Batches of about `size` tokens, without end."""

    def losses(self, batch: Any) -> dict[str, Tensor]: ...

    def save(self, out: Path) -> None: ...


class OnePassMethod(NamedTuple):
    network: Network
    vocabulary: Vocabulary
    as_written: bool = False
    """Train on no scrambles."""

    def batches(
        self, sentences: Sequence[Parsed], size: int, random: Random
    ) -> Iterator[examples.Example]:
        return examples.batches(sentences, self.vocabulary, size, random, self.as_written)

    def losses(self, batch: examples.Example) -> dict[str, Tensor]:
        return one_pass_losses(self.network, batch)

    def save(self, out: Path) -> None:
        export(self.network, one_pass_stages(self.network), out)
        folder.write_vocabulary(out, self.vocabulary)


PairBatch = list[tuple[Array, bool]]
PAPER_BATCH = 16
_PAIR_POOL = 4096


class PublishedMethod(NamedTuple):
    network: PairNetwork
    config: Config
    as_in_paper: bool

    def pairs(self, sentence: Parsed) -> list[tuple[Triple, bool]]:
        """Each pair in the author's order, as a good example, and turned round, as a bad one."""
        if not (tree := tree_of(sentence)):
            return []
        method = self.config.method
        pairs = combinations(range(len(tree) - 1), 2) if method == SUN else tree.sibling_pairs
        return [(triple(method, tree, a, b), a < b) for p in pairs for a, b in (p, p[::-1])]

    def batches(
        self, sentences: Sequence[Parsed], size: int, random: Random
    ) -> Iterator[PairBatch]:
        pairs = [pair for sentence in sentences for pair in self.pairs(sentence)]
        while True:
            random.shuffle(pairs)
            for at in range(0, len(pairs), _PAIR_POOL):
                triples, labels = zip(*pairs[at : at + _PAIR_POOL], strict=True)
                pool = list(zip(self.network.tokens(triples), labels, strict=True))
                if self.as_in_paper:
                    cuts = [*range(0, len(pool), PAPER_BATCH), len(pool)]
                    yield from (pool[a:b] for a, b in pairwise(cuts))
                else:
                    yield from examples.by_length(pool, lambda pair: len(pair[0]), size, random)

    def losses(self, batch: PairBatch) -> dict[str, Tensor]:
        odds = self.network([row for row, _ in batch])
        labels = torch.tensor([float(label) for _, label in batch], device=odds.device)
        return {"order": binary_cross_entropy_with_logits(odds, labels)}

    def save(self, out: Path) -> None:
        (out / folder.WEIGHTS).write_bytes(save(quantise(self.network)))
        self.network.tokenizer.save_pretrained(out / TOKENIZER)
