import pytest

from gojun.lint.linter import Linter
from gojun.model.load import load_model


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Each test has a cache of its own, and none touches the user's."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("GOJUN_CACHE_DIR", str(folder))
    return folder


@pytest.fixture(scope="session")
def model():
    return load_model()


@pytest.fixture
def linter(model):
    return Linter(lambda: model)
