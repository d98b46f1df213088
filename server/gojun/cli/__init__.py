"""The command line. Commands import what is heavy only as they run."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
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

    def __call__(self, *args: Any, **options: Any) -> Any:
        """As the program. Python has no stream for a descriptor that was closed at the start."""
        if sys.getfilesystemencoding() == "ascii":
            # Japanese arguments and paths would be unreadable, and `exclude` would miss them.
            os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
        # Collecting during imports and again at exit would take a sixth of a short run.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
            if getattr(sys, name) is None:
                setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))
        try:
            return super().__call__(*args, **options)
        except OSError:  # not even the error could be printed
            sys.exit(2)
        finally:
            _drop_unwritable_output()

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except (KeyboardInterrupt, click.Abort):
            say("", err=True)
            ctx.exit(130)
        except BrokenPipeError:
            ctx.exit(141)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (GojunError, OSError) as error:
            complain(error)
        except Exception:
            import traceback

            say("\n".join(map(printable, traceback.format_exc().splitlines())), err=True)
        ctx.exit(2)


def _drop_unwritable_output() -> None:
    """Or Python would try again as it exits, complain, and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()


@click.group(
    "gojun",
    cls=_Commands,
    commands=[check, fix, explain, order, serve, train, calibrate, evaluate],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="gojun", message="%(package)s %(version)s")
def main() -> None:
    """Find Japanese sentences with hard-to-read word order, and offer a better one."""
