import pytest

from lsp.client import Client


@pytest.fixture(scope="session")
def shared_client():
    with Client() as client:
        yield client


@pytest.fixture
def client(shared_client):
    """One server for most tests. Each leaves it with nothing open, and an empty log."""
    yield shared_client
    for uri in list(shared_client.settings):
        shared_client.notify("textDocument/didClose", textDocument={"uri": uri})
    shared_client.call("gojun/explain", textDocument={"uri": "untitled:none"})
    shared_client.settings.clear()
    assert shared_client.log == ""
