"""Whether the words of a name, where they stand, mean the entry that has that name."""

from collections.abc import Collection
from functools import lru_cache

from rulebinder.link.conventions import conventions
from rulebinder.link.library import Library
from rulebinder.link.mention import Mention
from rulebinder.link.names import Form, Name, Source
from rulebinder.model import Draft
from rulebinder.text import wordlists
from rulebinder.text.everyday import is_everyday

_ABSTRACT_ENDINGS = ("ity", "ment", "ion", "ance", "ence", "ness", "ing")
_TERMS = (Source.TERM, Source.PASSING_TERM)
OPENING = 300


@lru_cache(maxsize=1 << 16)
def is_ordinary(key: str) -> bool:
    """Whether a name could turn up in a sentence by chance."""
    return all(len(word) == 1 or word.isdigit() or is_everyday(word) for word in key.split())


def is_announced(library: Library, mention: Mention, name: Name, beside: Collection[str]) -> bool:
    """Whether the text says which kind is meant. `beside` holds the kinds of its list's items."""
    target, known = library.drafts[name.entry], conventions()
    if mention.noun:
        return _fits_noun(library, mention, name)
    if mention.is_italic and target.kind in known.italic_kinds:
        return True
    is_listed = target.kind in beside and name.source <= Source.TERM
    is_cast = known.verbs.get(mention.word_before.lower()) == target.kind
    return is_cast or (is_listed and mention.has_capitals)


def means(library: Library, mention: Mention, name: Name, announced: bool) -> bool:
    target = library.drafts[name.entry]
    ordinary = is_ordinary(mention.key)
    if _is_in_longer_name(mention, target, ordinary) or _has_other_sense(mention, name, target):
        return False
    if name.source in _TERMS and not _is_distinct_term(mention, name, target):
        return False
    if announced:
        return mention.has_capitals or mention.is_italic or bool(mention.noun) or not ordinary
    if ordinary and _is_contradicted(library, mention, target):
        return False
    if _has_telling_capitals(mention):
        return True
    if name.source >= Source.INTRODUCED:
        return mention.has_capitals and not ordinary
    if " " in mention.key:
        return not ordinary or _phrase_needs_no_capitals(mention, name, target)
    return _word_needs_no_capital(mention, name, target, ordinary)


def _fits_noun(library: Library, mention: Mention, name: Name) -> bool:
    """The noun is the entry's kind, or the entry calls itself so: "Nick mastery"."""
    target = library.drafts[name.entry]
    if conventions().nouns[mention.noun] == target.kind:
        return True
    opening = library.bodies[name.entry].text[:OPENING].lower()
    filed_under = " ".join(target.section[-1:]).lower()
    is_rule = target.kind not in conventions().italic_kinds
    return f"{mention.key} {mention.noun}" in opening or (is_rule and mention.noun in filed_under)


def _is_in_longer_name(mention: Mention, target: Draft, ordinary: bool) -> bool:
    if mention.is_in_name_with_of:
        return True
    if not mention.words[0].isupper():
        return ordinary and mention.is_in_compound
    if " " in mention.key:
        return ordinary and mention.is_before_capital
    if ordinary and mention.is_in_compound:
        return True
    if target.kind in conventions().plain_kinds and not ordinary:
        return False  # "Warlock Pact Magic" is still about warlocks
    return mention.is_before_capital or mention.is_after_capital(or_first_word=ordinary)


def _has_other_sense(mention: Mention, name: Name, target: Draft) -> bool:
    if name.form == Form.VERB and target.kind != "rule":
        return True  # "shattered" is not the spell Shatter
    if mention.words.endswith("ing") and mention.words.islower() and " " not in mention.key:
        return mention.modifies_noun  # "grappling hook"
    signs = conventions().other_senses.get(target.kind)
    return bool(signs and mention.has_capitals and mention.sentence_words().intersection(signs))


def _is_distinct_term(mention: Mention, name: Name, target: Draft) -> bool:
    """Labels such as "Example", "Level 1" and "At the Table" order a page and name nothing."""
    words = mention.key.split()
    if not is_ordinary(mention.key):
        return not mention.is_label or name.source == Source.TERM
    if len(words) == 1:
        return target.kind == "condition" and name.form == Form.EXACT and words[0].endswith("ed")
    is_numbered = any(word.isdigit() for word in words)
    return not (is_numbered or mention.is_label or words[0] in wordlists.words("grammar"))


def _is_contradicted(library: Library, mention: Mention, target: Draft) -> bool:
    """The text names another sort of thing, or omits the italics that this book gives the kind."""
    if mention.noun and " " not in mention.key:
        return True
    return target.kind == "spell" and (target.book, target.kind) in library.italicised


def _has_telling_capitals(mention: Mention) -> bool:
    """Capitals that the start of a sentence does not explain."""
    if not mention.has_capitals:
        return False
    return " " in mention.words or not mention.opens_sentence or mention.is_whole_cell


def _phrase_needs_no_capitals(mention: Mention, name: Name, target: Draft) -> bool:
    """Everyday words in lower case: "opportunity attack" is a rule, "magic weapon" is no spell."""
    if name.source == Source.KEYWORD:
        return True
    words = mention.key.split()
    if target.kind in conventions().proper_kinds or words[0] in wordlists.words("grammar"):
        return False
    if name.source in _TERMS:
        return name.source == Source.TERM and target.kind == "rule"
    return target.kind != "spell" or len(words) > 2


def _word_needs_no_capital(mention: Mention, name: Name, target: Draft, ordinary: bool) -> bool:
    if target.kind in conventions().plain_kinds and name.source <= Source.TERM:
        if name.source == Source.TERM and target.kind != "condition":
            return not ordinary and mention.has_capitals
        is_adjective = target.kind == "condition"
        is_whole = name.source != Source.PART or mention.key.endswith(("ed", "ble", "ous"))
        return not ordinary or (is_whole and (name.form == Form.EXACT or not is_adjective))
    if ordinary:
        is_activity = name.form == Form.VERB and "ing" in target.title
        return is_activity and mention.is_label  # "Hide:" in a list of actions, for "Hiding"
    if mention.has_capitals or name.source == Source.KEYWORD:
        return True
    if target.kind == "spell":
        return not mention.key.endswith(_ABSTRACT_ENDINGS)
    is_local = name.source in _TERMS and target.kind != "rule"
    return target.kind not in conventions().proper_kinds and not is_local
