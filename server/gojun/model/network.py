"""The one-pass network: the only definition, which training, the GPU and the ONNX export share.

Shapes: B sentences, T words with [CLS], N bunsetsu, L links, H the encoder's width.
It runs in three stages, because decoding sits between them: `encode` finds the bunsetsu,
`attach` their heads, and `swap` and `comma` judge the siblings of the decoded tree.
`screen` is a quick guess at the outcome, which spares plain sentences all that.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import rnn
from transformers import AutoConfig, AutoModel

from gojun.model.features import LEMMA, LINK_BUNSETSU, LINK_SIZES, PAD, PIECES, SIZES, Vocabulary

_LEMMA_WIDTH = 128
_HEAD_WIDTH = 192
_SCREEN_WIDTH = 64
_ATTENTION_HEADS = 8
_REACH = 12
"""Distances in bunsetsu beyond this share an embedding."""
_NEVER = -1e4


class BunsetsuLayer(nn.Module):
    """A transformer layer over bunsetsu that knows how far apart they are."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.attention_norm, self.feed_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, width), nn.Linear(width, width)
        self.distance = nn.Embedding(2 * _REACH + 1, _ATTENTION_HEADS)

    def forward(self, x: Tensor, distances: Tensor, mask: Tensor) -> Tensor:
        size = x.shape[-1] // _ATTENTION_HEADS
        qkv = self.qkv(self.attention_norm(x))
        q, k, v = qkv.reshape(x.shape[0], -1, 3, _ATTENTION_HEADS, size).permute(2, 0, 3, 1, 4)
        scores = q @ k.transpose(2, 3) * size**-0.5  # (B, heads, N, N)
        scores = scores + self.distance(distances).permute(2, 0, 1) + mask[:, None]
        x = x + self.out((scores.softmax(-1) @ v).transpose(1, 2).flatten(2))
        fed: Tensor = x + self.down(functional.gelu(self.up(self.feed_norm(x))))
        return fed


