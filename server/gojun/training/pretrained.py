"""New networks from a pretrained Hugging Face encoder."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from gojun.errors import GojunError
from gojun.model.features import PAD, RESERVED, UNKNOWN, Vocabulary, tags_of
from gojun.model.folder import Config
from gojun.model.network import Network
from gojun.model.pair_network import PairNetwork
from gojun.syntax.morphemes import Word, analyse
from gojun.training.collocations import lemma_vectors

_MAX_LEMMAS = 24_000
_LEMMA_SPREAD = 0.25
"""The standard deviation of a lemma's first vector: large enough to outlast the early steps."""


def _is_japanese_character(piece: str) -> bool:
    return len(piece) == 1 and len(piece.encode("shift_jis", "ignore")) == 2


def _vocabulary(text: Sequence[Word], pieces: Iterable[str]) -> Vocabulary:
    words = Counter(text)
    whole = Vocabulary([*RESERVED, *pieces], [], [])
    used = {whole.pieces[i] for word in words for i in whole.piece_ids(word.surface)}
    used.update(filter(_is_japanese_character, whole.pieces))
    lemmas: Counter[str] = Counter()
    for word, count in words.items():
        if not word.pos.startswith("名詞-固有名詞"):
            lemmas[word.lemma] += count
    return Vocabulary(
        RESERVED + sorted(used.difference(RESERVED)),
        RESERVED + sorted({tag for word in words for tag in tags_of(word)}),
        RESERVED + [lemma for lemma, count in lemmas.most_common(_MAX_LEMMAS) if count > 2],
    )


def _load(encoder: str, layers: int | None) -> tuple[Any, Any, dict[str, Any]]:
    """The tokenizer, the model, and the configuration of its lowest `layers`."""
    try:
        options: dict[str, Any] = {"trust_remote_code": False}
        tokenizer = AutoTokenizer.from_pretrained(encoder, **options)
        pretrained = AutoModel.from_pretrained(encoder, use_safetensors=True, **options)
    except (OSError, ValueError, ImportError) as error:
        raise GojunError(f"cannot load the encoder {encoder}: {error}".splitlines()[0]) from error
    depth = pretrained.config.num_hidden_layers
    config = pretrained.config.to_diff_dict() | {"num_hidden_layers": min(layers or depth, depth)}
    return tokenizer, pretrained, config


def _without_dropout(config: dict[str, Any]) -> dict[str, Any]:
    """It is slow on a CPU, and a short run does not overfit."""
    return config | {key: 0.0 for key in config if "dropout" in key and config[key]}


def new_published(
    method: str, encoder: str, layers: int | None, as_in_paper: bool
) -> tuple[PairNetwork, Config]:
    tokenizer, pretrained, settings = _load(encoder, layers)
    config = Config(method, settings if as_in_paper else _without_dropout(settings))
    network = PairNetwork(config, tokenizer)
    network.encoder.load_state_dict(pretrained.state_dict(), strict=False)
    return network, config


def new_one_pass(
    encoder: str, layers: int | None, texts: Iterable[str]
) -> tuple[Network, Config, Vocabulary]:
    """The subwords are cut to those that `texts` use, and single Japanese characters."""
    tokenizer, pretrained, settings = _load(encoder, layers)
    # Each morpheme is cut alone, so marks for the start or middle of a word mean nothing here.
    tokens = tokenizer.get_vocab()
    ids = {t.removeprefix("▁").removeprefix("##"): i for t, i in sorted(tokens.items())} | tokens
    ids.pop("", None)
    text = [word for each in texts for word in analyse(each).words]
    vocabulary = _vocabulary(text, sorted(ids.keys() - set(RESERVED)))
    rows = [tokenizer.pad_token_id, tokenizer.cls_token_id, tokenizer.unk_token_id]
    rows += [ids[piece] for piece in vocabulary.pieces[len(RESERVED) :]]
    embeddings = pretrained.get_input_embeddings()
    embeddings.weight = torch.nn.Parameter(embeddings.weight[rows])

    config = Config(
        "one-pass", _without_dropout(settings) | {"vocab_size": len(rows), "pad_token_id": PAD}
    )
    network = Network(config.encoder, vocabulary)
    network.encoder.load_state_dict(pretrained.state_dict(), strict=False)
    known = {lemma: i for i, lemma in enumerate(vocabulary.lemmas)}
    count, width = network.lemmas.weight.shape
    vectors = lemma_vectors(np.array([known.get(w.lemma, UNKNOWN) for w in text]), count, width)
    vectors[: len(RESERVED)] = 0
    network.lemmas.weight.data = vectors * _LEMMA_SPREAD * width**0.5
    return network, config, vocabulary
