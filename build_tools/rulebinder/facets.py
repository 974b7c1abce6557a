"""The fields by which a reader can narrow down entries, chosen from the data."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rulebinder.model import Entry, FieldValue, Kind

MOST_VALUES = 40
LONGEST_USUAL_VALUE = 16
_ASIDE = re.compile(r" ?\([^()]*\)")
_NUMBER = re.compile(r"\d{1,9}(?:/[1-9]\d{0,3})?")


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
    labels = {name: kind.fields[name] for name in kind.required if name in kind.fields} | {
        **kind.fields
    }
    for name, label in labels.items() if any(entry.fields for entry in entries) else ():
        stated = [_shown(entry.fields.get(name)) for entry in entries]
        every = [value for values in stated for value in values]
        if every and sum(map(len, every)) <= LONGEST_USUAL_VALUE * len(every):
            facets.append(facet(name, label, stated))
    return facets


def facet(name: str, label: str, stated: Sequence[Sequence[str]]) -> Facet:
    values = sorted({value for own in stated for value in own}, key=_order)
    place = {value: number for number, value in enumerate(values)}
    uses = sum(map(len, stated))
    is_filter = len(values) <= MOST_VALUES and (len(values) <= 10 or uses >= 2 * len(values))
    return Facet(
        name, label, values, [[place[value] for value in own] for own in stated], is_filter
    )


def _shown(value: FieldValue | None) -> list[str]:
    if value is None or isinstance(value, list):
        return list(dict.fromkeys(value or ()))
    if isinstance(value, bool):
        return ["Yes" if value else "No"]
    text = _ASIDE.sub("", str(value)).strip() or str(value)
    return [text if text[1:2].isdigit() else text[:1].upper() + text[1:]]


def _order(value: str) -> tuple[bool, Fraction, str, str]:
    number = _NUMBER.match(value.removeprefix("d").replace(",", ""))
    return not number, Fraction(number[0] if number else 0), value.casefold(), value
