"""A new network from a pretrained encoder, with the vocabulary cut to what Japanese text uses."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import torch
from transformers import AutoModel, AutoTokenizer

from gojun.errors import GojunError
from gojun.model.features import RESERVED, Vocabulary, tags_of
from gojun.model.network import Network
from gojun.syntax.morphemes import analyse

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MAX_LEMMAS = 20_000


def _is_japanese_character(piece: str) -> bool:
    return len(piece) == 1 and len(piece.encode("shift_jis", "ignore")) == 2


def _vocabulary(texts: Iterable[str], pieces: Iterable[str]) -> Vocabulary:
    words = Counter(word for text in texts for word in analyse(text).words)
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


def new_network(
    encoder: str, layers: int | None, texts: Iterable[str]
) -> tuple[Network, dict[str, Any], Vocabulary]:
    """The network on the encoder's lowest `layers`, its configuration and its vocabulary."""
    try:
        tokenizer = AutoTokenizer.from_pretrained(encoder)
        pretrained = AutoModel.from_pretrained(encoder, use_safetensors=True)
    except (OSError, ValueError) as error:
        raise GojunError(f"cannot load the encoder {encoder}: {error}".splitlines()[0]) from error
    # Each morpheme is cut alone, so marks for the start or middle of a word mean nothing here.
    tokens = tokenizer.get_vocab()
    ids = {t.removeprefix("▁").removeprefix("##"): i for t, i in sorted(tokens.items())} | tokens
    ids.pop("", None)
    vocabulary = _vocabulary(texts, sorted(ids.keys() - set(RESERVED)))
    rows = [tokenizer.pad_token_id, tokenizer.cls_token_id, tokenizer.unk_token_id]
    rows += [ids[piece] for piece in vocabulary.pieces[len(RESERVED) :]]
    embeddings = pretrained.get_input_embeddings()
    embeddings.weight = torch.nn.Parameter(embeddings.weight[rows])

    config = pretrained.config.to_diff_dict()
    config |= {key: 0.0 for key in config if "dropout" in key and config[key]}
    depth = pretrained.config.num_hidden_layers
    config |= {"vocab_size": len(rows), "num_hidden_layers": min(layers or depth, depth)}
    network = Network(config, vocabulary)
    network.encoder.load_state_dict(pretrained.state_dict(), strict=False)
    return network, config, vocabulary
