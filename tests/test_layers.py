"""Imports point down the list in docs/architecture.md, and heavy libraries stay in their layers."""

import ast
from pathlib import Path

import pytest

import gojun

PACKAGE = Path(gojun.__file__).parent
LAYERS = [
    "errors",
    "bundle",
    "markup",
    "syntax",
    "model",
    "order",
    "lint",
    "project",
    "training",
    "lsp",
    "cli",
]
HOMES = {
    "pygls": {"lsp"},
    "lsprotocol": {"lsp"},
    "click": {"cli"},
    "fugashi": {"syntax"},
    "onnxruntime": {"model"},
    "torch": {"model", "training"},
    "transformers": {"model", "training"},
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_every_folder_is_a_layer():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(LAYERS[2:])


@pytest.mark.parametrize("layer", LAYERS[2:])
def test_a_layer_imports_only_what_is_below_it(layer):
    for path in (PACKAGE / layer).glob("*.py"):
        for top, *rest in imported(path):
            if top == "gojun":
                assert rest[0] in LAYERS[: LAYERS.index(layer) + 1], (path.name, rest)
            assert layer in HOMES.get(top, LAYERS), (path.name, top)
