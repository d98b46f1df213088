"""Builds the .vsix and runs the extension's own tests, which drive real VS Code."""

import json
import os
import shutil
import subprocess
import sysconfig
import tomllib
from pathlib import Path

import pytest

from gojun.lint.rules import RULES

ROOT = Path(__file__).parents[2]
CLIENT = ROOT / "vscode-client"
TOOLS = ROOT / os.environ.get("GOJUN_TOOLS", ".tools") / "bin"


def test_manifest_agrees_with_the_package():
    manifest = json.loads((CLIENT / "package.json").read_text("utf-8"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert manifest["version"] == project["version"]
    settings = manifest["contributes"]["configuration"]["properties"]
    for key in ("gojun.enable", "gojun.disable"):
        assert set(settings[key]["items"]["enum"]) == set(RULES)


def test_extension_in_real_vs_code():
    path = os.pathsep.join([sysconfig.get_path("scripts"), str(TOOLS), os.environ["PATH"]])
    for program in ("code-server", "chromium", "npm"):
        if not shutil.which(program, path=path):
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"{program} is missing: run .ci/install-editors")

    def npm(*args):
        env = os.environ | {"PATH": path}
        subprocess.run(["npm", *args], cwd=CLIENT, env=env, check=True, timeout=900)

    if not (CLIENT / "node_modules").exists():
        npm("ci")
    npm("run", "package")
    npm("test")
