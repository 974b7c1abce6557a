"""The words that stand for a filter in the site's search box, such as "1st level" or "cleric"."""

from collections.abc import Iterator
from typing import NamedTuple

from rulebinder.facets import Facet, facets_of
from rulebinder.model import Entry, World
from rulebinder.search.words import words

ORDINALS = (
    "cantrip",
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
)


class Saying(NamedTuple):
    label: str
    """As the filter is shown: "Level 1"."""
    exact: str
    """Spelled as `field:value`. With a # in front, this is also its key in the index."""
    phrases: list[str]


def filters_of(world: World) -> tuple[list[Saying], dict[str, list[str]]]:
    """Return every filter, and by entry id the keys of those that the entry passes."""
    sayings: dict[str, Saying] = {}
    keys: dict[str, list[str]] = {entry.id: [] for entry in world.entries}
    for saying, entries in _filters(world):
        sayings.setdefault(saying.exact, saying)
        for entry in entries:
            keys[entry.id].append(f"#{saying.exact}")
    return list(sayings.values()), keys


def _filters(world: World) -> Iterator[tuple[Saying, list[Entry]]]:
    for book in world.books if len(world.books) > 1 else ():
        yield _saying(book.title, "book", book.id, []), world.in_book[book.id]
    for name, entries in world.of_kind.items():
        kind = world.kinds[name]
        yield _saying(kind.plural, "kind", name, [kind.label, kind.plural]), entries
        for facet in facets_of(kind, entries):
            holders: list[list[Entry]] = [[] for _ in facet.values]
            for entry, row in zip(entries, facet.rows, strict=True):
                for position in row:
                    holders[position].append(entry)
            if facet.is_filter:
                yield from zip((_for_value(facet, x) for x in facet.values), holders, strict=True)


def _for_value(facet: Facet, value: str) -> Saying:
    name, label = facet.name, facet.label
    if value in ("Yes", "No"):
        shown = label if value == "Yes" else f"No {label.lower()}"
        return _saying(
            shown, name, value, [shown, f"non {label}"] if value == "No" else [label, f"{label}s"]
        )
    if not value[0].isdigit():
        return _saying(f"{label}: {value}", name, value, [value, f"{label} {value}"])
    phrases = [f"{label} {value}", f"{value} {label}"]
    if name == "level" and value.isdigit():
        phrases += [f"{value}{ending} {label}" for ending in ("st", "nd", "rd", "th")]
        phrases += [f"lvl {value}", *(f"{x} {label}" for x in ORDINALS[int(value) :][:1])]
        phrases += ["cantrip", "cantrips"] * (value == "0")
    return _saying(f"{label} {value}", name, value, phrases)


def _saying(label: str, name: str, value: str, phrases: list[str]) -> Saying:
    exact = f"{name}:{'-'.join(value.lower().split())}"
    spelled = [*phrases, f"{name} {value}", f"{name.removesuffix('es')} {value}"]
    return Saying(label, exact, list(dict.fromkeys(" ".join(words(x)) for x in spelled)))
