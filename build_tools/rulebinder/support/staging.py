"""A finished site is put in place without harming the previous one or anybody else's files.

What has changed is written to a staging folder and then renamed into place, a whole folder at a
time where much of it has. A manifest says which files are ours. It is only compared with what a
walk of the folder finds, so nothing written in it can lead outside.
"""

import io
import os
import shutil
import sqlite3
import tempfile
import zlib
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from pathlib import Path, PurePosixPath

from rulebinder.support.errors import RulebinderError, shown_path
from rulebinder.support.files import checksum_of

MANIFEST = ".rulebinder-files"
SECONDS_TO_WAIT = 600
MOST_LOCK_FILES = 64
MOST_MOVED_SINGLY = 1 / 10
"""With a greater share of changes a folder is replaced whole, which takes but an instant."""
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


def check_apart(out: Path, sources: Iterable[Path]) -> None:
    """Refuse a site that would be written into a source, or would carry one along."""
    site = out.resolve()
    for source in sources:
        if site.is_relative_to(source.resolve()) or source.resolve().is_relative_to(site):
            raise RulebinderError(
                f"{shown_path(out)}: the site's folder overlaps the source {shown_path(source)}; "
                "choose another with --out"
            )
    if site.exists() and not site.is_dir():
        raise RulebinderError(f"{shown_path(out)}: is a file; the site needs a folder")


def describe_os_error(error: OSError) -> str:
    place = f"{shown_path(Path(os.fsdecode(error.filename)))}: " if error.filename else ""
    return f"{place}cannot build the site: {error.strerror or error}"


class StagingWriter:
    """This adds files to a staging folder, from this process or another."""

    def __init__(self, folder: Path, out: Path, old: Container[str]) -> None:
        # Building a Path for each page costs as much as writing it.
        self._folder, self._out, self._old = f"{folder}/", f"{out}/", old
        self._made: set[str] = set()

    def write(self, name: str, content: bytes) -> None:
        """A file that the site has already is left there: that is quicker, and keeps its date."""
        if self._in_site(name) != content or os.path.lexists(self._folder + name):
            self.write_parts(name, [content])

    def write_parts(self, name: str, parts: Iterable[bytes]) -> None:
        file = os.open(self._place(name), _NEW_FILE, 0o666)
        try:
            for part in parts:
                while part:
                    part = part[os.write(file, part) :]
        finally:
            os.close(file)

    def site_holds(self, name: str, checksum: int) -> bool:
        return (content := self._in_site(name)) is not None and checksum_of(content) == checksum

    def take_from_site(self, name: str) -> None:
        try:
            os.link(self._out + name, self._place(name))
        except OSError:  # This file system has no links.
            shutil.copy2(self._out + name, self._place(name))

    def _place(self, name: str) -> str:
        if (parent := _parent(name)) not in self._made:
            os.makedirs(self._folder + parent, exist_ok=True)  # noqa: PTH103
            self._made.add(parent)
        return self._folder + name

    def _in_site(self, name: str) -> bytes | None:
        if name not in self._old:
            return None
        try:
            with io.FileIO(self._out + name, opener=_open_unnoticed) as file:
                return file.readall()
        except OSError:
            return None


