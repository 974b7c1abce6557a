"""Saving an export without harm to what is already on disk."""

import os
import re
from pathlib import Path

from rulebinder.engines import picture
from rulebinder.errors import source_error
from rulebinder.export import foundry
from rulebinder.export.formats import LOREBOOK_ENDING
from rulebinder.files import replace_file, writing
from rulebinder.model import WORLD_FORMAT, World

_WORLD_OPENING = re.compile(rb'\s*\{\s*"format":\s*"%b"' % WORLD_FORMAT.encode())


def save(content: bytes, out: Path, world: World) -> None:
    """Write all of `content` or nothing. Only an empty file or an earlier export is replaced."""
    with writing(out):
        if out.is_file():
            _refuse_to_overwrite(out, world)
        if out.is_file() or not out.exists():
            replace_file(Path(os.path.realpath(out)), content)
        else:
            out.write_bytes(content)  # a pipe or a device; a folder fails here


def _refuse_to_overwrite(out: Path, world: World) -> None:
    documents = {(entry.book, entry.source.path): entry for entry in world.entries}
    sources = {*map(world.file_of, documents.values()), *(book.file for book in world.books)}
    if any(source and source.is_file() and source.samefile(out) for source in sources):
        raise source_error(out, None, "is a source of this world; choose another --out")
    if (earlier := out.read_bytes()) and not _is_ours(earlier):
        problem = "exists and is not an earlier export; delete it or choose another --out"
        raise source_error(out, None, problem)


def _is_ours(content: bytes) -> bool:
    is_picture = content.startswith(picture.SIGNATURE) and picture.MARK in content
    has_ending = content.endswith((LOREBOOK_ENDING, foundry.MARK.encode()))
    return is_picture or has_ending or bool(_WORLD_OPENING.match(content))
