import lzma

import pytest
from transformers import BertConfig, BertJapaneseTokenizer, BertModel

from trees import tree

TREES = [
    "私は>4 駅前の 本屋で>4 辞書を 買った。",
    "雨が 降ったので、>4 弟は>4 傘を 差した。",
    "母に もらった>3 古い 時計が 止まった。",
    "しかし、>4 猫と=2 犬は>4 庭で 遊んだ。",
]


def knp(notation, name):
    parsed, lines = tree(notation), [f"# S-ID:{name}-1"]
    for bunsetsu, head, conjunct in zip(
        parsed.bunsetsu, parsed.heads, parsed.conjunct, strict=True
    ):
        arc, text = f"{head}{'P' if conjunct else 'D'}", bunsetsu.text
        lines += [f"* {arc}", f"+ {arc}", f"{text} {text} {text} 名詞 6 普通名詞 1 * 0 * 0 NIL"]
    return "\n".join([*lines, "EOS\n"])


@pytest.fixture(scope="session")
def treebank(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "tiny-train.knp.xz"
    text = "".join(knp(notation, f"doc{i}") for i, notation in enumerate(TREES))
    path.write_bytes(lzma.compress(text.encode()))
    return path


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """A tiny BERT built like Tohoku University's, whose tokenizer runs fugashi."""
    folder = tmp_path_factory.mktemp("encoder")
    characters = sorted(set("".join(TREES)) - {" "})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    tokens += [f"##{character}" for character in characters]
    (folder / "vocab.txt").write_text("\n".join(tokens), "utf-8")
    BertJapaneseTokenizer(
        str(folder / "vocab.txt"),
        word_tokenizer_type="mecab",
        mecab_kwargs={"mecab_dic": "unidic_lite"},
    ).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(tokens), num_hidden_layers=1, **sizes)).save_pretrained(
        folder
    )
    return folder
