"""A build does not collect garbage, so what is large must be in no reference cycle."""

import gc
import weakref

from rulebinder import link
from rulebinder.api import load
from rulebinder.link.index import NameIndex


def test_the_index_is_freed_before_the_entries_get_their_links(write_book, monkeypatch):
    indexes, alive, with_links = [], [], link._with_links

    def noted(*arguments):
        indexes.append(weakref.ref(index := NameIndex(*arguments)))
        return index

    def watched(entry, page):
        alive.append(indexes[-1]() is not None)
        return with_links(entry, page)

    monkeypatch.setattr(link, "NameIndex", noted)
    monkeypatch.setattr(link, "_with_links", watched)
    book = write_book({"a.md": "# Shield Wall\n\nSee [[Fog]].\n\n# Fog\n\nNo Shield Wall holds.\n"})
    gc.disable()
    try:
        assert all(entry.links for entry in load(book).world.entries)
    finally:
        gc.enable()
    assert alive == [False, False]
