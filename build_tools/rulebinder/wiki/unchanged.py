"""Telling, without rendering them, that entries' pages in the site are still right."""

from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter

from rulebinder.cache import digest
from rulebinder.model import Entry, World
from rulebinder.wiki.outline import Outline
from rulebinder.wiki.playable import has_widgets

_NOT_SHOWN = ("markdown", "lines", "links", "terms", "tags", "images", "broken_links", "origin")
_SHOWN = attrgetter(*(each.name for each in fields(Entry) if each.name not in _NOT_SHOWN))
_PLACE = attrgetter("id", "title", "kind", "section")


class PageKeys:
    """For the pages that show nothing of other entries but their names and places.

    `theme_stamp` stands for the frame and the templates, or is None if those may read anything.
    """

    def __init__(self, world: World, outline: Outline, theme_stamp: object) -> None:
        self._world = world
        is_plain = theme_stamp is not None and world.audience == "player"  # no editor's panel
        self.entries = {
            entry.url: entry
            for entry in (world.entries if is_plain else ())
            if entry.id not in world.amended_by
            and outline.section_of[entry.id].intro is not entry
            and not has_widgets(entry)
        }
        books = [(x.id, x.title, x.credit, x.language) for x in world.books]
        places = list(map(_PLACE, world.entries)) if is_plain else []
        house_rules = [book.id for book in world.house_rule_books]
        self._common = digest(theme_stamp, books, list(world.kinds.values()), places, house_rules)

    def of(self, urls: Sequence[str]) -> str:
        """Empty unless all are among `entries`."""
        if not self._common or not all(url in self.entries for url in urls):
            return ""
        entries, mentions = [self.entries[url] for url in urls], self._world.mentioned_by
        shown = [(_SHOWN(entry), mentions[entry.id]) for entry in entries]
        return digest(self._common, shown)
