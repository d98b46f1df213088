"""Builds the .vsix and runs the extension's own tests, which drive real VS Code."""

import json
import subprocess
import tomllib

from editors.tools import ROOT, environment, require
from gojun.lint.rules import RULES

CLIENT = ROOT / "vscode-client"


def test_manifest_agrees_with_the_package():
    manifest = json.loads((CLIENT / "package.json").read_text("utf-8"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert manifest["version"] == project["version"]
    settings = manifest["contributes"]["configuration"]["properties"]
    for key in ("gojun.enable", "gojun.disable"):
        assert set(settings[key]["items"]["enum"]) == set(RULES)


def test_extension_in_real_vs_code():
    require("code-server")
    require("chromium")
    program = require("npm")

    def npm(*args):
        subprocess.run([program, *args], cwd=CLIENT, env=environment(), check=True, timeout=900)

    if not (CLIENT / "node_modules").exists():
        npm("ci")
    npm("run", "package")
    npm("test")
