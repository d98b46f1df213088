"""Finds the editors that .ci/install-editors installs, or else those on the PATH."""

import os
import shutil
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def environment():
    """With this Python's `gojun` and the installed editors first on the PATH."""
    tools = ROOT / os.environ.get("GOJUN_TOOLS", ".tools") / "bin"
    folders = [sysconfig.get_path("scripts"), str(tools), os.environ["PATH"]]
    return os.environ | {"PATH": os.pathsep.join(folders)}


def require(program):
    """Its path. Without it the test is skipped, except in CI."""
    if not (path := shutil.which(program, path=environment()["PATH"])):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{program} is missing: run .ci/install-editors")
    return path
