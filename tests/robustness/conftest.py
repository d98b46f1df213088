from cli.conftest import folder, gojun, save
from lsp.conftest import client, shared_client

__all__ = ["client", "folder", "gojun", "save", "shared_client"]
