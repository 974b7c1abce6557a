"""Cutting one book out of a world."""

from dataclasses import replace

from rulebinder.errors import RulebinderError
from rulebinder.model import World


def only_book(world: World, book_id: str) -> World:
    """Keep one book, and only those links that stay inside it."""
    if book_id not in world.book:
        raise RulebinderError(
            f"no book has the id {book_id!r}; choose from {', '.join(world.book)}"
        )
    kept = {entry.id: entry for entry in world.entries if entry.book == book_id}
    entries = tuple(
        replace(
            entry,
            links=tuple(link for link in entry.links if link.target in kept),
            amended=tuple(target for target in entry.amended if target in kept),
        )
        for entry in kept.values()
    )
    book = world.book[book_id]
    return replace(world, title=book.title, books=(book,), entries=entries)
