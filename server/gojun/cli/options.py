"""Options that several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import click

from gojun.lint.settings import Language, Sensitivity

sensitivity = click.option(
    "--sensitivity",
    type=click.Choice(get_args(Sensitivity)),
    help="How readily to flag a sentence: as in the settings, or else normal. "
    "max is for evaluation, and may change the meaning.",
)
language = click.option(
    "--language",
    type=click.Choice(get_args(Language)),
    help="The language of messages: as in the settings, or else ja.",
)
model = click.option(
    "--model",
    type=click.Path(path_type=Path, readable=False),
    metavar="DIR",
    help="A folder that `gojun train` wrote, in place of the shipped model.",
)
device = click.option(
    "--device",
    type=click.Choice(["auto", "cpu", "cuda", "mps"]),
    default="auto",
    show_default=True,
    help="Where the model runs.",
)
stdin_filename = click.option(
    "--stdin-filename",
    metavar="NAME",
    help="The file that standard input stands for. It picks the format and the settings.",
)
no_cache = click.option(
    "--no-cache", is_flag=True, help="Neither read nor write the cache of checked sentences."
)


def checking(command: Callable[..., None]) -> Callable[..., None]:
    """Add all of the above, which are the arguments of `Run`."""
    return sensitivity(language(model(device(stdin_filename(no_cache(command))))))


def single_threaded_numpy() -> None:
    """Call before numpy is imported. Checking never uses its threads, which are slow to start."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
