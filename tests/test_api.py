import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import gojun
from gojun.model import load
from samples import CLEAN, FAULTY, FIXED, PHRASE


def test_check_and_fix():
    text = f"{CLEAN}\r\n\r\n{FAULTY}"
    [finding] = gojun.check(text)
    assert text[finding.start : finding.end] == PHRASE
    assert (finding.original, finding.suggestion) == (FAULTY, FIXED)
    assert gojun.fix(text) == text.replace(FAULTY, FIXED)
    assert gojun.check(CLEAN) == gojun.check("") == []


def test_the_file_name_picks_the_format():
    text = f"```\n{FAULTY}\n```\n\n"
    assert gojun.fix(text + FAULTY, filename=Path("docs/a.md")) == text + FIXED


def test_settings_are_those_of_the_settings_file():
    assert gojun.fix(FAULTY, keep_together=["写真を旅行"]) == FAULTY
    assert gojun.check(FAULTY, language="en")[0].message != gojun.check(FAULTY)[0].message


def test_bad_arguments_are_named(tmp_path):
    with pytest.raises(gojun.GojunError, match="did you mean 'sensitivity'"):
        gojun.check(FAULTY, sensitivty="high")
    with pytest.raises(gojun.GojunError, match="missing or damaged"):
        gojun.check(FAULTY, model=tmp_path)
    with pytest.raises(TypeError, match="not bytes"):
        gojun.fix(FAULTY.encode())


def test_threads_share_one_model(monkeypatch, model):
    loads = []
    monkeypatch.setattr(load, "load_model", lambda *arguments: loads.append(arguments) or model)
    gojun._checker.cache_clear()
    notes = [f"見せてくれた（{n}）" for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        fixed = list(pool.map(gojun.fix, [FAULTY.replace("見せてくれた", n) for n in notes]))
    assert fixed == [FIXED.replace("見せてくれた", note) for note in notes]
    assert len(loads) == 1


def test_nothing_heavy_is_imported_until_there_is_japanese():
    script = "import sys, gojun; gojun.check('English'); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert not {b"numpy", b"onnxruntime", b"fugashi", b"click"} & set(done.stdout.split())
