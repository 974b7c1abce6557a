"""Keywords and priorities for entries that have none."""

from collections.abc import Sequence
from dataclasses import replace

from rulebinder.model import Book, Entry
from rulebinder.suggest.common import is_common
from rulebinder.suggest.forms import missing_inflections
from rulebinder.suggest.suggester import Suggester

__all__ = ["Suggester", "is_common", "missing_inflections", "with_suggestions"]


def with_suggestions(books: Sequence[Book], entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """Tag the entries of each book in which no editor has tagged any."""
    suggesters = {
        book.id: Suggester([entry for entry in entries if entry.book == book.id], book.limits)
        for book in books
        if not book.tagged
    }
    return tuple(
        _tagged(entry, suggesters[entry.book]) if entry.book in suggesters else entry
        for entry in entries
    )


def _tagged(entry: Entry, suggester: Suggester) -> Entry:
    keywords = suggester.keywords(entry)
    if not keywords:
        return entry
    inferred = tuple(sorted((*entry.inferred, "keywords", "priority")))
    return replace(entry, keywords=keywords, priority=suggester.priority(entry), inferred=inferred)
