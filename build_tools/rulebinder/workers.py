"""Spreading CPU-bound work over processes, where there is enough of it to repay starting them."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from rulebinder.progress import tracked

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

MIN_ITEMS_A_WORKER = 400
MAX_WORKERS = 8
BATCH = 250

_job: list[Any] = []
_may_start = ContextVar("may_start", default=True)


def map_in_workers(
    function: Callable[[Shared, Item], Result],
    shared: Shared,
    items: Sequence[Item],
    entries: int = 0,
    label: str = "Working",
) -> list[Result]:
    """Return `function(shared, item)` for each item, in order.

    An item is about one entry's worth of work, unless `entries` says how many they all hold.
    Where processes are spawned, `function` must be importable and the rest must pickle.
    """
    entries = entries or len(items)
    workers = min(_workers_for(entries), len(items))
    if workers < 2:
        return [function(shared, item) for item in items]
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(
        workers, initializer=_start, initargs=(function, shared, items)
    ) as pool:
        size = max(1, BATCH * len(items) // entries)
        batches: Any = pool.map(partial(_run_batch, size=size), range(0, len(items), size))
        done = tracked(batches, -(-len(items) // size), label)
        return [result for batch in done for result in batch]


@contextmanager
def in_background(job: Callable[[], Result], items: int) -> Iterator[Callable[[], Result]]:
    """Start `job`, whose size is `items`, and give a function that waits and raises its error.

    A small job runs only when that function is called. No process outlives the block.
    """
    if _workers_for(items) < 2:
        yield job
        return
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(1, initializer=_start, initargs=(_call, job, [None])) as pool:
        batch = pool.submit(_run_batch, 0, 1)
        yield lambda: batch.result()[0]


def _call(job: Callable[[], object], _item: None) -> object:
    return job()


@contextmanager
def in_this_process() -> Iterator[None]:
    """A program that embeds us may have threads, or no guard around its main module."""
    before = _may_start.set(False)
    try:
        yield
    finally:
        _may_start.reset(before)


def _workers_for(items: int) -> int:
    if not _may_start.get():
        return 1
    return min(_usable_cores(), MAX_WORKERS, items // MIN_ITEMS_A_WORKER)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start(function: Callable[[Any, Any], Any], shared: Any, items: Sequence[Any]) -> None:
    _job[:] = partial(function, shared), items
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The workers of a killed command would otherwise wait for more work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run_batch(start: int, size: int) -> list[Any]:
    function, items = _job
    return [function(item) for item in items[start : start + size]]
