import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch

from gojun.errors import GojunError
from gojun.lint.linter import Linter
from gojun.lint.settings import Settings
from gojun.model import shipped
from gojun.model.accelerated import Accelerated
from gojun.model.load import load_in_torch, load_model
from gojun.syntax.morphemes import analyse
from samples import CLEAN, FAULTY, FAULTY_WITH_COMMA, FIXED, FIXED_WITH_COMMA

TEXTS = [CLEAN, FAULTY, FIXED, FAULTY_WITH_COMMA, FIXED_WITH_COMMA]
SENTENCES = [analyse(text) for text in TEXTS]
GPUS = [
    pytest.param(name, marks=pytest.mark.skipif(not present, reason=f"no {name} device"))
    for name, present in (("cuda", torch.cuda.is_available()), ("mps", torch.mps.is_available()))
]


@pytest.fixture(scope="module")
def in_torch():
    return load_in_torch(shipped(), "cpu")


@pytest.mark.parametrize("device", ["cpu", *GPUS])
def test_torch_agrees_with_the_onnx_export(model, device):
    other = load_in_torch(shipped(), device)
    for ours, theirs in zip(model.read(SENTENCES), other.read(SENTENCES), strict=True):
        assert ours.tree == theirs.tree
        assert ours.swaps == pytest.approx(theirs.swaps, abs=0.6, rel=0.15)
        order = range(len(ours.tree))
        assert model.commas(ours, order) == pytest.approx(other.commas(theirs, order), abs=0.1)


def test_scores_do_not_depend_on_the_batch(model, in_torch):
    for runner, tolerance in ((model, 0), (in_torch, 1e-3)):
        for sentence, together in zip(SENTENCES, runner.read(SENTENCES), strict=True):
            [alone] = runner.read([sentence])
            assert alone.swaps == pytest.approx(together.swaps, abs=tolerance)
            assert np.allclose(alone.arcs[:-1], together.arcs[:-1], rtol=0, atol=tolerance)


@pytest.mark.parametrize("sensitivity", ["normal", "high"])
def test_a_preview_changes_no_finding(model, in_torch, sensitivity):
    text, settings = "\n\n".join(TEXTS), Settings(sensitivity)
    expected = Linter(lambda: model).check(text, settings)
    assert expected
    assert Linter(lambda: Accelerated(model, lambda: in_torch, 0)).check(text, settings) == expected


@pytest.mark.parametrize("device", GPUS)
def test_a_gpu_gives_the_findings_of_the_cpu(linter, device):
    text = "\n\n".join(TEXTS)
    on_gpu = Linter(lambda: load_model(device=device))
    assert on_gpu.check(text, Settings()) == linter.check(text, Settings())


def test_auto_starts_a_gpu_only_when_it_pays(model, in_torch):
    accelerated = Accelerated(model, lambda: in_torch, wait=7)
    assert accelerated.preview(SENTENCES) is None
    assert len(accelerated.preview(SENTENCES)) == len(SENTENCES)


def test_running_out_of_memory_falls_back_with_one_notice(model, caplog):
    def start():
        raise torch.OutOfMemoryError("CUDA out of memory.")

    linter = Linter(lambda: Accelerated(model, start, 0))
    assert [len(linter.check(text, Settings())) for text in (FAULTY, FAULTY_WITH_COMMA)] == [1, 1]
    assert caplog.messages == ["the GPU is out of memory; going on with the CPU"]


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a CUDA device")
def test_a_missing_device_is_a_clear_error():
    with pytest.raises(GojunError, match="--device cuda: torch finds no such device"):
        load_model(device="cuda")


def test_checking_needs_no_torch_and_sends_no_telemetry():
    script = f"""
import os, sys
class Watch:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.meta_path.insert(0, Watch())
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))
import gojun
print(len(gojun.check({FAULTY!a})), "torch" in sys.modules)
"""
    env = {key: value for key, value in os.environ.items() if key != "ORT_DISABLE_TELEMETRY"}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout.split() == ["1", "1", "False"], done.stderr


@pytest.mark.parametrize("name", sorted(p.name for p in shipped().iterdir() if p.suffix != ".md"))
@pytest.mark.parametrize("damage", ["missing", "truncated"])
def test_a_damaged_model_is_one_line(tmp_path, name, damage):
    folder = shutil.copytree(shipped(), tmp_path / "model")
    if damage == "missing":
        (folder / name).unlink()
    else:
        os.truncate(folder / name, (folder / name).stat().st_size // 2)
    with pytest.raises(GojunError, match=r"\A[^\n]*missing or damaged[^\n]*\Z"):
        load_model(folder)


def test_a_folder_of_symbolic_links_opens(tmp_path, model):
    for path in shipped().iterdir():
        (tmp_path / path.name).symlink_to(path)
    assert load_model(tmp_path).read(SENTENCES)[1].swaps == model.read(SENTENCES)[1].swaps


@pytest.mark.parametrize(("version", "advice"), [(1, "train it again"), (3, "upgrade gojun")])
def test_another_format_says_what_to_do(tmp_path, version, advice):
    (tmp_path / "config.json").write_text(json.dumps({"format": version}))
    with pytest.raises(GojunError, match=f"format {version}; {advice}"):
        load_model(tmp_path)
