"""A target is all that links need to know of the entry that they lead to.

The links of the entries that mention it stay in the cache for as long as it does not change.
"""

import re
from collections.abc import Iterator, Mapping

from rulebinder.link.conventions import conventions
from rulebinder.link.inputs import EntryInput, Identity, identity_of
from rulebinder.link.matcher import flatten
from rulebinder.link.names import Form, OwnName, Source, names_of
from rulebinder.markup.body import Body
from rulebinder.model import Behaviour
from rulebinder.support.text import wordlists
from rulebinder.support.text.inflect import singular

OPENING = 300
_SPECIAL_CASES = ("if ", "when ", "some ", "many ", "to ", "you ", "your ")
_GRANT = re.compile(r":\s+[Yy]our? | +[A-Z][a-z][^.\n]{0,200}\byour?\b")
_WORD = re.compile(r"\w+")


class Target(Identity, frozen=True):
    terms: tuple[tuple[str, str], ...]
    """Each is a name and its anchor."""
    names: Mapping[str, OwnName]
    phrases: tuple[str, ...]
    """Its opening puts a word after its name in these, as in "nick mastery"."""
    opens_with_name: bool
    """It opens as a definition does: "An attack roll is…"."""
    opens_with_case: bool
    """It opens as a special case or a power does: "If the spell is a cantrip…", "You can…"."""
    is_a_power: bool
    """It opens with its name and what that grants: "Lookouts: You get…"."""
    explains_nothing: bool
    """It is a copyright notice, or a table that is filled in as an example."""
    is_bare_table: bool
    """It only lists things, and so does not say what its title means."""
    unused_names: tuple[str, ...]
    """Its text never uses these titles and keywords, so they label it and are not its subject."""
    categories: tuple[str, ...]
    capitalises_name: bool | None
    """Its text gives its title a capital in mid-sentence. None means that it does not tell."""


def target_of(given: EntryInput, body: Body) -> Target:
    names = names_of(given, body)
    opening = body.text[:OPENING].lower()
    phrases, opens_with_name, is_a_power = set[str](), False, False
    for key, (source, form, _) in names.items():
        if key in opening:
            phrases.update(_phrases(opening, key, given.behaviour))
            if source <= Source.PART and form != Form.VERB:
                opens_with_name |= opening.startswith((key, f"a {key}", f"an {key}", f"the {key}"))
                is_a_power |= opening.startswith(key) and bool(_GRANT.match(body.text, len(key)))
    return Target(  # type: ignore[misc]
        *identity_of(given),
        terms=tuple([(term.name, term.anchor) for term in body.terms]),
        names=names,
        phrases=tuple(sorted(phrases)),
        opens_with_name=opens_with_name,
        opens_with_case=opening.startswith(_SPECIAL_CASES),
        is_a_power=is_a_power,
        explains_nothing=_explains_nothing(given, body, opening),
        is_bare_table=_opens_with_table(body) and body.tables[0][1] >= len(body.text),
        unused_names=_unused_names(names, body.text.lower()) if given.behaviour.is_subject else (),
        capitalises_name=_capitalises_name(given, body.text),
        categories=given.categories if given.behaviour.is_self_contained else (),
    )


def _opens_with_table(body: Body) -> bool:
    return bool(body.tables) and body.tables[0][0] == 0


def _explains_nothing(given: EntryInput, body: Body, opening: str) -> bool:
    if _opens_with_table(body):
        return "".join(given.section[-1:]).lower().startswith("example ")
    return opening.startswith(f"{given.title.lower()} ©")


def _capitalises_name(given: EntryInput, text: str) -> bool | None:
    if not given.behaviour.is_self_contained or " " in given.title:
        return None
    if f" {given.title.lower()} " in text:
        return False
    name, articles = f" {given.title} ", ("A", " a", "The", " the")
    return (name in text and any(article + name in text for article in articles)) or None


def _phrases(opening: str, key: str, kind: Behaviour) -> Iterator[str]:
    """A rule may coin its own noun. For other kinds the word after the name is mostly a verb."""
    grammar, nouns = wordlists.words("grammar"), conventions().nouns
    for after in opening.split(f"{key} ")[1:]:
        if (found := _WORD.match(after)) and found[0] not in grammar:
            word = singular(found[0])
            if kind.is_subject or word in nouns:
                yield f"{key} {word}"


def _unused_names(names: Mapping[str, OwnName], text: str) -> tuple[str, ...]:
    titles = [key for key, (source, _, _) in names.items() if source <= Source.PART]
    if keywords := [key for key, (source, _, _) in names.items() if source == Source.KEYWORD]:
        text = flatten(text)
    return tuple(sorted([x for x in titles + keywords if x.isascii() and stem(x) not in text]))


def stem(key: str) -> str:
    """Return what the singular and the plural share: "special abilit"."""
    return singular(key.partition(" of ")[0]).removesuffix("y").removesuffix("e")
