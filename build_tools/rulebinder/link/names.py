"""This module lists every name by which an entry can be mentioned."""

import re
from collections.abc import Iterator
from functools import cache

from rulebinder.link.conventions import conventions
from rulebinder.link.inputs import EntryInput
from rulebinder.link.matcher import key_of
from rulebinder.markup.body import Body, overlaps
from rulebinder.model import Behaviour
from rulebinder.model.document import CELL_SEPARATOR
from rulebinder.support.text import wordlists
from rulebinder.support.text.everyday import is_everyday
from rulebinder.support.text.inflect import noun_forms, spellings, verb_forms

MAX_NAME = 120
MAX_PART_WORDS = 5
_NOUN_ENDINGS = ("s", "ing", "ion", "ment", "ance", "ence", "ity")
"""A word that ends so stands by itself, and seldom modifies another."""
_ADVERB_ENDINGS = ("ely", "ally", "tly", "usly", "gly", "rly", "dly")
"""A sentence such as "Conversely, a roll may…" introduces nobody."""
_ASIDE = re.compile(r" \([^()]*\)$")
_LIST_GLUE = re.compile(r",? (?:and|&) |, | / ")
_INVERTED = re.compile(r"\w+, \w+")
"""The title "Boar, Wild" is one name turned round, and no list of two."""
_ARTICLE = re.compile(r"^(?:the|an?) +(?=\S)", re.IGNORECASE)
_STEP = re.compile(r"(?:Step )?\d+: ")
"""The labels in one step of a procedure say what to do with a thing, not what it is."""
_VERB = re.compile(r"[a-z]+(?<!s)(?<!ed)")
_CAPITALISED = r"[A-Z][a-z'’]{1,30}+"
_PROPER = rf"{_CAPITALISED}(?: (?:of (?:the )?)?{_CAPITALISED}){{0,3}}+"
_INTRODUCED = re.compile(
    rf"(?=[A-Z])(?:\b({_PROPER})(?=, (?:an?|the) [a-z])"
    rf"|^(?:The )?(?=\w+ [A-Z])({_PROPER})(?= [a-z]+s\b|, [a-z]))",
    re.MULTILINE,
)
_DEFINED = re.compile(r"(?:^|(?<=\. ))([A-Z][a-z]{3,20}+ [a-z]{4,20}+) \([a-z]", re.MULTILINE)
"""This sentence opens by explaining two words: "Difficult terrain (rubble, snow) costs"."""


class Source:
    """A name comes from one of these. Where entries share a name, the earlier source wins.

    These are plain numbers, since Python 3.11 takes five times as long to read an enum's member.
    """

    TITLE = 0
    ALIAS = 1
    PART = 2
    TERM = 3
    KEYWORD = 4
    PASSING_TERM = 5
    INTRODUCED = 6
    SURNAME = 7


TERMS = (Source.TERM, Source.PASSING_TERM)


class Form:
    EXACT = 0
    NUMBER = 1
    VERB = 2


OwnName = tuple[int, int, str]
"""It holds a name's `Source`, its `Form` and the anchor that it leads to."""


def names_of(given: EntryInput, body: Body) -> dict[str, OwnName]:
    """Return the entry's names by key, each from its best source."""
    anchors = {key_of(term.name): term.anchor for term in reversed(body.terms)}
    names: dict[str, OwnName] = {}
    grammar, done = wordlists.words("grammar"), set()
    for written, source in _written_names(given, body):
        key = key_of(written)
        anchor = anchors.get(key, "") if source > Source.ALIAS else ""
        if not key or len(key) > MAX_NAME or (key in done and not anchor):
            continue
        done.add(key)
        for variant, form in _forms(key, given.behaviour.is_subject and source <= Source.PART):
            if form != Form.EXACT and (len(variant) < 3 or variant in grammar):
                continue
            if variant not in names:
                names[variant] = (source, form, anchor) if anchor else _unanchored(source, form)
            elif anchor and names[variant][1:] == (Form.VERB, ""):
                names[variant] = *names[variant][:2], anchor  # "Grapple:" in "Grappling"
    return names


@cache
def _unanchored(source: int, form: int) -> OwnName:
    """A large world has a million names, so they share these."""
    return source, form, ""


def _is_name(keyword: str) -> bool:
    """Keywords such as "into the wood" and "i hide" are things to say, not names to link on."""
    first, *others = keyword.lower().split() or [""]
    grammar = wordlists.words("grammar")
    return first not in grammar and grammar.intersection(others) <= {"of"}


