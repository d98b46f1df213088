"""`gojun train`, `calibrate` and `eval`, which need the train extra."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from gojun.cli import options
from gojun.errors import GojunError
from gojun.lint.settings import Sensitivity, Settings
from gojun.training.options import Options

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_LISTS = ("--treebank", "--prose", "--exclude")


class _ListCommand(click.Command):
    """Lets an option take all the files after it, as a shell's wildcard gives them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        for argument in args:
            if len(spread) > 1 and spread[-2] in _LISTS and not argument.startswith("-"):
                spread.append(spread[-2])
            spread.append(argument)
        return super().parse_args(ctx, spread)


@contextmanager
def _train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise GojunError(f"this command needs gojun's train extra: {error}") from error


def _files(*names: str, **settings: Any) -> Callable[[Any], Any]:
    return click.option(*names, type=_FILE, multiple=True, metavar="FILE...", **settings)


_treebanks = _files("--treebank", "treebanks", required=True, help="Trees in KNP format.")
_prose = _files("--prose", help="Plain sentences, which a model parses to learn from.")


@click.command(cls=_ListCommand, context_settings={"show_default": True})
@click.option(
    "--method",
    type=click.Choice(["one-pass", "sun", "yamazoe", "yamazoe-flat"]),
    default=Options.method,
)
@_treebanks
@_prose
@_files("--exclude", help="Test sets, whose sentences are left out of training.")
@click.option("--minutes", type=click.FloatRange(0, min_open=True), required=True)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True)
@click.option(
    "--from", "start", metavar="DIR", help="Go on from a model folder, or from `shipped`."
)
@click.option("--encoder", default=Options.encoder, help="A Hugging Face name or folder.")
@click.option("--layers", type=click.IntRange(1), help="Keep only the encoder's lowest layers.")
@click.option("--learning-rate", type=click.FloatRange(0), default=Options.learning_rate)
@click.option("--preset", type=click.Choice(["paper"]), help="The papers' hyperparameters.")
@click.option("--seed", default=Options.seed)
@options.device
def train(start: str | None, **settings: Any) -> None:
    """Train a model into a folder. Run again, it goes on from its last checkpoint."""
    os.environ.setdefault("TORCH_CPP_LOG_LEVEL", "ERROR")  # the export warns of packed sequences
    with _train_extra():
        from gojun.model import shipped
        from gojun.training.train import train

    folder = shipped() if start == "shipped" else Path(start) if start else None
    train(Options(start=folder, **settings))


@click.command(cls=_ListCommand)
@click.argument("folder", type=click.Path(path_type=Path))
@_treebanks
@_prose
def calibrate(folder: Path, treebanks: tuple[Path, ...], prose: tuple[Path, ...]) -> None:
    """Set a model's thresholds again, from the documents that training keeps aside."""
    with _train_extra():
        from gojun.training.calibrate import calibrate
        from gojun.training.corpora import read_all

    trees, plain = read_all(treebanks, prose)
    config = calibrate(folder, [*trees, *plain])
    click.echo(json.dumps({"thresholds": config.thresholds, "screens": config.screens}))


@click.command("eval")
@click.argument("treebanks", nargs=-1, required=True, type=_FILE, metavar="TREEBANK...")
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw agreement by sentence length into this .png, .svg or .pdf.",
)
@click.option("--seed", default=0, help="For the shuffles.")
@options.sensitivity
@options.model
@options.device
def evaluate(
    treebanks: tuple[Path, ...],
    plot: Path | None,
    seed: int,
    sensitivity: Sensitivity | None,
    model: Path | None,
    device: str,
) -> None:
    """Score a model on KNP treebanks, as JSON."""
    from gojun.model.load import load_model
    from gojun.training import evaluate
    from gojun.training.corpora import read_treebank

    trees = [tree for path in treebanks for tree in read_treebank(path)]
    settings = Settings(sensitivity or "normal")
    figures = evaluate.evaluate(load_model(model, device), trees, settings, seed)
    click.echo(json.dumps(figures, indent=1))
    if plot:
        with _train_extra():
            try:
                evaluate.plot(figures, plot)
            except ValueError as error:
                raise GojunError(f"{plot}: {error}") from error
