"""Wall time and peak memory of commands, each run in a new folder with an empty cache."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SAMPLE_SECONDS = 0.01
CACHE_VARIABLES = ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
Command = Sequence[str]


class CommandError(Exception):
    """A command failed, so its time would mean nothing."""


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    commands: Sequence[Command]
    before: Sequence[Command] = ()
    """Run first and not measured, such as to fill a cache."""
    statuses: tuple[int, ...] = (0,)
    edit: Callable[[Path], None] | None = None
    """Changes the working folder after `before` has run."""


def wall_seconds(case: Case, inputs: Path) -> float:
    with prepared(case, inputs) as work:
        start = time.perf_counter()
        for command in case.commands:
            _run(command, work, case.statuses)
        return time.perf_counter() - start


def peak_bytes(case: Case, inputs: Path) -> int:
    """Sampling slows a command, so memory has a run of its own."""
    samples = [0]

    def sample(process: psutil.Popen) -> None:
        while process.poll() is None:
            with suppress(psutil.Error):  # a process ended between the listing and the look
                samples.append(sum(map(_memory, [process, *process.children(recursive=True)])))
            time.sleep(SAMPLE_SECONDS)

    with prepared(case, inputs) as work:
        for command in case.commands:
            _run(command, work, case.statuses, sample)
    return max(samples)


def _memory(process: psutil.Process) -> int:
    """Where the system can tell, a page that forked workers share counts once."""
    return int(process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss)


@contextmanager
def prepared(case: Case, inputs: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder, "work")
        shutil.copytree(inputs, work)
        for command in case.before:
            _run(command, work, case.statuses)
        if case.edit:
            case.edit(work)
        yield work


def environment(work: Path) -> dict[str, str]:
    return os.environ | dict.fromkeys(CACHE_VARIABLES, str(work.parent / "cache"))


def _run(
    command: Command,
    work: Path,
    statuses: tuple[int, ...],
    watch: Callable[[psutil.Popen], None] | None = None,
) -> None:
    log = work.parent / "log"
    with (
        log.open("wb") as errors,
        psutil.Popen(
            command, cwd=work, env=environment(work), stdout=subprocess.DEVNULL, stderr=errors
        ) as process,
    ):
        if watch:
            watch(process)
    said = log.read_text(encoding="utf-8", errors="replace")
    if process.returncode not in statuses or "Traceback" in said:  # a crash exits 1, as lint may
        raise CommandError(f"{' '.join(command)} exited with {process.returncode}: {said}")
