"""The command line. Commands import what is heavy only as they run."""

import io
import sys
from typing import Any

import click

from gojun.cli.check import check
from gojun.cli.explain import explain
from gojun.cli.fix import fix
from gojun.cli.order import order
from gojun.cli.research import calibrate, evaluate, train
from gojun.cli.serve import serve
from gojun.cli.terminal import complain, printable, say
from gojun.errors import GojunError


class _Commands(click.Group):
    """Exit status 1 means findings, so nothing else may end with it."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, click.Abort):
            say("", err=True)
            ctx.exit(130)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except (GojunError, OSError) as error:
            complain(error)
        except Exception:
            import traceback

            say("\n".join(map(printable, traceback.format_exc().splitlines())), err=True)
        ctx.exit(2)


@click.group(
    "gojun",
    cls=_Commands,
    commands=[check, fix, explain, order, serve, train, calibrate, evaluate],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="gojun", message="%(package)s %(version)s")
def main() -> None:
    """Find Japanese sentences with hard-to-read word order, and offer a better one."""
