"""Source text into blocks of prose that remember their source offsets."""

from importlib import import_module
from pathlib import PurePath

from gojun.markup.block import Block
from gojun.markup.builder import build
from gojun.markup.document import Document
from gojun.markup.tokens import ATOM

__all__ = ["ATOM", "EXTENSIONS", "Block", "Document", "read"]

_FORMATS = {
    ".txt": "plain.FORMAT",
    ".md": "markdown.FORMAT",
    ".markdown": "markdown.FORMAT",
    ".mdx": "markdown.MDX",
    ".html": "html.FORMAT",
    ".htm": "html.FORMAT",
    ".xhtml": "html.FORMAT",
    ".tex": "latex.FORMAT",
    ".ltx": "latex.FORMAT",
    ".rst": "rst.FORMAT",
    ".adoc": "asciidoc.FORMAT",
    ".asciidoc": "asciidoc.FORMAT",
    ".re": "review.FORMAT",
    ".typ": "typst.FORMAT",
}

EXTENSIONS = frozenset(_FORMATS)
"""What a walk through a folder should check."""


def read(source: str, filename: str) -> Document:
    """The extension of `filename` picks the format; without a known one, it is plain text."""
    module, name = _FORMATS.get(PurePath(filename).suffix.lower(), _FORMATS[".txt"]).split(".")
    return build(source, getattr(import_module(f"{__name__}.{module}"), name))
