"""Time `gojun check` beside textlint with preset-ja-technical-writing, as whole processes.

    npm install --prefix benchmarks
    python benchmarks/command_line.py PROSE... [--sizes 20 2000] [--runs 5] [--alone]

It needs GNU time, for the peak memory.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from corpus import manuscript, sentences

HERE = Path(__file__).resolve().parent
GOJUN = [Path(sys.executable).with_name("gojun"), "check"]
TEXTLINT = [HERE / "node_modules/.bin/textlint", "--preset", "ja-technical-writing"]
API = "import gojun, sys; gojun.check(open(sys.argv[1], encoding='utf-8').read(), filename='a.md')"
COMMANDS = {
    "textlint": TEXTLINT,
    "gojun check --no-cache": [*GOJUN, "--no-cache"],
    "gojun check, first run": GOJUN,
    "gojun check, again": GOJUN,
    "gojun.check()": [sys.executable, "-c", API],
}


def run(command: list[str | Path], cache: Path) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    started = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "--quiet", "--format=%M", *command],
        cwd=HERE,
        env=os.environ | {"GOJUN_CACHE_DIR": str(cache)},
        capture_output=True,
    )
    seconds = time.perf_counter() - started
    if done.returncode > 1 or b"Traceback" in done.stderr:
        sys.exit(done.stderr.decode())
    return seconds, int(done.stderr.split()[-1]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", nargs="+")
    parser.add_argument("--sizes", nargs="+", type=int, default=[20, 2000])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--alone", action="store_true", help="only gojun, first run and again")
    options = parser.parse_args()
    commands = {k: v for k, v in COMMANDS.items() if v is GOJUN or not options.alone}
    texts = sentences(options.prose, max(options.sizes))
    for size in options.sizes:
        results = {name: [] for name in commands}
        for _ in range(options.runs):
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder, "text.md")).write_text(manuscript(texts[:size]), "utf-8")
                for name, command in commands.items():
                    results[name].append(run([*command, path], Path(folder)))
        for name, runs in results.items():
            seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
            print(
                f"{size:7,} sentences  {name:24} {seconds:7.3f} s {megabytes:5.0f} MB", flush=True
            )


if __name__ == "__main__":
    main()
