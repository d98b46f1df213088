"""Real Neovim, set up with the snippet in the docs."""

import re
import subprocess
from pathlib import Path

from editors.tools import ROOT, environment, require
from samples import FAULTY, FIXED, PHRASE


def test_a_writers_round(tmp_path):
    nvim = require("nvim")
    [snippet] = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text("utf-8"), re.S)
    (setup := tmp_path / "init.lua").write_text(snippet, "utf-8")
    (tmp_path / ".git").mkdir()
    script = Path(__file__).with_name("neovim.lua")
    result = subprocess.run(
        [nvim, "--clean", "--headless", "-n", "-l", script, setup, FAULTY, FIXED, PHRASE],
        cwd=tmp_path,
        env=environment() | {"XDG_STATE_HOME": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    assert FAULTY in (tmp_path / ".gojun-ignore").read_text("utf-8")
