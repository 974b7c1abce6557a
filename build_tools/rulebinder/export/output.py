"""Saving an export without harm to what is already on disk."""

import os
from collections.abc import Callable
from pathlib import Path

from rulebinder.errors import source_error
from rulebinder.files import replace_file
from rulebinder.model import World


def save(content: bytes, out: Path, world: World, is_ours: Callable[[bytes], bool]) -> None:
    """Write all of `content` or nothing. Only an empty file or an earlier export is replaced."""
    try:
        if out.is_file():
            _refuse_to_overwrite(out, world, is_ours)
        if out.is_file() or not out.exists():
            replace_file(Path(os.path.realpath(out)), content)
        else:
            out.write_bytes(content)  # a pipe or a device; a folder fails here
    except OSError as error:
        raise source_error(out, None, f"cannot be written: {error.strerror}") from error


def _refuse_to_overwrite(out: Path, world: World, is_ours: Callable[[bytes], bool]) -> None:
    documents = {(entry.book, entry.source.path) for entry in world.entries}
    sources = (world.book[book].root / path for book, path in documents)
    if any(source.is_file() and source.samefile(out) for source in sources):
        raise source_error(out, None, "is a source of this world; choose another --out")
    if (earlier := out.read_bytes()) and not is_ours(earlier):
        problem = "exists and is not an earlier export; delete it or choose another --out"
        raise source_error(out, None, problem)
