"""Spreading CPU-bound work over processes, where there is enough of it to repay starting them.

Where processes are spawned, a function must be importable and its arguments must pickle.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from rulebinder.errors import RulebinderError
from rulebinder.progress import tracked

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

MIN_ENTRIES_A_WORKER = 400
MAX_WORKERS = 8
ENTRIES_A_TASK = 250
_KILLED = "a worker process was killed; the computer may be out of memory"

_job: list[Any] = []
_may_start = ContextVar("may_start", default=True)


def map_in_workers(
    function: Callable[[Item], Result], items: Sequence[Item], entries: int, label: str
) -> list[Result]:
    """Return each item's result, in order. Together they are about `entries` entries of work."""
    workers = min(_workers_for(entries), len(items))
    if workers < 2:
        return list(map(function, items))
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    size = max(1, ENTRIES_A_TASK * len(items) // entries)
    starts = range(0, len(items), size)
    with ProcessPoolExecutor(workers, initializer=_take_job, initargs=(function, items)) as pool:
        try:
            done = tracked(pool.map(partial(_run_task, size=size), starts), len(starts), label)
            return [result for task in done for result in task]
        except BrokenExecutor as error:
            raise RulebinderError(_KILLED) from error


@contextmanager
def in_background(job: Callable[[], Result], entries: int) -> Iterator[Callable[[], Result]]:
    """Start `job`, and give a function that waits for it and raises its error.

    A small job runs only when that function is called. No process outlives the block.
    """
    if _workers_for(entries) < 2:
        yield job
        return
    from multiprocessing import Pipe, Process  # a pool's threads would make later forks unsafe

    ours, theirs = Pipe(duplex=False)
    process = Process(target=_answer, args=(job, theirs), daemon=True)
    with ours:
        with theirs:
            process.start()
        try:
            yield partial(_wait_for, ours)
        finally:
            process.kill()
            process.join()


@contextmanager
def in_this_process() -> Iterator[None]:
    """A program that embeds us may have threads, or no guard around its main module."""
    before = _may_start.set(False)
    try:
        yield
    finally:
        _may_start.reset(before)


def _workers_for(entries: int) -> int:
    if not _may_start.get():
        return 1
    return min(_usable_cores(), MAX_WORKERS, entries // MIN_ENTRIES_A_WORKER)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _become_worker() -> None:
    _may_start.set(False)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """The workers of a killed command would otherwise wait for more work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _take_job(function: Callable[[Any], Any], items: Sequence[Any]) -> None:
    _job[:] = function, items
    _become_worker()


def _run_task(start: int, size: int) -> list[Any]:
    function, items = _job
    return list(map(function, items[start : start + size]))


def _answer(job: Callable[[], object], parent: "Connection") -> None:
    _become_worker()
    try:
        answer = job(), None
    except Exception as error:
        answer = None, error  # type: ignore[assignment]
    with suppress(BrokenPipeError):
        parent.send(answer)


def _wait_for(worker: "Connection") -> Any:
    try:
        result, error = worker.recv()
    except (EOFError, OSError) as lost:
        raise RulebinderError(_KILLED) from lost
    if error:
        raise error
    return result
