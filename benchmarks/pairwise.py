"""Time `gojun check` beside one BERT-base pass for each pair of bunsetsu.

    python benchmarks/pairwise.py PROSE...

Both sides get the same 200 sentences and every core,
and neither is charged for loading its model. The baseline is given the bunsetsu for free, one
token for a morpheme, and each sentence's pairs in one batch. Its weights are random, which takes
the same time as trained ones.
"""

import sys
import time
from itertools import combinations

from corpus import sentences

from gojun.lint.linter import Linter
from gojun.lint.settings import Settings
from gojun.model.load import load_model
from gojun.syntax.morphemes import analyse
from gojun.syntax.tree import Tree


def pairwise_seconds(trees: list[Tree]) -> float:
    import torch
    from transformers import BertConfig, BertModel

    bert = BertModel(BertConfig()).eval()
    started = time.perf_counter()
    for tree in trees:
        *sizes, last = (len(bunsetsu.words) for bunsetsu in tree.bunsetsu)
        if lengths := [a + b + last + 4 for a, b in combinations(sizes, 2)]:
            mask = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
            with torch.inference_mode():
                bert(input_ids=mask.long(), attention_mask=mask)
    return time.perf_counter() - started


def main(*prose: str) -> None:
    texts = sentences(list(prose), 200)
    model = load_model(device="cpu")
    started = time.perf_counter()
    Linter(lambda: model).check("\n\n".join(texts), Settings())
    ours = time.perf_counter() - started
    theirs = pairwise_seconds([each.tree for each in model.read(list(map(analyse, texts)))])
    print(f"gojun check:          {len(texts) / ours:7.1f} sentences a second")
    print(f"BERT-base, each pair: {len(texts) / theirs:7.1f} sentences a second")
    print(f"ratio:                {theirs / ours:7.0f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
