"""Saving an export without harm to what is already on disk."""

import os
from pathlib import Path

import orjson

from rulebinder.engines import picture, recognise
from rulebinder.engines.record import ShapeError
from rulebinder.errors import source_error
from rulebinder.export import foundry
from rulebinder.files import replace_file
from rulebinder.model import WORLD_FORMAT, World


def save(content: bytes, out: Path, world: World) -> None:
    """Write all of `content` or nothing. Only an empty file or one of its format is replaced."""
    try:
        if out.is_file():
            _refuse_to_overwrite(out, world, content)
        if out.is_file() or not out.exists():
            replace_file(Path(os.path.realpath(out)), content)
        else:
            out.write_bytes(content)  # a pipe or a device; a folder fails here
    except OSError as error:
        raise source_error(out, None, f"cannot be written: {error.strerror}") from error


def _refuse_to_overwrite(out: Path, world: World, content: bytes) -> None:
    documents = {(entry.book, entry.source.path): entry for entry in world.entries}
    sources = {*map(world.file_of, documents.values()), *(book.file for book in world.books)}
    if any(source and source.is_file() and source.samefile(out) for source in sources):
        raise source_error(out, None, "is a source of this world; choose another --out")
    if (earlier := out.read_bytes()) and _format_of(earlier) != _format_of(content):
        problem = "exists and is not an earlier export; delete it or choose another --out"
        raise source_error(out, None, problem)


def _format_of(content: bytes) -> str | None:
    if content.startswith(b"PK") and content.endswith(foundry.MARK.encode()):
        return "foundry"
    try:
        is_picture = content.startswith(picture.SIGNATURE)
        data = orjson.loads(picture.json_in(content) if is_picture else content)
        if isinstance(data, dict) and data.get("format") == WORLD_FORMAT:
            return "world"
        found = recognise(data)
    except (orjson.JSONDecodeError, ShapeError):
        return None
    return found[0].name if found else None
