"""The networks of Sun et al. and Yamazoe et al., on any Hugging Face BERT-like encoder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from gojun.model.features import Array, pad
from gojun.model.folder import Config
from gojun.model.pairs import SUN, Triple
from gojun.model.torch_runner import autocast, load_weights

TOKENIZER = "tokenizer"
"""The subfolder of a model that holds it."""
_BATCH = 64


class PairNetwork(nn.Module):
    def __init__(self, config: Config, tokenizer: Any) -> None:
        super().__init__()
        self.tokenizer = tokenizer
        encoder = AutoConfig.for_model(**config.encoder)
        self.encoder = AutoModel.from_config(encoder, attn_implementation="eager")
        self.encoder.pooler = None
        self._longest_part = (encoder.max_position_embeddings - 6) // 3
        width = encoder.hidden_size
        if config.method == SUN:  # BERT's own classifier, for two classes
            layers = [nn.Linear(width, width), nn.Tanh(), nn.Dropout(0.1), nn.Linear(width, 2)]
        else:  # two linear layers, which read 768 (BERT-base's width) and 200 numbers
            layers = [nn.Dropout(0.1), nn.Linear(width, 200), nn.Dropout(0.1), nn.Linear(200, 1)]
        self.head = nn.Sequential(*layers)

    def tokens(self, triples: Sequence[Triple]) -> list[Array]:
        """[CLS] first [SEP] second [SEP] context [SEP]. A part that is too long loses its start."""
        tokenizer = self.tokenizer
        parts = {
            text: tokenizer.encode(text, add_special_tokens=False)[-self._longest_part :]
            for text in {text for each in triples for text in each}
        }
        first, separator = tokenizer.cls_token_id, tokenizer.sep_token_id
        return [
            np.array([first, *(token for text in each for token in (*parts[text], separator))])
            for each in triples
        ]

    def forward(self, rows: Sequence[Array]) -> Tensor:
        """For each row of tokens, the log-odds that it is in a good order."""
        padding = self.tokenizer.pad_token_id
        ids = torch.from_numpy(pad(rows, padding)).to(self.encoder.device)
        hidden = self.encoder(input_ids=ids, attention_mask=ids != padding).last_hidden_state
        scores: Tensor = self.head(hidden[:, 0]).float()
        return scores[:, 0] - scores[:, 1] if scores.shape[1] == 2 else scores[:, 0]

    def odds(self, triples: Sequence[Triple]) -> list[float]:
        rows = self.tokens(triples)
        ranked = np.argsort([len(row) for row in rows])
        odds = np.zeros(len(rows))
        with torch.no_grad(), autocast(self.encoder.device):
            for at in range(0, len(rows), _BATCH):
                batch = ranked[at : at + _BATCH]
                odds[batch] = self([rows[i] for i in batch]).cpu().numpy()
        return list(odds.tolist())


def load_pair_network(folder: Path, config: Config) -> PairNetwork:
    tokenizer = AutoTokenizer.from_pretrained(folder / TOKENIZER, trust_remote_code=False)
    network = PairNetwork(config, tokenizer)
    load_weights(network, folder)
    return network.eval()