class Staging:
    """The next site is written into `folder`. Other builds of the same site wait for `close`."""

    def __init__(self, out: Path) -> None:
        self.out = out.resolve()
        self.out.parent.mkdir(parents=True, exist_ok=True)
        # Beside the site, what a killed build leaves is never uploaded with it. A rename cannot
        # cross file systems, though, and the parent may be read-only.
        beside = os.access(self.out.parent, os.W_OK) and not os.path.ismount(self.out)
        self._work = (self.out.parent if beside else self.out) / f".{self.out.name}.rulebinder"
        self.folder = self._work / "new"
        self._lock = _lock(self.out)
        try:
            shutil.rmtree(self._work, ignore_errors=True)
            self._work.mkdir()
            (self._work / ".gitignore").write_text("*")  # The folder may hold secrets.
            self.folder.mkdir()
            listed = our_files(self.out)
            self._old = listed.intersection(_files(self.out, _folders(listed)) if listed else ())
            self.writer = StagingWriter(self.folder, self.out, self._old)
        except OSError:
            self._lock.close()
            raise

    def publish(self, written: Iterable[str]) -> None:
        """Replace our previous site with the new one, or change nothing.

        The new one is what is staged, and the rest of what was `written`, which is in place.
        """
        old, staged = self._old, set(_files(self.folder)) - {MANIFEST}
        new = staged.union(written)
        self.out.mkdir(exist_ok=True)
        moves = self._moves(self._leaving(staged, new - staged))
        # Whenever the process dies, the manifest covers every file of ours.
        self._write_manifest(old | new)
        try:
            _rename_all(moves)
        except BaseException:
            self._write_manifest(old)
            raise
        if not old <= new:
            self._write_manifest(new)

    def close(self) -> None:
        shutil.rmtree(self._work, ignore_errors=True)
        self._lock.close()

    def _leaving(self, staged: set[str], unchanged: set[str]) -> set[str]:
        """Return our files and whole folders that must make way."""
        if not self._old:
            return set()
        leaving = self._old - unchanged
        changes, others = Counter(map(_parent, staged | leaving)), Counter(map(_parent, unchanged))
        whole = {x for x, count in others.items() if changes[x] > count * MOST_MOVED_SINGLY}
        for name in unchanged if whole else ():
            if _parent(name) in whole:
                self.writer.take_from_site(name)
                leaving.add(name)
        return _replaceable(self.out, "", leaving, _folders(leaving))

    def _moves(self, leaving: set[str]) -> list[tuple[Path, Path]]:
        """Each thing leaves just before its successor arrives, so the site is never empty."""
        aside = {name: (self.out / name, self._work / f"old-{n}") for n, name in enumerate(leaving)}
        moves = []
        for name in self._arrivals("", leaving):
            moves += [aside.pop(name)] if name in aside else []
            moves.append((self.folder / name, self.out / name))
        return [*moves, *aside.values()]

    def _arrivals(self, folder: str, leaving: set[str]) -> Iterator[str]:
        """Yield the staged files and whole folders that have a free place in the site."""
        for staged in sorted((self.folder / folder).iterdir()):
            name = folder + staged.name
            place = self.out / name
            if name in leaving or not os.path.lexists(place):
                yield name
            elif staged.is_dir() and place.is_dir() and not place.is_symlink():
                yield from self._arrivals(f"{name}/", leaving)
            else:
                raise RulebinderError(
                    f"{shown_path(place)}: is in the way, and Rulebinder did not write it; "
                    "move it, or choose another folder with --out"
                )

    def _write_manifest(self, names: set[str]) -> None:
        draft = self._work / MANIFEST
        # No path holds two slashes in a row, so they can stand for a line end in a name.
        lines = (name.replace("\n", "//n").replace("\r", "//r") for name in sorted(names))
        draft.write_bytes(os.fsencode("".join(f"{line}\n" for line in lines)))
        draft.replace(self.out / MANIFEST)


def _open_unnoticed(path: str, flags: int) -> int:
    """Noting when a page was last read takes longer than reading it. Only its owner may skip it."""
    try:
        return os.open(path, flags | getattr(os, "O_NOATIME", 0))
    except PermissionError:
        return os.open(path, flags)


def _lock(out: Path) -> sqlite3.Connection:
    """SQLite's lock is the standard library's only one that is portable and dies with us."""
    user = zlib.crc32(os.fsencode(os.path.expanduser("~")))  # noqa: PTH111 (Path's can raise)
    site = zlib.crc32(os.fsencode(out)) % MOST_LOCK_FILES
    file = Path(tempfile.gettempdir(), f"rulebinder-{user:x}-{site}.lock")
    try:
        lock = sqlite3.connect(file, timeout=SECONDS_TO_WAIT)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        raise RulebinderError(f"{shown_path(out)}: cannot lock the site: {error}") from error
    return lock


def our_files(site: Path) -> set[str]:
    manifest = site / MANIFEST
    lines = manifest.read_bytes().splitlines() if manifest.is_file() else []
    names = (os.fsdecode(line).replace("//n", "\n").replace("//r", "\r") for line in lines)
    return {name for name in names if name != MANIFEST and name.split("/")[0] != ".git"}


def _parent(name: str) -> str:
    return name.rpartition("/")[0]


def _folders(names: set[str]) -> set[str]:
    parents = set(map(_parent, names))
    return parents | {str(folder) for name in parents for folder in PurePosixPath(name).parents}


def _files(root: Path, within: Container[str] | None = None, folder: str = "") -> list[str]:
    """Return the plain files under `folder`, looking only `within` those folders if given."""
    names = []
    for found in list(os.scandir(root / folder)):
        name = folder + found.name
        if found.is_file(follow_symlinks=False):
            names.append(name)
        elif found.is_dir(follow_symlinks=False) and (within is None or name in within):
            names += _files(root, within, f"{name}/")
    return names


def _replaceable(root: Path, folder: str, ours: set[str], our_folders: set[str]) -> set[str]:
    """Return our files under `folder`; a folder that holds nothing else stands for them all."""
    children = {folder + name for name in os.listdir(root / folder)}  # noqa: PTH208
    found = children & ours
    for name in children & our_folders:
        found.update(_replaceable(root, f"{name}/", ours, our_folders))
    return {folder[:-1]} if folder and found == children else found


def _rename_all(moves: list[tuple[Path, Path]]) -> None:
    done = 0
    try:
        for origin, place in moves:
            origin.rename(place)
            done += 1
    except BaseException:
        for origin, place in reversed(moves[:done]):
            place.rename(origin)
        raise
