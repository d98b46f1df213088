"""`gojun train`, `calibrate`, `eval` and `order`, on a corpus of four sentences."""

import json

import pytest
import torch
from click.testing import CliRunner

from gojun.cli import main
from gojun.model import shipped
from gojun.model.folder import read_config
from gojun.model.load import load_model
from gojun.model.pair_network import load_pair_network
from gojun.syntax.morphemes import analyse
from samples import FAULTY, FIXED


def gojun(*arguments, input=None, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=input)
    assert result.exit_code == status, result.output
    return result


def test_one_pass_learns_from_a_treebank_and_prose_and_resumes(treebank, encoder, tmp_path):
    prose = tmp_path / "notes.txt"
    prose.write_text("私は駅前の本屋で傘を買った。\n", "utf-8")
    out = tmp_path / "model"
    command = ["train", "--treebank", treebank, "--prose", prose, "--encoder", encoder]
    command += ["--minutes", 0.05, "--out", out]
    gojun(*command)
    assert load_model(out).read([analyse(FIXED)])
    assert set(read_config(out).thresholds) == {"low", "normal", "high", "max"}
    assert str(tmp_path) not in (out / "config.json").read_text("utf-8")
    [checkpoint] = out.glob("checkpoints/*/model.pt")
    weights = (out / "weights.safetensors").read_bytes()
    assert torch.load(checkpoint)["steps"] > 0
    gojun(*command)  # the budget is spent, so the checkpoint is all there is to load
    assert (out / "weights.safetensors").read_bytes() == weights


def test_training_goes_on_from_the_shipped_model(treebank, tmp_path):
    options = ["--from", shipped(), "--minutes", 0.001, "--learning-rate", 1e-5]
    gojun("train", "--treebank", treebank, "--out", tmp_path, *options)
    assert gojun("fix", "--model", tmp_path, "-", input=FAULTY).stdout == FIXED
    assert len(read_config(tmp_path).training) == len(read_config(shipped()).training) + 1
    result = gojun("calibrate", tmp_path, "--treebank", treebank)
    assert json.loads(result.stdout)["thresholds"] == read_config(tmp_path).thresholds


@pytest.mark.parametrize("method", ["sun", "yamazoe", "yamazoe-flat"])
def test_a_published_method_learns_its_corpus(method, treebank, encoder, tmp_path):
    options = ["--encoder", encoder, "--minutes", 0.1, "--learning-rate", 0.01]
    gojun("train", "--method", method, "--treebank", treebank, "--out", tmp_path, *options)
    scrambled = "辞書を私は駅前の本屋で買った。"
    result = gojun("fix", "--model", tmp_path, "--sensitivity", "max", "-", input=scrambled)
    assert result.stdout == "私は駅前の本屋で辞書を買った。"
    figures = json.loads(gojun("eval", "--model", tmp_path, treebank).stdout)
    assert figures["from the true tree"]["sentence"] == 100


def test_the_papers_preset_runs_its_epochs_on_the_papers_input(treebank, encoder, tmp_path):
    options = ["--method", "sun", "--preset", "paper", "--encoder", encoder, "--minutes", 5]
    gojun("train", "--treebank", treebank, "--out", tmp_path, *options)
    [checkpoint] = tmp_path.glob("checkpoints/*/model.pt")
    state = torch.load(checkpoint)
    assert state["steps"] == 3 * (4 * 12) // 16  # epochs, ordered pairs, batch size
    assert state["optimisers"][0]["param_groups"][0]["lr"] == 1e-6
    network = load_pair_network(tmp_path, read_config(tmp_path))
    [row] = network.tokens([("猫と", "犬は", "庭で")])
    tokens = network.tokenizer.convert_ids_to_tokens(row.tolist())
    assert " ".join(tokens) == "[CLS] 猫 と [SEP] 犬 は [SEP] 庭 で [SEP]"


def test_eval_reports_baselines_and_draws_a_plot(treebank, tmp_path):
    figures = json.loads(gojun("eval", treebank, "--plot", tmp_path / "length.png").stdout)
    assert figures["untouched"]["sentence"] == 0
    assert figures["from text"]["pair"] > figures["untouched"]["pair"]
    assert figures["false alarms"]["normal"] == 0
    assert (tmp_path / "length.png").read_bytes().startswith(b"\x89PNG")


def test_order_reads_knp_and_json_lines(treebank):
    assert gojun("order", treebank).stdout.splitlines()[0] == "私は駅前の本屋で辞書を買った。"
    row = {"bunsetsu": ["食べた。", "魚を", "猫が"], "heads": [-1, 0, 0]}
    assert gojun("order", "-", input=json.dumps(row)).stdout == "猫が魚を食べた。\n"


def test_bad_input_is_one_line(tmp_path):
    (tmp_path / "bad.knp").write_text("not a treebank\n")
    train = ["train", "--treebank", tmp_path / "bad.knp", "--minutes", 1, "--out", tmp_path / "m"]
    assert len(gojun(*train, status=2).stderr.splitlines()) == 1
    result = gojun("order", "-", input='{"bunsetsu": ["猫が"], "heads": [3]}', status=2)
    assert "tree 1" in result.stderr
