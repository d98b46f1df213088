"""The files that ship with the code."""

from pathlib import Path


def bundled(name: str) -> Path:
    """A folder: inside the package when installed, beside `server/` in a checkout."""
    package = Path(__file__).absolute().parent
    return package / name if (package / name).is_dir() else package.parents[1] / name
