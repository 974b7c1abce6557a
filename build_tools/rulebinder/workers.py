"""Spreading CPU-bound work over processes, where there is enough of it to repay starting them.

Where processes are spawned, a function must be importable and its arguments must pickle.
"""

import os
import pickle
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from rulebinder.errors import RulebinderError
from rulebinder.progress import tracked

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

Item = TypeVar("Item")
Result = TypeVar("Result")

MIN_ENTRIES_A_WORKER = 200 if sys.platform == "linux" else 1000
"""Forking takes milliseconds. Elsewhere a worker is spawned, and imports everything anew."""
MAX_WORKERS = 8

_may_start = ContextVar("may_start", default=True)
_is_worker = ContextVar("is_worker", default=False)


def map_in_workers(
    function: Callable[[Item], Result], items: Sequence[Item], sizes: Sequence[int], label: str
) -> list[Result]:
    """Return each item's result, in order. `sizes` say about how many entries each one holds.

    This process does a share too, which saves a process and the passing of those results.
    """
    workers = min(_workers_for(sum(sizes)), len(items))
    if workers < 2:
        return [function(item) for item in tracked(items, len(items), label)]
    largest_first = sorted(range(len(items)), key=lambda at: -sizes[at])
    share = partial(_share, function, items, largest_first, _context().Value("i"))
    with ExitStack() as stack:
        others = [stack.enter_context(_worker(share)) for _ in range(workers - 1)]
        answers = dict(tracked(chain(share(), *others), len(items), label))
    return [_unless_error(answers[at]) for at in range(len(items))]


@contextmanager
def in_background(job: Callable[[], Result], entries: int) -> Iterator[Callable[[], Result]]:
    """Start `job`, and give a function that waits for it and raises its error.

    A small job runs only when that function is called.
    """
    if _workers_for(entries) < 2:
        yield job
        return
    with _worker(partial(_only_answer, job)) as answers:
        yield lambda: _unless_error(next(answers))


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


def _context() -> Any:
    import multiprocessing

    usual = "fork" if sys.platform == "linux" else None
    return multiprocessing.get_context(multiprocessing.get_start_method(allow_none=True) or usual)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _share(
    function: Callable[[Any], Any], items: Sequence[Any], order: list[int], taken: Any
) -> Iterator[tuple[int, Any]]:
    """Take the next item that no process has taken, until none is left."""
    while True:
        with taken.get_lock():
            turn, taken.value = taken.value, taken.value + 1
        if turn >= len(order):
            return
        yield order[turn], _attempt(partial(function, items[order[turn]]))


def _only_answer(job: Callable[[], object]) -> list[object]:
    return [_attempt(job)]


def _attempt(job: Callable[[], object]) -> object:
    """An error is an answer too, so that the first in order is raised, whoever meets it."""
    try:
        return job()
    except Exception as error:
        return error


def _unless_error(answer: Any) -> Any:
    if isinstance(answer, Exception):
        raise answer
    return answer


@contextmanager
def _worker(answers: Callable[[], Iterable[Any]]) -> Iterator[Iterator[Any]]:
    """Work out `answers` in a process that ends with the block at the latest.

    They come by way of a file: with a pipe, it would hold all its memory until they were read.
    """
    from tempfile import TemporaryDirectory

    with ExitStack() as stack:
        try:
            file = Path(stack.enter_context(TemporaryDirectory(prefix="rulebinder-")), "answers")
            process = _context().Process(target=_work, args=(answers, file), daemon=True)
            process.start()
        except OSError as error:
            raise RulebinderError(f"cannot start a worker process: {error}") from error
        stack.callback(process.join)
        stack.callback(process.kill)
        yield _answers_of(process, file)


def _work(answers: Callable[[], Iterable[Any]], file: Path) -> None:
    _is_worker.set(True)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_end_with_parent, args=[file], daemon=True).start()
    try:
        with file.open("wb") as out:
            for answer in answers():
                pickle.dump(answer, out, pickle.HIGHEST_PROTOCOL)
    except OSError:
        os._exit(1)


def _end_with_parent(file: Path) -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        shutil.rmtree(file.parent, ignore_errors=True)
        os._exit(1)


def _answers_of(process: "BaseProcess", file: Path) -> Iterator[Any]:
    process.join()
    if process.exitcode:
        raise RulebinderError("a worker process failed; the memory or the disk may be full")
    with file.open("rb") as answers:
        while answers.peek(1):
            yield pickle.load(answers)
