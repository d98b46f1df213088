from pathlib import Path

import pytest
from click.testing import CliRunner

from gojun.cli import main
from gojun.model import load


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty repository as the current folder, and no word from the environment on colour."""
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "GITHUB_ACTIONS", "TERM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    return tmp_path


@pytest.fixture
def gojun(model, monkeypatch):
    """Runs the command in this process, where the shipped model is already loaded."""
    real = load.load_model
    monkeypatch.setattr(load, "load_model", lambda at, device: real(at, device) if at else model)

    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)

    return run


@pytest.fixture
def save():
    def write(name, text, encoding="utf-8"):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return path

    return write
