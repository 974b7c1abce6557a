"""Spreading CPU-bound work over processes, where there is enough of it to repay starting them."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

MIN_ITEMS_A_WORKER = 400
MAX_WORKERS = 8
BATCH = 250

_job: list[Any] = []


def map_in_workers(
    function: Callable[[Shared, Item], Result], shared: Shared, items: Sequence[Item]
) -> list[Result]:
    """Return `function(shared, item)` for each item, in order.

    Where processes are spawned, `function` must be importable and the rest must pickle.
    """
    workers = min(_usable_cores(), MAX_WORKERS, len(items) // MIN_ITEMS_A_WORKER)
    if workers < 2:
        return [function(shared, item) for item in items]
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(
        workers, initializer=_start, initargs=(function, shared, items)
    ) as pool:
        batches: Any = pool.map(_run_batch, range(0, len(items), BATCH))
        return [result for batch in batches for result in batch]


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(function: Callable[[Any, Any], Any], shared: Any, items: Sequence[Any]) -> None:
    _job[:] = partial(function, shared), items


def _run_batch(start: int) -> list[Any]:
    function, items = _job
    return [function(item) for item in items[start : start + BATCH]]
