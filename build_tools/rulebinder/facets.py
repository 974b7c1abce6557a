"""The fields by which a reader can narrow down entries, chosen from the data."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rulebinder.model import Entry, FieldValue, Kind

MOST_VALUES = 40
LONGEST_USUAL_VALUE = 16
_ASIDE = re.compile(r" ?\([^()]*\)")
_NUMBER = re.compile(r"(\d{1,9})(?:/([1-9]\d{0,3}))?")


class Facet(NamedTuple):
    name: str
    label: str
    values: list[str]
    """In order: numbers by size, then words."""
    rows: list[list[int]]
    """For each entry, the positions of its values. None at all means unknown."""
    is_filter: bool
    """Whether it has few enough values, shared by enough entries, to choose among."""


def facets_of(kind: Kind, entries: Sequence[Entry]) -> list[Facet]:
    """Return the kind's fields that some entry states, required ones first, if they are short."""
    facets = []
    required = [name for name in kind.required if name in kind.fields]
    every = [entry.fields for entry in entries]
    used = set[str]().union(*every)
    for name in filter(used.__contains__, dict.fromkeys([*required, *kind.fields])):
        stated = [_shown(fields[name]) if name in fields else () for fields in every]
        values = list(chain.from_iterable(stated))
        if values and sum(map(len, values)) <= LONGEST_USUAL_VALUE * len(values):
            facets.append(facet(name, kind.fields[name], stated))
    return facets


def facet(name: str, label: str, stated: Sequence[tuple[str, ...]]) -> Facet:
    distinct = set(stated)
    values = sorted(set(chain.from_iterable(distinct)), key=_order)
    place = {value: number for number, value in enumerate(values)}
    row_of = {own: [place[value] for value in own] for own in distinct}
    uses = sum(map(len, stated))
    is_filter = len(values) <= MOST_VALUES and (len(values) <= 10 or uses >= 2 * len(values))
    return Facet(name, label, values, [row_of[own] for own in stated], is_filter)


def _shown(value: FieldValue) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value)) if isinstance(value, list) else _shown_alone(value)


@lru_cache(4096, typed=True)  # most values are shared by many entries
def _shown_alone(value: str | int | bool) -> tuple[str]:
    if isinstance(value, bool):
        return ("Yes" if value else "No",)
    text = _ASIDE.sub("", str(value)).strip() or str(value)
    return (text if text[1:2].isdigit() else text[:1].upper() + text[1:],)


def _order(value: str) -> tuple[bool, float, str, str]:
    number = _NUMBER.match(value.removeprefix("d").replace(",", ""))
    size = int(number[1]) / int(number[2] or 1) if number else 0
    return not number, size, value.casefold(), value
