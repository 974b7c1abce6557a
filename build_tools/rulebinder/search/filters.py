"""Fields and ranges in a terminal query: `kind:spell level:[1 TO 3] -school:illusion`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from rulebinder.errors import RulebinderError
from rulebinder.model import Entry, FieldValue, World
from rulebinder.search.words import words

BUILT_IN = ("book", "kind", "priority", "section", "title")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:,[0-9]{3}){0,2}(?:/[1-9][0-9]{0,3}|\.[0-9]{1,4})?")
_CLAUSE = re.compile(
    r"""(?<!\S)(?P<or>OR\s+)?(?P<not>-|NOT\s+)?(?P<field>[^\W\d][\w-]*):
        (?P<value>[\[{][^\]}]*[\]}]?|\([^)]*\)?|"[^"]*"?|(?:,\s+|\S)*)""",
    re.VERBOSE,
)
_EXCLUDED = re.compile(r"(?<!\S)(?:-|NOT\s+)([^\W\d]\S*)")
_RANGE = re.compile(r"([\[{])\s*(\S*?)\s*TO\s*(\S*?)\s*([\]}])", re.IGNORECASE)
_COMPARISON = re.compile(r"([<>])(=?)(.*)")
_FLAGS = {"true": "yes", "false": "no"}
_LIMIT = 10**16


@dataclass(frozen=True, slots=True)
class Between:
    """Facts from `low` to `high`, both included."""

    low: str
    high: str


Test = Between | list[str]
"""A range, or facts that must all hold."""


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    required: list[list[Test]]
    """An entry passes one test of each list."""
    refused: list[Test]
    refused_words: list[str]


def field_names(world: World) -> list[str]:
    declared = (name for kind in world.kinds.values() for name in kind.fields)
    stated = (name for entry in world.entries for name in entry.fields)
    return sorted({_field_key(name) for name in (*BUILT_IN, *declared, *stated)})


def facts(world: World, entry: Entry) -> set[str]:
    """Return the terms by which filters find an entry."""
    kind = world.kinds[entry.kind]
    values: list[tuple[str, FieldValue | None]] = [
        *entry.fields.items(),
        ("book", entry.book),
        ("book", world.book[entry.book].title),
        ("kind", [kind.name, kind.label, kind.plural]),
        ("priority", entry.priority),
        ("section", list(entry.section)),
        ("title", [entry.title, *entry.aliases]),
    ]
    return {fact for name, value in values for fact in _facts(_field_key(name), value)}


def _facts(field: str, value: FieldValue | None) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _facts(field, item)
    elif value is not None:
        yield from _text_facts(field, str(value))


@lru_cache(4096)  # most values are shared by many entries
def _text_facts(field: str, text: str) -> list[str]:
    number = _NUMBER.match(text) or (field == "title" and _NUMBER.search(text))
    return _word_facts(field, text) + ([_number_fact(field, _steps(number[0]))] if number else [])


def _word_facts(field: str, text: str) -> list[str]:
    return [f"{field}:{_FLAGS.get(word, word)}" for word in words(text)]


@cache
def _field_key(name: str) -> str:
    return "_".join(words(name))


def _steps(number: str) -> int:
    return round(Fraction(number.replace(",", "")) * 10_000)


def _number_fact(field: str, steps: int) -> str:
    """Spell a number so that terms sort as the numbers do."""
    return f"{field}#{steps + 1000 * _LIMIT:021}"


def parse(query: str, fields: Collection[str]) -> Request:
    """Take the filters out of a query. What is left is searched for."""
    required: list[list[Test]] = []
    refused: list[Test] = []

    def take(clause: re.Match[str]) -> str:
        field, value = _field_key(clause["field"]), clause["value"]
        if not value and field not in fields:
            return clause[0]  # "Spell: Fire Bolt" is a title
        tests = _tests(_known(field, fields), value)
        if clause["not"]:
            refused.extend(tests)
        elif clause["or"] and required:
            required[-1].extend(tests)
        else:
            required.append(tests)
        return ""

    text = _CLAUSE.sub(take, query)
    if stray := re.search(r"\(\w+:\S+", text):
        raise RulebinderError(f"{stray[0]}: brackets go round values, as in kind:(spell OR feat)")
    excluded = words(" ".join(_EXCLUDED.findall(text)))
    text = re.sub(r"\b(AND|OR)\b", " ", _EXCLUDED.sub("", text))
    return Request(text.strip(), required, refused, excluded)


def _known(field: str, fields: Collection[str]) -> str:
    for name in (field, f"{field}s", f"{field}es"):
        if name in fields:
            return name
    raise RulebinderError(f"there is no field {field!r}; the fields are {', '.join(fields)}")


def _tests(field: str, value: str) -> list[Test]:
    closer = {"[": "]}", "{": "]}", "(": ")", '"': '"'}.get(value[:1])
    if closer and value[1:][-1:] not in tuple(closer):
        raise RulebinderError(f"{field}:{value} lacks its closing {closer[0]}")
    if value.startswith(("[", "{")):
        if not (found := _RANGE.fullmatch(value)):
            raise RulebinderError(f"{field}:{value} is not a range; write {field}:[1 TO 3]")
        return [_between(field, found[2], found[3], found[1] == "{", found[4] == "}")]
    if found := _COMPARISON.fullmatch(value):
        low, high = (found[3] or "?", "") if found[1] == ">" else ("", found[3] or "?")
        return [_between(field, low, high, not found[2], not found[2])]
    if value.startswith('"') or _NUMBER.fullmatch(value):
        return [_equal(field, value.strip('"'))]
    return [_equal(field, each.strip()) for each in re.split(r",|\sOR\s", value.strip("(),"))]


def _equal(field: str, value: str) -> Test:
    if _NUMBER.fullmatch(value):
        return _between(field, value, value, False, False)
    if found := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", value):
        return _between(field, found[1], found[2], False, False)
    if not (wanted := _word_facts(field, value)):
        raise RulebinderError(f"{field}: needs a value straight after the colon")
    return wanted


def _between(field: str, low: str, high: str, above: bool, below: bool) -> Between:
    for end in (low, high):
        if end not in ("", "*") and not _NUMBER.fullmatch(end):
            raise RulebinderError(f"a range of {field} needs numbers such as 3 or 1/4, not {end!r}")
    first = _steps(low) + above if low.strip("*") else -999 * _LIMIT
    last = _steps(high) - below if high.strip("*") else 999 * _LIMIT
    if first > last:
        raise RulebinderError(f"no {field} lies from {low} to {high}; put the lower number first")
    return Between(_number_fact(field, first), _number_fact(field, last))
