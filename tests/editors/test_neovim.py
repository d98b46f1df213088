"""Real Neovim, set up with the snippet in the docs."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from samples import FAULTY, FIXED, PHRASE

ROOT = Path(__file__).parents[2]


def test_a_writers_round(tmp_path):
    tools = Path(os.environ.get("GOJUN_TOOLS", ROOT / ".tools"), "bin").absolute()
    path = os.pathsep.join([sysconfig.get_path("scripts"), str(tools), os.environ["PATH"]])
    if not (nvim := shutil.which("nvim", path=path)):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Neovim is not installed; run .ci/install-editors")
    [snippet] = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text("utf-8"), re.S)
    (setup := tmp_path / "init.lua").write_text(snippet, "utf-8")
    (tmp_path / ".git").mkdir()
    script = Path(__file__).with_name("neovim.lua")
    result = subprocess.run(
        [nvim, "--clean", "--headless", "-n", "-l", script, setup, FAULTY, FIXED, PHRASE],
        cwd=tmp_path,
        env={**os.environ, "PATH": path, "XDG_STATE_HOME": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    assert FAULTY in (tmp_path / ".gojun-ignore").read_text("utf-8")
