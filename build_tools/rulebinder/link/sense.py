"""Whether the words of a name, where they stand, mean the entry that has that name."""

from collections.abc import Collection

from rulebinder.link.conventions import conventions
from rulebinder.link.face import Face
from rulebinder.link.library import Library
from rulebinder.link.matcher import Hit
from rulebinder.link.mention import Mention, is_italic, noun_after, word_before
from rulebinder.link.names import TERMS, Form, Name, Source
from rulebinder.markup.body import Body
from rulebinder.text import wordlists

_ABSTRACT_ENDINGS = ("ity", "ment", "ion", "ance", "ence", "ness", "ing")


def without_mere_terms(library: Library, body: Body, hits: list[Hit]) -> list[Hit]:
    """Drop each lower-case word that titles nothing, if nothing marks it.

    The larger a book, the more of its words are some entry's term, so this has to be quick.
    """
    text, verbs, is_only_a_term = body.text, conventions().verbs, library.is_only_a_term
    return [
        (start, end, key)
        for start, end, key in hits
        if not (is_only_a_term(key) and text[start].islower())
        or noun_after(text, end)
        or is_italic(body, start, end)
        or word_before(text, start).lower() in verbs
    ]


def is_mere_word(library: Library, mention: Mention, names: Collection[Name]) -> bool:
    """One everyday word in lower case, with nothing to mark it."""
    if " " in mention.key or mention.has_capitals or mention.noun or mention.is_italic:
        return False
    plain = conventions().plain_kinds
    return mention.is_ordinary and not any(library.faces[x.entry].kind in plain for x in names)


def is_announced(library: Library, mention: Mention, name: Name) -> bool:
    """Whether the text says that this kind of entry is meant."""
    target, known = library.faces[name.entry], conventions()
    if mention.noun:
        return _fits_noun(library, mention, name)
    if mention.is_italic and target.kind in known.italic_kinds:
        return True
    is_listed = target.kind in mention.kinds_beside and name.source <= Source.TERM
    is_cast = known.verbs.get(mention.word_before.lower()) == target.kind
    is_topic = name.source == Source.TITLE and target.kind in known.nouns
    return is_cast or is_listed or (is_topic and mention.is_subject_after(target.kind))


def means(library: Library, mention: Mention, name: Name, announced: bool) -> bool:
    target = library.faces[name.entry]
    if _is_in_longer_name(mention, target) or _has_other_sense(mention, target):
        return False
    if name.source in TERMS and not _is_distinct_term(mention, name, target):
        return False
    if announced:
        is_spelled_out = bool(mention.noun) and name.form == Form.EXACT
        return (
            mention.has_capitals or mention.is_italic or is_spelled_out or not mention.is_ordinary
        )
    if _is_contradicted(library, mention, name):
        return False
    if _has_telling_capitals(mention):
        return True
    if name.source >= Source.INTRODUCED:
        return mention.has_capitals and not mention.is_ordinary
    if " " in mention.key:
        return _phrase_needs_no_capitals(mention, name, target)
    return _word_needs_no_capital(mention, name, target)


def _fits_noun(library: Library, mention: Mention, name: Name) -> bool:
    """The noun is the entry's kind, or the entry calls itself so: "Nick mastery"."""
    target = library.faces[name.entry]
    if conventions().nouns[mention.noun] == target.kind:
        return True
    filed_under = " ".join(target.section[-1:]).lower()
    is_rule = target.kind not in conventions().italic_kinds
    return f"{mention.key} {mention.noun}" in target.called or (
        is_rule and mention.noun in filed_under
    )


def _is_in_longer_name(mention: Mention, target: Face) -> bool:
    if mention.is_in_name_with_of:
        return True
    if not mention.words[0].isupper():
        return mention.is_ordinary and mention.is_in_compound
    if " " in mention.key:
        return mention.is_ordinary and mention.is_before_capital
    if mention.is_ordinary and mention.is_in_compound:
        return True
    if target.kind in conventions().plain_kinds and not mention.is_ordinary:
        return False  # "Warlock Pact Magic" is still about warlocks
    return mention.is_before_capital or mention.is_after_capital(or_first_word=mention.is_ordinary)


