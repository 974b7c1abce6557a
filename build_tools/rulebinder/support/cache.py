"""Work is cached between runs, in the user's cache folder.

A result is filed under a digest of all that went into it, so it is never stale, and with a
checksum, so a damaged or half-written one is only made again. Results are pickles, which is why
they never live in a checkout that a pull request can write.
"""

import hashlib
import io
import os
import pickle
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from pathlib import Path, PurePath
from stat import S_ISREG
from typing import Any, Generic, TypeVar

import msgspec

from rulebinder.support.files import checksum_of, read_bytes
from rulebinder.support.memory import Memory
from rulebinder.support.workers import is_worker, map_in_workers

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORLDS = 12
CHECKSUM_BYTES = 4


@dataclass(frozen=True, slots=True)
class Step(Generic[Item, Result]):
    """A step is work done item by item. Where processes are spawned, its functions must pickle."""

    name: str
    make: Callable[[Item], Result]
    key: Callable[[Item], str]
    """This gives a `digest` of all that `make` reads, or "" if the result must not be cached."""
    size: Callable[[Item], int]
    """This says about how many entries an item holds."""
    label: str = "Working"
    prepare: Callable[[], None] | None = None
    """This runs first, if anything has to be made."""


@dataclass(frozen=True, slots=True)
class Cache:
    """A cache holds one world's results. Without a usable folder, work is only slower."""

    folder: Path | None = None
    memory: Memory | None = None
    """With this, a result is loaded only once."""

    @property
    def held(self) -> Memory:
        """Without a memory of its own, it gives one that lasts for a single use."""
        return self.memory or Memory()

    def run(self, step: Step[Item, Result], items: Sequence[Item]) -> list[Result]:
        """Return each item's result, and forget the step's other results."""
        keys = [step.key(item) if self.folder else "" for item in items]
        results = self.held.each((self.folder, step.name), keys, partial(self.load, step.name))
        self.keep_only(step.name, set(keys))
        if missing := [at for at, result in enumerate(results) if result is None]:
            if step.prepare:
                step.prepare()
            work = [(items[at], keys[at]) for at in missing]
            sizes = [step.size(item) for item, _ in work]
            made = map_in_workers(partial(self._make, step), work, sizes, step.label)
            for at, result in zip(missing, made, strict=True):
                results[at] = result
        return results

    def part(self, name: str) -> "Cache":
        """Return a cache in which a step can run again, and not forget its results in this one."""
        return Cache(self.folder and self.folder / name, self.memory)

    def load(self, name: str, key: str) -> Any:
        """Return the result, or None if there is none."""
        if not (self.folder and key):
            return None
        try:
            with io.FileIO(self.folder / name / key) as file:
                stored, data = file.read(CHECKSUM_BYTES), file.readall()
        except OSError:
            return None
        return pickle.loads(data) if data and stored == _checksum(name, key, data) else None

    def save(self, name: str, key: str, result: object) -> bytes:
        """Return the result's pickle."""
        data = pickle.dumps(result, pickle.HIGHEST_PROTOCOL)
        if self.folder and key:
            with suppress(OSError):
                (self.folder / name).mkdir(parents=True, exist_ok=True)
                with (self.folder / name / key).open("wb") as file:
                    file.writelines([_checksum(name, key, data), data])
        return data

    def keep_only(self, name: str, keys: set[str]) -> None:
        with suppress(OSError):
            for file in (self.folder / name).iterdir() if self.folder else ():
                if file.name not in keys:
                    file.unlink()

    def _make(self, step: Step[Item, Any], work: tuple[Item, str]) -> Any:
        item, key = work
        result = step.make(item)
        if not key or step.key(item) != key:  # A book may have been saved meanwhile.
            return result
        data = self.save(step.name, key, result)
        return _Pickled(data) if is_worker() else result


NO_CACHE = Cache()


def cache_for(*world: object) -> Cache:
    """Give the world that these values name its own folder, and drop the least used."""
    try:
        home = _home()
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder = home / (digest(world) or "other")
        is_new = not folder.is_dir()
        folder.mkdir(mode=0o700, exist_ok=True)
        os.utime(folder)
        others = sorted(home.iterdir(), key=os.path.getmtime) if is_new else []
    except (OSError, RuntimeError):  # The home folder is missing, full or read-only.
        return NO_CACHE
    for old in others[:-MOST_WORLDS]:
        shutil.rmtree(old, ignore_errors=True)
    return Cache(folder)


def digest(*inputs: object) -> str:
    """Return a key for `inputs`. It is empty if they cannot be packed, as with some file names."""
    try:
        packed = _ENCODER.encode((_code_stamp(), inputs))
    except (TypeError, UnicodeError, OverflowError, RecursionError):
        return ""
    return hashlib.sha256(packed).hexdigest()[:32]


def file_digest(file: Path) -> str:
    """A pipe has no key, since it can be read only once. The date tells of an undone edit."""
    try:
        status = file.stat()
    except (OSError, ValueError):  # Its reader will say what is wrong.
        return ""
    return digest(file, status.st_mtime_ns, read_bytes(file)) if S_ISREG(status.st_mode) else ""


def batch_edges(ids: Sequence[str], usual: int) -> Iterator[tuple[int, int]]:
    """Ids decide where batches end, so a new or deleted entry shifts no other batch."""
    ends = (at for at, name in enumerate(ids, 1) if not zlib.crc32(name.encode()) % usual)
    return pairwise(dict.fromkeys([0, *ends, len(ids)]))


def _plain(value: object) -> object:
    if isinstance(value, PurePath | str):  # Markup is a subclass of str.
        return f"{value!s}"
    raise TypeError


_ENCODER = msgspec.msgpack.Encoder(enc_hook=_plain, order="deterministic")


@cache
def _code_stamp() -> bytes:
    """The stamp changes with Python, with any file of ours, and with any library's install."""
    files = [Path(msgspec.__file__).parent.parent.stat()]
    for folder, below, names in os.walk(Path(__file__).parents[1]):
        below[:] = sorted(set(below) - {"__pycache__"})
        files += [os.stat(f"{folder}/{name}") for name in sorted(names)]  # noqa: PTH116
    stamp = sys.version, [(file.st_size, file.st_mtime_ns) for file in files]
    return hashlib.sha256(repr(stamp).encode()).digest()


def _home() -> Path:
    if (chosen := Path(os.environ.get("XDG_CACHE_HOME", ""))).is_absolute():
        return chosen / "rulebinder" / "worlds"
    import platformdirs

    return platformdirs.user_cache_path("rulebinder", appauthor=False) / "worlds"


@dataclass(frozen=True, slots=True)
class _Pickled:
    """This arrives in another process as what it holds, without being pickled again."""

    data: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (self.data,)


def _checksum(name: str, key: str, data: bytes) -> bytes:
    return (checksum_of(data) ^ checksum_of(f"{name}/{key}".encode())).to_bytes(CHECKSUM_BYTES)
