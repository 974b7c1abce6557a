"""Which reader takes which file."""

from pathlib import Path

from rulebinder.document import Document
from rulebinder.files import read_text
from rulebinder.model import Dropped
from rulebinder.readers import markdown, plain
from rulebinder.readers.comments import lines_without_comments
from rulebinder.readers.front_matter import take_front_matter
from rulebinder.readers.tables import tidy_tables

MARKDOWN_SUFFIXES = (".md", ".markdown")
SUFFIXES = (*MARKDOWN_SUFFIXES, ".txt", ".text")


def read_document(file: Path, path: str) -> Document:
    """Read `file`, which its book knows as `path`. Content outweighs the file's suffix."""
    front_matter, text = take_front_matter(read_text(file), file)
    dropped: list[Dropped] = []
    lines = lines_without_comments(text, file, path, dropped)
    named_markdown = file.suffix.lower() in MARKDOWN_SUFFIXES
    is_plain = not markdown.has_structure(text, named_markdown)
    blocks, definitions = (
        (plain.scan(lines, not named_markdown), []) if is_plain else markdown.scan(lines)
    )
    return Document(path, tidy_tables(blocks), is_plain, front_matter, definitions, dropped)