def _has_other_sense(mention: Mention, target: Face) -> bool:
    if mention.words.endswith("ing") and mention.words.islower() and " " not in mention.key:
        return mention.modifies_noun  # "grappling hook"
    signs = conventions().other_senses.get(target.kind)
    return bool(signs and mention.has_capitals and mention.sentence_words().intersection(signs))


def _is_distinct_term(mention: Mention, name: Name, target: Face) -> bool:
    """Labels such as "Example", "Level 1" and "At the Table" order a page and name nothing."""
    words, grammar = mention.key.split(), wordlists.words("grammar")
    if len(words) == 1:
        if mention.is_ordinary:
            return target.kind == "condition" and name.form == Form.EXACT and _is_state(words[0])
        is_abbreviation = len(mention.key) < 4 or mention.words.isupper()
        return not is_abbreviation and (not mention.is_label or name.source == Source.TERM)
    is_clause = any(word in grammar and word != "of" for word in words)
    is_numbered = any(map(str.isdigit, mention.key))
    is_other_entry = bool(conventions().nouns.get(words[-1]))  # "Prone condition"
    return not (is_clause or is_numbered or is_other_entry or mention.is_label)


def _is_state(word: str) -> bool:
    return word.endswith(("ed", "ble", "ous"))


def _is_contradicted(library: Library, mention: Mention, name: Name) -> bool:
    """The text names another sort of thing, or omits the italics that this book gives the kind."""
    if " " in mention.key:
        return False
    target = library.faces[name.entry]
    if mention.is_ordinary and (mention.noun or mention.words.isupper()):
        return True
    if mention.is_ordinary and target.kind not in conventions().plain_kinds:
        is_adjective = name.source == Source.PART and mention.modifies_noun  # "the Light attack"
        if is_adjective or mention.kinds_beside:
            return True
    return target.kind == "spell" and target.book in library.usage.with_spells_in_italics


def _has_telling_capitals(mention: Mention) -> bool:
    """Capitals that the start of a sentence does not explain."""
    if not mention.has_capitals:
        return False
    return " " in mention.words or not mention.opens_sentence or mention.is_whole_cell


def _phrase_needs_no_capitals(mention: Mention, name: Name, target: Face) -> bool:
    """Everyday words in lower case: "opportunity attack" is a rule, "magic weapon" is no spell."""
    if name.source in TERMS:
        return name.source == Source.TERM and target.kind in ("rule", "condition")
    if name.source == Source.KEYWORD or not mention.is_ordinary:
        return True
    words = mention.key.split()
    if target.kind in conventions().proper_kinds or words[0] in wordlists.words("grammar"):
        return False
    return target.kind != "spell" or len(words) > 2


def _word_needs_no_capital(mention: Mention, name: Name, target: Face) -> bool:
    if target.kind in conventions().plain_kinds and name.source <= Source.TERM:
        if name.source == Source.TERM and target.kind != "condition":
            return not mention.is_ordinary and mention.has_capitals
        is_adjective = target.kind == "condition"
        is_whole = name.source != Source.PART or _is_state(mention.key)
        return not mention.is_ordinary or (
            is_whole and (name.form == Form.EXACT or not is_adjective)
        )
    if mention.is_ordinary:
        is_activity = name.form == Form.VERB and "ing" in target.title
        return is_activity and mention.is_label  # "Hide:" in a list of actions, for "Hiding"
    if mention.has_capitals or name.source == Source.KEYWORD:
        return True
    if target.kind == "spell":
        return not mention.key.endswith(_ABSTRACT_ENDINGS)
    return target.kind not in conventions().proper_kinds and name.source not in TERMS
