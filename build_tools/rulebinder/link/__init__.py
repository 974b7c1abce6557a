"""Drafts become entries: their Markdown is rendered, and the names in it become links."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import fields

from rulebinder.link.library import Library
from rulebinder.link.page import Linked, Page
from rulebinder.link.requested import Directory
from rulebinder.markup.blocks import parse_body
from rulebinder.markup.body import Body
from rulebinder.model import Book, Draft, Entry
from rulebinder.workers import map_in_workers

_DRAFT_FIELDS = [field.name for field in fields(Draft)]


def link_entries(
    books: Sequence[Book], drafts: Sequence[Draft], *, automatic: bool = True
) -> tuple[Entry, ...]:
    """Render every draft. Without `automatic`, only links that an editor asked for are made."""
    bodies = map_in_workers(_parse, {book.id for book in books}, drafts, label="Rendering")
    library = Library(books, drafts, bodies)
    shared = library, Directory(library), automatic
    pages = map_in_workers(_link, shared, range(len(drafts)), label="Linking")
    return tuple(map(_entry, drafts, bodies, pages))


def _parse(book_ids: Collection[str], draft: Draft) -> Body:
    return parse_body(draft.markdown, draft.lines, draft.stat_lines, book_ids)


def _link(shared: tuple[Library, Directory, bool], number: int) -> Linked:
    library, directory, automatic = shared
    page = Page(library, directory, number)
    page.add_requested()
    if automatic:
        page.add_mentions()
    return page.finish()


def _entry(draft: Draft, body: Body, linked: Linked) -> Entry:
    return Entry(
        **{name: getattr(draft, name) for name in _DRAFT_FIELDS},
        **linked._asdict(),
        text=draft.origin.text
        if draft.origin and not draft.origin.is_edited
        else unicodedata.normalize("NFC", body.text),
        terms=tuple(body.terms),
    )
