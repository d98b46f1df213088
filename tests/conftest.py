import pytest

from gojun.lint.linter import Linter
from gojun.model.load import load_model


@pytest.fixture(scope="session")
def model():
    return load_model()


@pytest.fixture
def linter(model):
    return Linter(model)
