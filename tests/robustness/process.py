"""gojun as a process of its own."""

import subprocess
import sys

import pytest

from lsp.client import PATIENCE

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="the test needs POSIX")


def run(*arguments, before="", **options):
    """`before` is Python that the process runs first."""
    start = ("-c", f"{before}\nfrom gojun.cli import main\nmain()") if before else ("-m", "gojun")
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    command = [sys.executable, *start, *arguments]
    return subprocess.run(command, encoding="utf-8", timeout=PATIENCE, **options)
