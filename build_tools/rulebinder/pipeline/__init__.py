"""The compiler reads, withholds secrets, splits and links. Every command starts here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from rulebinder.audience.entries import public_book, without_pointers
from rulebinder.corrections.placing import refuse_lost_secrets
from rulebinder.link import link_entries, render
from rulebinder.link.suggest import suggested_tags
from rulebinder.model import Book, Kind, World
from rulebinder.pipeline import separate_books
from rulebinder.pipeline.books import SplitBook, split_sources
from rulebinder.readers import Source, find_sources
from rulebinder.support.cache import Cache
from rulebinder.support.config.settings import Settings
from rulebinder.support.errors import source_error
from rulebinder.support.memory import Memory
from rulebinder.support.text.names import Slugs
from rulebinder.support.workers import in_background

SITE_FOLDERS = ("assets", "kinds", "search")


def compile_world(
    settings: Settings,
    *,
    automatic_links: bool = True,
    texts: Mapping[Path, str] | None = None,
    memory: Memory | None = None,
) -> World:
    """Compile the sources in `settings` into one finished world.

    Without `automatic_links`, only the links that editors wrote are made, which is quicker. A file
    in `texts` is read from there and not from the disk. The same `memory` makes each later
    compilation quicker.
    """
    cache = replace(settings.cache(), memory=memory)
    parts = [book for _, book in _split_books(settings, texts or {}, cache)]
    books = tuple(part.book for part in parts if part.drafts or part.book.envelope)
    if not books:
        raise source_error(settings.sources[0], None, "is all secret; use --audience gm")
    rendering = render(books, [draft for part in parts for draft in part.drafts], cache)
    suggest = partial(suggested_tags, books, rendering.entries, settings.audience)
    untagged = sum(len(part.drafts) for part in parts if not part.book.tagged)
    with in_background(suggest, untagged) as suggested:
        entries = link_entries(rendering, cache, automatic=automatic_links)
        tags = suggested()
    entries = tuple([x._replace(**tags[x.id]) if x.id in tags else x for x in entries])
    if settings.audience == "player":
        secrets = frozenset[str]().union(*(part.secret_names for part in parts))
        books = tuple(public_book(book, secrets) for book in books)
        entries = tuple(without_pointers(x, secrets) for x in entries) if secrets else entries
    cache.held.forget_unused()
    return World(
        title=settings.title or _title(books, parts),
        audience=settings.audience,
        books=books,
        entries=entries,
        kinds=_merged_kinds(books),
        lint=settings.lint,
        notices=tuple(notice for part in parts for notice in part.notices),
    )


def book_sources(settings: Settings) -> dict[str, Source]:
    """Return each book's source by its id. Only a folder that may hold several has to be split."""
    sources, ids = _sources(settings), Slugs(SITE_FOLDERS)
    if any(source.may_be_several for source in sources):
        return {x.book.id: source for source, x in _split_books(settings, {}, settings.cache())}
    return {ids.claim(source.own_name): source for source in sources}


def _sources(settings: Settings) -> list[Source]:
    """Return the sources in `settings`. A source that is named twice counts once."""
    found = (source for path in settings.sources for source in find_sources(path))
    return list({tuple(file.resolve() for file in x.documents): x for x in found}.values())


def _split_books(
    settings: Settings, texts: Mapping[Path, str], cache: Cache
) -> list[tuple[Source, SplitBook]]:
    """Return the books in the order of their sources."""
    sources = _sources(settings)
    several = list(filter(separate_books.are_bound_books, sources))
    books = _split(sources, several, settings, texts, cache)
    if games := [x for x, book in books if separate_books.are_whole_games(x, book.drafts)]:
        several += games
        books = _split(sources, several, settings, texts, cache.part("games"))
    for source, book in books:
        book.notices.extend(separate_books.doubt_notices(source, book.drafts))
    books[0][1].notices[:0] = map(separate_books.separated_notice, several)
    return books


def _split(
    sources: Sequence[Source],
    several: Sequence[Source],
    settings: Settings,
    texts: Mapping[Path, str],
    cache: Cache,
) -> list[tuple[Source, SplitBook]]:
    """Pair each book with its source. Each child of a source in `several` is a book."""
    ids, source_of = Slugs(SITE_FOLDERS), dict[str, Source]()
    books: dict[str, SplitBook] = {}
    for source in (child for x in sources for child in (x.children() if x in several else [x])):
        if source.is_stored:
            from rulebinder.pipeline.stored import (
                read_stored,  # Most worlds never need the engines' formats.
            )

            for part in read_stored(source, ids, settings):
                if settings.audience == "player":
                    refuse_lost_secrets(part.book.stale_corrections)
                books[part.book.id], source_of[part.book.id] = part, source
        else:
            source_of[ids.claim(source.own_name)] = source
    written = {book: source for book, source in source_of.items() if not source.is_stored}
    books |= split_sources(written, settings, texts, cache)
    return [(source, books[book]) for book, source in source_of.items()]


def _title(books: Sequence[Book], parts: Sequence[SplitBook]) -> str:
    stored = {part.world_title for part in parts}
    usual = books[0].title if len(books) == 1 else "Rule books"
    return (stored.pop() if len(stored) == 1 else "") or usual


def _merged_kinds(books: Sequence[Book]) -> dict[str, Kind]:
    """Where books extend the same kind, the world's has the fields of all of them."""
    kinds: dict[str, Kind] = {}
    for kind in (kind for book in books for kind in book.kinds):
        earlier = kinds.get(kind.name, kind)
        kinds[kind.name] = replace(earlier, fields={**kind.fields, **earlier.fields})
    return kinds
