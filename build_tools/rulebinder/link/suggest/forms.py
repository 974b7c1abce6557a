"""This module finds the plurals and tenses of a keyword that a player would type."""

import re
from collections.abc import Collection, Iterable

from rulebinder.link.suggest.common import is_common_folded
from rulebinder.link.suggest.names import own_names
from rulebinder.link.suggest.proper import is_proper_name
from rulebinder.link.suggest.vocabulary import vocabulary
from rulebinder.model import Behaviour, Entry
from rulebinder.support.text import wordlists
from rulebinder.support.text.inflect import (
    head_of,
    noun_forms,
    plural,
    singular,
    verb_base,
    verb_forms,
)
from rulebinder.support.text.names import fold

MOST_WORDS = 3
"""A longer name is a heading, which nobody puts in the plural."""
_SIGN_OF_A_PHRASE = re.compile(r" (?:and|or|an?|the|per|your) |[,:]|n't")
_OBJECTS = (" him", " her", " them", " it", " me", " you")
_VOWEL = re.compile("[aeiouy]")
_WORD = re.compile("[a-z]+")


def missing_inflections(keywords: Iterable[str], entry: Entry) -> list[str]:
    """Return the forms of `keywords` that a player would type and that are not among them."""
    present = dict.fromkeys(map(fold, keywords))
    names = [x for x in own_names(entry) if not is_proper_name(x, entry)]
    families = typed_forms(present, entry, names)
    forms = (form for family in families for form in family)
    # An editor who wrote "grappling him" has weighed the bare word, and found it too loose.
    weighed = {keyword.partition(" ")[0] for keyword in present if keyword.endswith(_OBJECTS)}
    return [form for form in dict.fromkeys(forms) if form not in present and form not in weighed]


def typed_forms(keywords: Iterable[str], entry: Entry, names: Collection[str]) -> list[list[str]]:
    """Return a list for each keyword, which holds the keyword and then all its other forms.

    Only the entry's own `names` change number: "lock shields" has no singular.
    """
    families = [[keyword] for keyword in keywords]
    if not families or entry.behaviour.has_proper_name:
        return families
    numbers: dict[str, tuple[str, ...]] = {}
    for name in names:
        if (group := _singular_and_plural(name, entry.behaviour)) and _has_plural(name, entry):
            numbers |= dict.fromkeys(group, group)
    for forms in families:
        for form in forms:
            for other in numbers.get(form, ()) + (() if " " in form else _verb_forms(form, entry)):
                if other not in forms and not is_common_folded(other):
                    forms.append(other)
    return families


def _has_plural(name: str, entry: Entry) -> bool:
    """Jargon, or an activity such as "becoming lost", has a plural only if the entry uses it."""
    if not entry.behaviour.is_subject or singular(name) != name:
        return True
    is_activity = " " in name and name.partition(" ")[0].endswith(("ing", "ly"))
    is_thing = not is_activity and name not in vocabulary().words["jargon"]
    return (is_thing and name in fold(entry.title)) or plural(name) in entry.text.lower()


def _singular_and_plural(name: str, kind: Behaviour) -> tuple[str, ...]:
    if kind.is_state or not name.isascii() or name.count(" ") >= MOST_WORDS:
        return ()
    head, endings = head_of(name), vocabulary().endings
    is_abbreviation = len(head) <= 2 or not _VOWEL.search(head) or not head.strip("aeiou")
    if _SIGN_OF_A_PHRASE.search(name) or not head.isalpha() or is_abbreviation:
        return ()
    if head in wordlists.words("grammar") or head.endswith(endings["uncountable"]):
        return ()
    if kind.has_evocative_name:
        is_countable = singular(head).endswith(endings["missiles"])
    elif kind.is_subject:
        is_countable = not head.endswith(endings["abstract"])
    else:
        is_countable = True
    return tuple(sorted(noun_forms(name))) if is_countable else ()


def _verb_forms(word: str, entry: Entry) -> tuple[str, ...]:
    """A word is a verb if it is listed as one, or the entry has it in two of a verb's shapes."""
    if not (word.isascii() and word.isalpha()):
        return ()
    base = verb_base(singular(word))
    if base in vocabulary().words["verbs"]:
        return tuple(sorted(verb_forms(base)))
    if not entry.behaviour.is_general:
        return ()
    forms = verb_forms(base)
    text = f"{entry.title} {entry.text}".lower()
    held = {form for form in forms if form in text}
    shown = held.intersection(_WORD.findall(text)) if len(held) > 1 else held
    is_verb = len(shown) > 1 and any(form.endswith(("ed", "ing")) for form in shown)
    return tuple(sorted(forms)) if is_verb else ()
