"""The data behind a kind's catalogue, and the order of names in it and in the A-Z index."""

from collections.abc import Sequence

import orjson

from rulebinder.facets import facet, facets_of
from rulebinder.model import Entry, World
from rulebinder.text.names import sort_key
from rulebinder.wiki.outline import Shelf

MOST_INITIALS = 60


def data_url(shelf: Shelf) -> str:
    return shelf.url.removesuffix(".html") + ".js"


def catalogue_script(world: World, shelf: Shelf, entries: Sequence[Entry]) -> bytes:
    """`entries` are the shelf's, in alphabetical order."""
    facets = facets_of(shelf.kind, entries)
    places = [facet("book", "Book", [(world.book[entry.book].title,) for entry in entries])]
    if not facets:
        places.append(facet("chapter", "Chapter", [entry.section[:1] for entry in entries]))
    data = {
        "plural": shelf.kind.plural.lower(),
        "entries": [(entry.id, entry.title) for entry in entries],
        "facets": [x._asdict() for x in (*facets, *(x for x in places if len(x.values) > 1))],
    }
    return b"new Catalogue(%b);\n" % orjson.dumps(data)


def alphabetical(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: sort_key(entry.title))


def by_letter(ordered: list[Entry]) -> dict[str, list[Entry]]:
    """Group by initial, unless the list is short or its script has too many initials."""
    letters: dict[str, list[Entry]] = {}
    for entry in ordered:
        first = sort_key(entry.title)[:1]
        letters.setdefault(first.upper() if first.isalpha() else "#", []).append(entry)
    return letters if len(letters) <= MOST_INITIALS < len(ordered) else {"": ordered}
