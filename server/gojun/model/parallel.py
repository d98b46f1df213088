"""Work spread over the cores. ONNX Runtime lets other threads run while it computes."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spread(job: Callable[[Item], Result], items: Sequence[Item], workers: int) -> list[Result]:
    """Each thread takes the next item when it is free: a future for each would cost too much."""
    if min(workers, len(items)) < 2:
        return list(map(job, items))
    results: dict[int, Result] = {}
    waiting = iter(list(enumerate(items)))

    def work() -> None:
        for i, item in waiting:
            results[i] = job(item)

    with ThreadPoolExecutor(workers - 1) as pool:
        others = [pool.submit(work) for _ in range(min(workers, len(items)) - 1)]
        work()
        for other in others:
            other.result()
    return [results[i] for i in range(len(items))]
