"""`gojun serve`."""

from pathlib import Path

import click

from gojun.cli import options


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, help="Accepted for editors that add it.")
@options.sensitivity
@options.model
@options.device
def serve(sensitivity: str | None, model: Path | None, device: str) -> None:
    """Run the language server on standard input and output."""
    options.single_threaded_numpy()
    from gojun.lsp import server

    server.serve(model, device, sensitivity)
