"""The site offers each book in each engine's format."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rulebinder.brief.selection import select
from rulebinder.export.formats import FORMATS, Export, render
from rulebinder.model import World
from rulebinder.wiki.archive import edition_name

FOLDER = "assets/downloads/"
MOST_ENTRIES = 800
"""In a larger world, the exports would outweigh the site, so the page gives commands instead."""
_NOT_FOR_ENGINES = ("world", "epub")


@dataclass(frozen=True)
class Download:
    """A download is exported on first use, so that the work can be shared with the pages'."""

    label: str
    url: str
    book: World
    to: str
    is_picture: bool

    @cached_property
    def export(self) -> Export:
        return render(self.book, self.to, png=self.is_picture)

    def read(self) -> bytes:
        return self.export.content


def downloads(world: World) -> dict[str, list[Download]]:
    """Return the downloads by the id of their book."""
    if len(world.entries) > MOST_ENTRIES:
        return {}
    return {book.id: list(_of_book(select(world, [book.id]))) for book in world.books}


def _of_book(world: World) -> Iterator[Download]:
    for to, form in FORMATS.items():
        if to not in _NOT_FOR_ENGINES:
            is_picture = form.as_picture is not None
            name = edition_name(f"{world.books[0].id}-{to}", world.audience)
            url = f"{FOLDER}{name}{'.png' if is_picture else form.suffix}"
            yield Download(form.label, url, world, to, is_picture)
