"""Spreading CPU-bound work over processes, where there is enough of it to repay starting them.

Where processes are spawned, a function must be importable and its arguments must pickle.
"""

import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from operator import call
from typing import TYPE_CHECKING, Any, TypeVar

from rulebinder.errors import RulebinderError
from rulebinder.progress import tracked

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

MIN_ENTRIES_A_WORKER = 400
MAX_WORKERS = 8

_may_start = ContextVar("may_start", default=True)
_is_worker = ContextVar("is_worker", default=False)


def map_in_workers(
    function: Callable[[Item], Result], items: Sequence[Item], sizes: Sequence[int], label: str
) -> list[Result]:
    """Return each item's result, in order. `sizes` say about how many entries each one holds.

    This process does a share too, which saves a process and the passing of those results.
    """
    own, *others = _shares(sizes, max(1, min(_workers_for(sum(sizes)), len(items))))
    with ExitStack() as workers:
        receivers = [
            workers.enter_context(_worker(function, [items[x] for x in share])) for share in others
        ]
        results = {at: function(items[at]) for at in tracked(own, len(own), label)}
        for share, receive in zip(others, receivers, strict=True):
            results |= {at: receive() for at in share}
    return [results[at] for at in range(len(items))]


@contextmanager
def in_background(job: Callable[[], Result], entries: int) -> Iterator[Callable[[], Result]]:
    """Start `job`, and give a function that waits for it and raises its error.

    A small job runs only when that function is called.
    """
    with _worker(call, [job]) if _workers_for(entries) > 1 else nullcontext(job) as receive:
        yield receive


@contextmanager
def in_this_process() -> Iterator[None]:
    """A program that embeds us may have threads, or no guard around its main module."""
    before = _may_start.set(False)
    try:
        yield
    finally:
        _may_start.reset(before)


def is_worker() -> bool:
    return _is_worker.get()


def _workers_for(entries: int) -> int:
    if is_worker() or not _may_start.get():
        return 1
    return min(_usable_cores(), MAX_WORKERS, entries // MIN_ENTRIES_A_WORKER)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _shares(sizes: Sequence[int], workers: int) -> list[list[int]]:
    """Give each item, the largest first, to whoever has least."""
    shares: list[list[int]] = [[] for _ in range(workers)]
    loads = [0] * workers
    for at in sorted(range(len(sizes)), key=lambda at: -sizes[at]):
        least = loads.index(min(loads))
        shares[least].append(at)
        loads[least] += sizes[at]
    return list(map(sorted, shares))


@contextmanager
def _worker(function: Callable[[Any], Any], items: list[Any]) -> Iterator[Callable[[], Any]]:
    """Give a function that waits for each result in turn. The process ends with the block."""
    from multiprocessing import Pipe, Process

    ours, theirs = Pipe(duplex=False)
    with ours:
        with theirs:
            process = Process(target=_work, args=(function, items, theirs), daemon=True)
            process.start()
        try:
            yield partial(_receive, ours)
        finally:
            process.kill()
            process.join()


def _work(function: Callable[[Any], Any], items: list[Any], parent: "Connection") -> None:
    _is_worker.set(True)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        answers = deque(pickle.dumps(function(item), pickle.HIGHEST_PROTOCOL) for item in items)
    except Exception as error:
        answers = deque([pickle.dumps(error)])
    with suppress(BrokenPipeError):
        while answers:
            parent.send_bytes(answers.popleft())


def _end_with_parent() -> None:
    """The worker of a killed command would otherwise wait for ever to hand over its results."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _receive(worker: "Connection") -> Any:
    try:
        answer = worker.recv()
    except (EOFError, OSError) as error:
        problem = "a worker process was killed; the computer may be out of memory"
        raise RulebinderError(problem) from error
    if isinstance(answer, Exception):
        raise answer
    return answer