class LinkScorer(nn.Module):
    """Log-odds for links: (B * N, H) and (L, 9) to (L,)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(width, _HEAD_WIDTH)
        self.sizes = nn.Embedding(SIZES, 16)
        self.first = nn.Linear(LINK_BUNSETSU * _HEAD_WIDTH + LINK_SIZES * 16, 256)
        self.second = nn.Linear(256, 128)
        self.score = nn.Linear(128, 1)

    def forward(self, vectors: Tensor, links: Tensor) -> Tensor:
        ends = functional.embedding(links[:, :LINK_BUNSETSU], self.narrow(vectors)).flatten(1)
        x = torch.cat([ends, self.sizes(links[:, LINK_BUNSETSU:]).flatten(1)], dim=1)
        x = functional.gelu(self.second(functional.gelu(self.first(x))))
        odds: Tensor = self.score(x)
        return odds[:, 0].float()


class Screen(nn.Module):
    """Five log-odds for each word: that it ends a phrase which a fix moves right, or left; and,
    only to learn syntax by, that it ends a bunsetsu, whose head is the next one, or the last.
    """

    def __init__(self, tags: int) -> None:
        super().__init__()
        self.tags = nn.Embedding(tags, _SCREEN_WIDTH)
        nn.init.normal_(self.tags.weight, std=0.3)
        self.narrow = nn.Linear(_LEMMA_WIDTH, _SCREEN_WIDTH)
        self.lstm = nn.LSTM(_SCREEN_WIDTH, _SCREEN_WIDTH, 2, batch_first=True, bidirectional=True)
        self.odds = nn.Linear(2 * _SCREEN_WIDTH, 5)

    def forward(self, words: Tensor, lemmas: Tensor, lengths: Tensor | None) -> Tensor:
        """With `lengths`, longest first, padding has no effect. Training is faster without."""
        x = self.tags(words[..., PIECES:LEMMA]).sum(2) + self.narrow(lemmas)
        if lengths is None:
            x = self.lstm(x)[0]
        else:
            packed = rnn.pack_padded_sequence(x, lengths.cpu(), batch_first=True)
            x = rnn.pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0]
        odds: Tensor = self.odds(x)
        return odds


class Network(nn.Module):
    def __init__(self, encoder: dict[str, Any], vocabulary: Vocabulary) -> None:
        """`encoder` is the configuration of a Hugging Face BERT-like model."""
        super().__init__()
        config = AutoConfig.for_model(**encoder)
        self.encoder = AutoModel.from_config(config, attn_implementation="eager")
        self.encoder.pooler = None
        width = config.hidden_size
        pieces = self.encoder.get_input_embeddings().requires_grad_(False)
        self.tags = nn.Embedding(len(vocabulary.tags), pieces.embedding_dim)
        self.lemmas = nn.Embedding(len(vocabulary.lemmas), _LEMMA_WIDTH)
        self.widen = nn.Linear(_LEMMA_WIDTH, pieces.embedding_dim, bias=False)
        nn.init.zeros_(self.tags.weight)
        nn.init.normal_(self.widen.weight, std=0.008)
        self.boundary = nn.Linear(width, 1)
        self.pool = nn.Linear(3 * width, width)
        self.layers = nn.ModuleList(BunsetsuLayer(width) for _ in range(2))
        self.norm = nn.LayerNorm(width)
        self.as_child = nn.Linear(width, 2 * _HEAD_WIDTH)
        self.as_head = nn.Linear(width, 2 * _HEAD_WIDTH)
        self.distance = nn.Embedding(2 * _REACH + 1, _HEAD_WIDTH)
        nn.init.normal_(self.distance.weight, std=0.3)
        self.arc = nn.Linear(_HEAD_WIDTH, 2)
        self.swap, self.comma = LinkScorer(width), LinkScorer(width)
        self.screener = Screen(len(vocabulary.tags))

    def guess(self, words: Tensor, lengths: Tensor | None = None) -> Tensor:
        """(B, T, 8) to the screen's log-odds (B, T, 5). They teach the rest nothing."""
        with torch.autocast(words.device.type, enabled=False):
            odds: Tensor = self.screener(words, self.lemmas(words[..., LEMMA]).detach(), lengths)
        return odds

    def screen(self, words: Tensor) -> Tensor:
        """(B, T, 8), longest first, to the log of how likely each is to be flagged (B,)."""
        is_padding = words[..., :1] == PAD
        odds = self.guess(words, (~is_padding).sum((1, 2)))[..., :2] + is_padding * _NEVER
        return odds.flatten(1).logsumexp(1)

    def encode(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """(B, T, 8) to word vectors (B, T, H) and log-odds that a bunsetsu starts (B, T)."""
        pieces = words[..., :PIECES]
        used = (pieces != PAD)[..., None].to(self.tags.weight.dtype)
        x = (self.encoder.get_input_embeddings()(pieces) * used).sum(2) / used.sum(2).clamp(min=1)
        x = x + self.tags(words[..., PIECES:LEMMA]).sum(2)
        x = x + self.widen(self.lemmas(words[..., LEMMA]))
        mask = (1 - used[:, None, None, :, 0, 0]) * _NEVER
        hidden = self.encoder(inputs_embeds=x, attention_mask=mask).last_hidden_state
        return hidden, self.boundary(hidden)[..., 0].float()

    def attach(self, hidden: Tensor, spans: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """With spans (B, N, 2): bunsetsu vectors (B, N, H), and two scores (B, N, N) for each
        child and head: the log-probability of the arc, and the log-odds that it is a conjunct's.
        """
        position = torch.arange(hidden.shape[1], device=hidden.device)
        first, last = spans[..., :1], spans[..., 1:]
        inside = ((first <= position) & (position <= last)).to(hidden.dtype)  # (B, N, T)
        weights = (position == first, inside / inside.sum(2, keepdim=True), position == last)
        x = self.pool(torch.cat([w.to(hidden.dtype) @ hidden for w in weights], dim=2))

        index = torch.arange(spans.shape[1], device=hidden.device)
        offsets = index[None] - index[:, None]
        distances = offsets.clamp(-_REACH, _REACH) + _REACH
        mask = (first == PAD).transpose(1, 2).to(hidden.dtype) * _NEVER  # (B, 1, N)
        for layer in self.layers:
            x = layer(x, distances, mask)
        vectors = self.norm(x)

        child, head = self.as_child(vectors), self.as_head(vectors)
        pairs = child[:, :, None, :_HEAD_WIDTH] + head[:, None, :, :_HEAD_WIDTH]
        scores = self.arc(functional.relu(pairs + self.distance(distances).to(pairs.dtype))).float()
        fit = child[..., _HEAD_WIDTH:] @ head[..., _HEAD_WIDTH:].transpose(1, 2)
        arcs = scores[..., 0] + fit.float() * _HEAD_WIDTH**-0.5 + mask + (offsets <= 0) * _NEVER
        return vectors, arcs.log_softmax(2), scores[..., 1]
