"""Time the language server from an edit to its diagnostics, and watch its memory. Linux only.

python benchmarks/server.py PROSE... [--edits 300] [--soak 10000]
"""

import argparse
import random
import re
import statistics
import sys
import time
from itertools import islice
from pathlib import Path

from corpus import manuscript, sentences

import gojun
from gojun.training.corpora import read_prose

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests/lsp"))

from client import Client  # noqa: E402


def memory(client: Client) -> str:
    """The rest is files that the system maps in and may drop, mostly MeCab's dictionary."""
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    total, own = (int(re.search(rf"{key}:\s*(\d+)", status)[1]) for key in ("VmRSS", "RssAnon"))
    return f"{total // 1024} MB resident, {own // 1024} MB its own"


def ticks(client: Client) -> int:
    return sum(map(int, Path(f"/proc/{client.process.pid}/stat").read_text().split()[13:15]))


def faulty(count: int) -> list[str]:
    marked = [each for each in read_prose(ROOT / "data/composed-technical.txt") if each.slip]
    texts = (each.slipped for each in random.Random(0).sample(marked, len(marked)))
    return list(islice(filter(gojun.check, texts), count))


def edit(buffer, texts: list[str], sentence: str) -> float:
    """Milliseconds until the diagnostics of a text whose middle sentence is new."""
    text = manuscript([*texts[: len(texts) // 2], sentence, *texts[len(texts) // 2 :]])
    started = time.perf_counter()
    buffer.change(text)
    buffer.published()
    buffer.client.received.clear()
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", nargs="+")
    parser.add_argument("--edits", type=int, default=300)
    parser.add_argument("--soak", type=int, default=10_000)
    options = parser.parse_args()
    texts = sentences(options.prose, 2000 + options.edits + options.soak)
    fresh, soak = texts[2000 : 2000 + options.edits], texts[2000 + options.edits :]
    edits = {"no fix": [t for t in fresh if not gojun.check(t)], "a fix": faulty(options.edits)}
    for size in (2000, 20):
        started = time.perf_counter()
        with Client() as client:
            source = manuscript([edits["a fix"][0], *texts[:size]])
            buffer = client.open("untitled:text.md", source, "markdown")
            buffer.published(bool)
            print(f"{size:5} sentences: first diagnostic {time.perf_counter() - started:.2f} s")
            buffer.actions(only=["source.reorder.gojun"])  # waits for the whole file
            for name, each in edits.items():
                times = [edit(buffer, texts[:size], sentence) for sentence in each]
                median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                print(f"  edit that needs {name}: median {median:.1f} ms, p95 {p95:.1f} ms")
            print(f"  {memory(client)}")
            for count, sentence in enumerate(soak if size == 20 else (), 1):
                edit(buffer, texts[:size], sentence)
                if count % 2000 == 0:
                    print(f"  {memory(client)} after {count:,} more edits")
            before = ticks(client)
            time.sleep(3)
            print(f"  {ticks(client) - before} clock ticks in 3 idle seconds")


if __name__ == "__main__":
    main()