def _written_names(given: EntryInput, body: Body) -> Iterator[tuple[str, int]]:
    title, kind = given.title, given.behaviour
    parts = title_parts(title, kind) if given.has_title else []
    if parts and _INVERTED.fullmatch(title):
        parts = [part for part in parts if not is_everyday(part)]
    if given.has_title:
        yield title, Source.TITLE
    for alias in given.aliases:
        yield alias, Source.ALIAS
    for part in [*parts, *_states_in_tables(title, body)] if body.tables else parts:
        yield part, Source.PART
    if body.terms and not kind.is_self_contained and not _STEP.match(title):
        yield from _term_names(body)
    for keyword in filter(_is_name, given.keywords):
        yield keyword, Source.KEYWORD
    if kind.is_lore:
        yield from _setting_names([title, *parts] if given.has_title else [], body)
    elif kind.is_subject and "(" in body.text:
        yield from ((name, Source.INTRODUCED) for name in _DEFINED.findall(body.text))


def _term_names(body: Body) -> Iterator[tuple[str, int]]:
    passing = set(body.passing_terms)
    for term in sorted(body.terms, key=lambda term: term.anchor in passing):
        source = Source.PASSING_TERM if term.anchor in passing else Source.TERM
        if not _is_borrowed(term.name, body.text):
            yield _ASIDE.sub("", term.name).rpartition(": ")[2], source


def _states_in_tables(title: str, body: Body) -> Iterator[str]:
    """A page on conditions defines those that it lists under "Condition" and links nowhere."""
    for start, end in body.tables:
        header, _, rows = body.text[start:end].partition("\n")
        heading = header.partition(CELL_SEPARATOR)[0]
        if heading and heading.lower() in title.lower():
            offset = start + len(header) + 1
            for row in rows.split("\n"):
                cell = row.partition(CELL_SEPARATOR)[0]
                is_linked = overlaps(body.closed, offset, offset + len(cell))
                if cell.isalpha() and is_state_word(cell) and not is_linked:
                    yield cell
                offset += len(row) + 1


def is_state_word(word: str) -> bool:
    return word.endswith(("ed", "ble", "ous"))


def _is_borrowed(label: str, text: str) -> bool:
    """The label is used and not explained: "Spirit World. You see into the Spirit World"."""
    _, found, after = text.partition(f"{label}. You ")
    return bool(found) and label in after.partition(".")[0]


def title_parts(title: str, kind: Behaviour) -> list[str]:
    """Return each half of "The Salt Watch and Captain Orrow", also without article or rank."""
    if len(title) > MAX_NAME:
        return []
    whole = _ASIDE.sub("", title)
    before, _, after = whole.rpartition(": ")
    items = _list_items(after, kind)
    if " " in before and not before[-1].isdigit():
        items.append(before)
    parts = []
    for item in dict.fromkeys([after, *items]):
        bare = _ARTICLE.sub("", item)
        if bare.count(" ") >= MAX_PART_WORDS:
            continue
        parts += [name for name in dict.fromkeys([item, bare]) if name != title]
        rank, _, person = bare.partition(" ")
        if rank.lower() in conventions().ranks and not all(map(is_everyday, person.split())):
            parts.append(person)
    return parts


def _list_items(title: str, kind: Behaviour) -> list[str]:
    items = _LIST_GLUE.split(title)
    if kind.is_self_contained:  # "Staff of Thunder and Lightning" is one thing
        are_groups = kind.is_goods and " of " not in title and title.endswith("s")
        return [item for item in items if " " in item] if are_groups else []
    if len(items) == 2 and " " not in items[0] and items[1].count(" ") == 1:
        items.append(f"{items[0]} {items[1].partition(' ')[2]}")  # "Short and Long Rests"
        if kind.is_subject and not items[0].endswith(_NOUN_ENDINGS):
            del items[0]  # "Weapon and Armor Ratings" is not about weapons
    return items


def introduced_names(text: str) -> Iterator[str]:
    """Yield the people and places that a piece of setting introduces."""
    for found in _INTRODUCED.finditer(text):
        bare = _ARTICLE.sub("", found[1] or found[2])
        is_name = " " in bare or not (is_everyday(bare) or bare.endswith(_ADVERB_ENDINGS))
        if is_name and bare.split()[0].lower() not in wordlists.words("grammar"):
            yield bare


def _setting_names(titles: list[str], body: Body) -> Iterator[tuple[str, int]]:
    """Yield the names that the text introduces, and the rare words of the titles."""
    yield from ((name, Source.INTRODUCED) for name in introduced_names(body.text))
    for title in titles:
        words = title.split()
        if 2 <= len(words) <= 3 and all(word.istitle() and word.isalpha() for word in words):
            rare = (word for word in words if not is_everyday(word))
            yield from ((word, Source.SURNAME) for word in rare if not word.endswith("s"))


def _forms(key: str, may_be_verb: bool) -> Iterator[tuple[str, int]]:
    variants = sorted(spellings(key))
    for variant in variants:
        yield variant, Form.EXACT
    for variant in variants:
        for form in noun_forms(variant):
            if form != variant:
                yield form, Form.NUMBER
        if may_be_verb and _VERB.fullmatch(variant):
            yield from ((form, Form.VERB) for form in verb_forms(variant))
