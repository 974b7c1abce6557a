"""Which reader takes which file. Content outweighs a file's suffix."""

import re
from dataclasses import replace
from pathlib import Path

from rulebinder.document import Block, Document
from rulebinder.errors import source_error
from rulebinder.files import read_bytes, read_text
from rulebinder.model import NO_LINE, Dropped, Span, Tag
from rulebinder.readers import brews, kramdown, markdown, notes, paged_text, plain
from rulebinder.readers.comments import lines_without_comments
from rulebinder.readers.drawn_tables import with_pipe_tables
from rulebinder.readers.front_matter import take_front_matter
from rulebinder.readers.labelled_secrets import with_labelled_secrets
from rulebinder.readers.tables import tidy_tables
from rulebinder.text.secrecy import is_secret_heading

MARKDOWN_SUFFIXES = (".md", ".markdown")
TEXT_SUFFIXES = (*MARKDOWN_SUFFIXES, ".txt", ".text")
_PAGE_SUFFIXES, _SHEET_SUFFIXES = (".html", ".htm", ".xhtml"), (".csv", ".tsv")
SUFFIXES = (*TEXT_SUFFIXES, *_PAGE_SUFFIXES, ".docx", ".pdf", *_SHEET_SUFFIXES)
_STORED_SUFFIXES = (".json", ".lorebook", ".png")
_STORED_OPENING = re.compile(rb'\x89PNG|[\x80-\xff]{0,3}\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_PAGE_OPENING = re.compile(rb"[\x80-\xff]{0,3}\s*<(?:!doctype html|html\b)", re.IGNORECASE)
_OTHER_DOCUMENT = (b"\xd0\xcf\x11\xe0", b"{\\rtf")
LONGEST_BARE_NOTE = 30_000
"""A longer note without properties is a chapter, and is split like any other."""


def is_stored(file: Path) -> bool:
    """Whether `file` holds finished entries, as JSON or in a picture, and no text to split."""
    return file.suffix.lower() in _STORED_SUFFIXES or bool(_STORED_OPENING.match(_opening(file)))


def read_document(
    file: Path, path: str, text: str | None = None, *, vault: bool = False
) -> Document:
    """Read `file`, which its book knows as `path`. `text` stands in for what it holds."""
    dropped: list[Dropped] = []
    if text is None and (converted := _converted(file, path, dropped)) is not None:
        comments: list[Dropped] = []
        lines = lines_without_comments(
            converted.replace("\\<!--", "<!--"), file, path, True, comments
        )
        dropped += [Dropped(Span(path, NO_LINE, NO_LINE), "comment")] * bool(comments)
        blocks, definitions = markdown.scan(lines, file)
        is_plain = sum(block.shape == "heading" for block in blocks) < 2
        return Document(path, _finished(blocks), is_plain, (), definitions, dropped, False)
    return _from_text(read_text(file) if text is None else text, file, path, vault)


def _opening(file: Path) -> bytes:
    return read_bytes(file, 512).replace(b"\0", b"")  # as UTF-16 pads ASCII


def _converted(file: Path, path: str, dropped: list[Dropped]) -> str | None:
    """Markdown for a file that is not text. Each library loads only when its format comes up."""
    opening, suffix = _opening(file) if file.is_file() else b"", file.suffix.lower()
    if opening.lstrip().startswith(b"%PDF-"):
        from rulebinder.readers import pdf, reflow

        book = pdf.read_pdf(read_bytes(file), file)
        text, had_headers = reflow.markdown_of(book)
        left_out = {"running header": had_headers, "surplus picture": book.has_more_pictures}
        dropped += [Dropped(Span(path, NO_LINE, NO_LINE), x) for x in left_out if left_out[x]]
        return text
    if opening.startswith(b"PK\x03\x04"):
        from rulebinder.readers import html, word

        return html.markdown_of(word.html_of(read_bytes(file), file), file)
    if opening.startswith(_OTHER_DOCUMENT):
        raise source_error(file, None, "is an old or locked Word file; save it as a plain .docx")
    if suffix in _PAGE_SUFFIXES or _PAGE_OPENING.match(opening):
        from rulebinder.readers import html

        return html.markdown_of(read_text(file), file)
    if suffix in _SHEET_SUFFIXES:
        from rulebinder.readers import spreadsheet

        return spreadsheet.markdown_of(read_text(file), file)
    return None


def _from_text(written: str, file: Path, path: str, vault: bool) -> Document:
    front_matter, text = take_front_matter(written, file)
    dropped = [] if text.strip() or front_matter else [Dropped(Span(path, 1, 1), "empty file")]
    named_markdown = file.suffix.lower() in MARKDOWN_SUFFIXES
    is_note = vault or (named_markdown and notes.has_templates(text))
    if is_note:
        text = notes.with_secret_sections(text)
        text = notes.as_obsidian_shows(_noting(notes.without_templates(text), text, path, dropped))
        names = *path.split("/")[:-1], file.stem
        if any(is_secret_heading(name, is_title=True) for name in names):
            front_matter.append(Tag("audience", "gm", 1))
    elif brews.is_brew(text):
        text = _noting(brews.without_layout(text), text, path, dropped)
    elif named_markdown and "{:" in text:
        text = _noting(kramdown.without_markers(text), text, path, dropped)
    is_plain = not is_note and not markdown.has_structure(text, named_markdown)
    lines = lines_without_comments(text, file, path, is_plain, dropped)
    if is_plain:
        numbered = True
        if paged_text.is_paged(text):
            lines, numbered = paged_text.unpaged(lines, path, dropped)
        blocks = _finished(plain.scan(with_pipe_tables(lines), escape=not named_markdown))
        return Document(path, blocks, True, front_matter, {}, dropped, numbered)
    blocks, definitions = markdown.scan(lines, file)
    document = Document(path, _finished(blocks), False, front_matter, definitions, dropped)
    is_one_entry = is_note and (bool(front_matter) or len(text) <= LONGEST_BARE_NOTE)
    return replace(document, is_note=is_one_entry) if is_note else document


def _finished(blocks: list[Block]) -> list[Block]:
    return with_labelled_secrets(tidy_tables(blocks))


def _noting(cleaned: str, text: str, path: str, dropped: list[Dropped]) -> str:
    """Report each run of lines that `cleaned` has emptied."""
    pairs = enumerate(zip(text.split("\n"), cleaned.split("\n"), strict=True), 1)
    for number, (before, after) in pairs:
        if before.strip("> ") and not after.strip("> "):
            follows = dropped and dropped[-1].source.last_line >= number - 2
            first = dropped.pop().source.first_line if follows else number
            dropped.append(Dropped(Span(path, first, number), "layout"))
    return cleaned
