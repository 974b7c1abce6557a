"""This module writes a book as documents, and checks that they compile to the same entries."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebinder.corrections.placing import refuse_lost_secrets
from rulebinder.export import documents
from rulebinder.export.folder import add_files
from rulebinder.markup.render import render
from rulebinder.model import DISABLED, Book, Entry, World
from rulebinder.pipeline import compile_world
from rulebinder.support.config.settings import load_settings
from rulebinder.support.errors import source_error
from rulebinder.support.files import read_bytes

KEPT = (
    *("id", "title", "kind", "section", "priority", "keywords", "aliases"),
    *("always", "secret", "amends", "short_briefing", "former_ids"),
)


def editable_files(world: World, book: Book, settings: str) -> dict[str, bytes]:
    """Return the files of an editable book. `settings` is the text of its `book.yml`."""
    refuse_lost_secrets(book.stale_corrections)
    entries = list(map(_as_own_entry, world.in_book[book.id]))

    def written(fields: Mapping[str, documents.Fields]) -> dict[str, bytes]:
        texts = documents.chapter_files(book, entries, fields)
        texts["book.yml"] = documents.book_file(book, settings)
        return {name: text.encode() for name, text in texts.items()}

    # One trial shows which fields need a tag, and a second shows that nothing changed.
    copies = _read_back(book, files := written({}))
    if any((unstated := _unstated_fields(entries, copies)).values()):
        copies = _read_back(book, files := written(unstated))
    _require_same(world, entries, copies)
    return files | {x: read_bytes(file) for x, file in documents.pictures(book, entries).items()}


def _as_own_entry(entry: Entry) -> Entry:
    """A lorebook's entry takes the spacing of a page, and a disabled one stays out of briefings."""
    if not entry.origin:
        return entry
    spaced = entry._replace(text=render(entry.blocks).text)
    return spaced._replace(keywords=(), always=False) if entry.is_set(DISABLED) else spaced


def _read_back(book: Book, files: Mapping[str, bytes]) -> Sequence[Entry]:
    with TemporaryDirectory() as scratch:
        add_files(folder := Path(scratch, book.id), files)
        return compile_world(load_settings([folder], "gm"), automatic_links=False).entries


def _unstated_fields(
    entries: Sequence[Entry], copies: Sequence[Entry]
) -> dict[str, documents.Fields]:
    stated = {copy.id: copy.fields for copy in copies}
    return {
        entry.id: {k: v for k, v in entry.fields.items() if stated.get(entry.id, {}).get(k) != v}
        for entry in entries
    }


def _require_same(world: World, entries: Sequence[Entry], copies: Sequence[Entry]) -> None:
    for entry, copy in zip_longest(entries, copies):
        entry = entry or entries[-1]
        if changed := _change(entry, copy) if copy else "text":
            problem = (
                f"importing would change the {changed} of {entry.title!r}, so nothing was"
                " written; give it and its sub-headings plain titles, or tags, in the source"
            )
            line = entry.source.first_line if world.has_lines(entry) else None
            raise source_error(world.file_of(entry), line, problem)


def _change(entry: Entry, copy: Entry) -> str:
    """Name what differs. A lorebook has no fields, so its entry may gain those its text states."""
    if changed := next((x for x in KEPT if getattr(entry, x) != getattr(copy, x)), ""):
        return changed
    if not entry.origin and entry.fields != copy.fields:
        return "fields"
    return "text" if entry.text != copy.text else ""
