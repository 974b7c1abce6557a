"""Work is spread over processes, where there is enough of it to repay starting them.

Where processes are spawned, a function must be importable and its arguments must pickle.
"""

import io
import os
import pickle
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from rulebinder.support.errors import RulebinderError
from rulebinder.support.progress import tracked

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")
Jobs = Sequence[tuple[int, Callable[[], Any]]]
"""Jobs are listed in the order in which to take them, each with the place of its result."""

MIN_ENTRIES_A_WORKER = 200 if sys.platform == "linux" else 1000
"""Forking takes milliseconds. Elsewhere a worker is spawned, and imports everything anew."""
MAX_WORKERS = 8
_NO_WORKER = "cannot share work between processes"

_may_start = ContextVar("may_start", default=True)
_is_worker = ContextVar("is_worker", default=False)


def map_in_workers(
    function: Callable[[Item], Result], items: Sequence[Item], sizes: Sequence[int], label: str
) -> list[Result]:
    """Return each item's result, in order. `sizes` say about how many entries each one holds."""
    largest_first = sorted(range(len(items)), key=lambda at: -sizes[at])
    jobs = [(at, partial(function, items[at])) for at in largest_first]
    return _run(jobs, jobs, sum(sizes), label)


def run_jobs(jobs: Sequence[Callable[[], Result]], entries: int, label: str) -> list[Result]:
    """Return the result of each. They need not pickle, so only a forked worker helps.

    This process works from the front of the list, and its helpers from the back.
    """
    can_share = workers_for(entries) > 1 and _context().get_start_method() == "fork"
    own = list(enumerate(jobs))
    return _run(own, own[::-1], entries if can_share else 0, label)


@contextmanager
def in_background(job: Callable[[], Result], entries: int) -> Iterator[Callable[[], Result]]:
    """Start `job`, and give a function that waits for it and raises its error.

    A small job runs only when that function is called. It may be called once, here or in a fork.
    """
    with stream_in_background(partial(_once, job), entries) as results:
        yield lambda: next(results())


@contextmanager
def stream_in_background(
    job: Callable[[], Iterator[Result]], entries: int
) -> Iterator[Callable[[], Iterator[Result]]]:
    """This is `in_background` for a generator, whose results are never all in memory."""
    if workers_for(entries) < 2:
        yield job
        return
    with _scratch() as folder, _worker(partial(_attempts, job), folder / "a") as answers:
        yield lambda: map(_unless_error, answers)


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


def _run(jobs: Jobs, for_helpers: Jobs, entries: int, label: str) -> list[Any]:
    workers = min(workers_for(entries), len(jobs))
    if workers < 2:
        return [job() for _, job in tracked(sorted(jobs, key=itemgetter(0)), len(jobs), label)]
    with ExitStack() as stack:
        shared = _shared_out(jobs, for_helpers, workers - 1, stack)
        answers = dict(tracked(shared, len(jobs), label))
    return [_unless_error(answers[at]) for at in range(len(jobs))]


def _shared_out(
    jobs: Jobs, for_helpers: Jobs, helpers: int, stack: ExitStack
) -> Iterator[tuple[int, Any]]:
    """This process does a share too, which saves a process and the passing of those results.

    While a job in the background has a core, one helper waits to be started, which saves memory.
    """
    folder = stack.enter_context(_scratch())
    share = partial(_share, for_helpers, folder)
    started: list[Iterator[tuple[int, Any]]] = []
    for job in jobs:
        while len(started) < helpers and len(_context().active_children()) + 1 < core_count():
            started.append(stack.enter_context(_worker(share, folder / f"a{len(started)}")))
        yield from _share([job], folder)
    for answers in started:
        yield from answers


def workers_for(entries: int) -> int:
    """Return how many processes may share this much work. Below two, none is started."""
    if is_worker() or not _may_start.get():
        return 1
    return min(core_count(), MAX_WORKERS, entries // MIN_ENTRIES_A_WORKER)


def _context() -> Any:
    import multiprocessing.connection  # Otherwise each forked worker would import it.

    usual = "fork" if sys.platform == "linux" else None
    return multiprocessing.get_context(multiprocessing.get_start_method(allow_none=True) or usual)


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _scratch() -> Iterator[Path]:
    from tempfile import TemporaryDirectory

    with ExitStack() as stack:
        try:
            folder = stack.enter_context(TemporaryDirectory(prefix="rulebinder-"))
        except OSError as error:
            raise RulebinderError(f"{_NO_WORKER}: {error}") from error
        yield Path(folder)


def _share(jobs: Jobs, folder: Path) -> Iterator[tuple[int, Any]]:
    """Do each job that no process has claimed. Unlike a lock, a file holds up none if one dies."""
    for at, job in jobs:
        try:
            os.close(os.open(f"{folder}/{at}", os.O_CREAT | os.O_EXCL))
        except FileExistsError:
            continue
        except OSError as error:
            raise RulebinderError(f"{_NO_WORKER}: {error}") from error
        yield at, _attempt(job)


def _attempt(job: Callable[[], object]) -> object:
    """An error is an answer too, so that the first in order is raised, whoever meets it."""
    try:
        return job()
    except Exception as error:
        return error


def _attempts(job: Callable[[], Iterator[object]]) -> Iterator[object]:
    try:
        yield from job()
    except Exception as error:
        yield error


def _once(job: Callable[[], Result]) -> Iterator[Result]:
    yield job()


def _unless_error(answer: Any) -> Any:
    if isinstance(answer, Exception):
        raise answer
    return answer


@contextmanager
def _worker(answers: Callable[[], Iterable[Any]], file: Path) -> Iterator[Iterator[Any]]:
    """Work out `answers` in a process that ends with the block at the latest.

    They come by way of a file: with a pipe, it would hold all its memory until they were read.
    """
    with ExitStack() as stack:
        try:
            file.touch()
            written = stack.enter_context(file.open("rb"))
            heard, done = _context().Pipe(duplex=False)
            with done:
                process = _context().Process(target=_work, args=(answers, file, done), daemon=True)
                process.start()
        except OSError as error:
            raise RulebinderError(f"{_NO_WORKER}: {error}") from error
        try:
            yield _answers_of(heard, written)
        finally:
            process.kill()
            process.join()
            heard.close()


def _work(answers: Callable[[], Iterable[Any]], file: Path, done: "Connection") -> None:
    _is_worker.set(True)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_end_with_parent, args=[file], daemon=True).start()
    try:
        with file.open("wb") as out:
            # Answers may hold secrets. A file with no name goes with us, however we are ended.
            with suppress(PermissionError):  # Windows cannot remove an open file.
                file.unlink()
            for answer in answers():
                pickle.dump(answer, out, pickle.HIGHEST_PROTOCOL)
        done.send(None)  # The parent need not wait while this process's memory is freed.
    except (OSError, RulebinderError):
        os._exit(1)


def _end_with_parent(file: Path) -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        shutil.rmtree(file.parent, ignore_errors=True)
        os._exit(1)


def _answers_of(heard: "Connection", written: io.BufferedReader) -> Iterator[Any]:
    try:
        heard.recv()
    except EOFError:
        problem = "a worker process failed; the memory or the disk may be full"
        raise RulebinderError(problem) from None
    while written.peek(1):
        yield pickle.load(written)
