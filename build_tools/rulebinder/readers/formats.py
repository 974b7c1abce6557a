"""Which reader takes which file."""

import re
from pathlib import Path

from rulebinder.document import Document
from rulebinder.files import read_bytes, read_text
from rulebinder.model import Dropped, Span
from rulebinder.readers import markdown, plain
from rulebinder.readers.comments import lines_without_comments
from rulebinder.readers.front_matter import take_front_matter
from rulebinder.readers.tables import tidy_tables

MARKDOWN_SUFFIXES = (".md", ".markdown")
SUFFIXES = (*MARKDOWN_SUFFIXES, ".txt", ".text")
_STORED_SUFFIXES = (".json", ".lorebook", ".png")
_STORED_OPENING = re.compile(rb'\x89PNG|[\x80-\xff]{0,3}\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')


def is_stored(file: Path) -> bool:
    """Whether `file` holds finished entries, as JSON or in a picture, and no text to split."""
    opening = read_bytes(file, 512).replace(b"\0", b"")  # as UTF-16 pads ASCII
    return file.suffix.lower() in _STORED_SUFFIXES or bool(_STORED_OPENING.match(opening))


def read_document(file: Path, path: str, text: str | None = None) -> Document:
    """Read `file`, which its book knows as `path`. Content outweighs the file's suffix."""
    front_matter, text = take_front_matter(read_text(file) if text is None else text, file)
    named_markdown = file.suffix.lower() in MARKDOWN_SUFFIXES
    is_plain = not markdown.has_structure(text, named_markdown)
    dropped = [] if text.strip() or front_matter else [Dropped(Span(path, 1, 1), "empty file")]
    lines = lines_without_comments(text, file, path, is_plain, dropped)
    if is_plain:
        blocks = plain.scan(lines, escape=not named_markdown)
        return Document(path, tidy_tables(blocks), True, front_matter, dropped=dropped)
    blocks, definitions = markdown.scan(lines, file)
    return Document(path, tidy_tables(blocks), False, front_matter, definitions, dropped)
