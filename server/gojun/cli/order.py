"""`gojun order`: trees in, sentences out."""

import io
import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from gojun.cli import options
from gojun.cli.run import STDIN, read_stdin
from gojun.cli.terminal import printable
from gojun.errors import GojunError
from gojun.project.text import accessing, read_stream, read_text


def _read(path: Path) -> str:
    if path.suffix != ".xz":
        return (read_stdin(STDIN) if str(path) == STDIN else read_text(path)).text
    try:
        with accessing(path), lzma.open(path) as file:
            return read_stream(file, str(path)).text  # type: ignore[arg-type]
    except (lzma.LZMAError, EOFError) as error:
        raise GojunError(f"{path}: {error}") from error


def _trees(text: str) -> Iterator[tuple[Any, Any, Any]]:
    file = io.StringIO(text, newline=None)
    if text.lstrip().startswith("{"):
        for row in map(json.loads, filter(str.strip, file)):
            if not isinstance(row, dict) or not row.keys() >= {"bunsetsu", "heads"}:
                raise ValueError('a line needs "bunsetsu" and "heads"')
            yield row["bunsetsu"], row["heads"], row.get("conjunct")
    else:
        from gojun.syntax.knp import read_knp

        yield from (tree[:3] for tree in read_knp(file))


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@options.model
@options.device
def order(file: Path, model: Path | None, device: str) -> None:
    """Put the bunsetsu of given trees in order, a sentence a line.

    FILE is in KNP format, or JSON Lines such as
    {"bunsetsu": ["食べた。", "魚を", "猫が"], "heads": [-1, 0, 0]}.
    """
    options.single_threaded_numpy()
    from gojun.model.load import load_model
    from gojun.order.arrange import best_order

    text, done = _read(file), 0
    loaded = load_model(model, device)
    try:
        for bunsetsu, heads, conjunct in _trees(text):
            best = best_order(loaded, bunsetsu, heads, conjunct)
            click.echo(printable("".join(bunsetsu[i] for i in best)))
            done += 1
    except (GojunError, ValueError, RecursionError) as error:
        raise GojunError(f"{file}: tree {done + 1}: {error}") from error
