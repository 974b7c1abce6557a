"""This module decides whether a name, where it stands, means the entry that has that name."""

from enum import IntEnum
from functools import lru_cache

from rulebinder.link.conventions import conventions
from rulebinder.link.index import Name, NameIndex
from rulebinder.link.matcher import Hit
from rulebinder.link.mention import Mention, is_italic, noun_after
from rulebinder.link.names import TERMS, Form, Source, is_state_word
from rulebinder.link.target import Target
from rulebinder.markup.body import Body
from rulebinder.support.text import wordlists
from rulebinder.support.text.inflect import singular

_MODAL_VERBS = ("can", "cannot", "could", "may", "might", "must", "should", "will", "would")
_PARTICLES = ("up", "off", "out", "over", "away")
_ROMAN_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_ABSTRACT_ENDINGS = ("ity", "ment", "ion", "ance", "ence", "ness", "ing")


class Cue(IntEnum):
    """A cue shows which kind of entry is meant. The strongest comes first."""

    KIND_NAMED = 0
    """The text says "the Shield spell" or "casts Shield", or the column is headed "Spell"."""
    NOUN = 1
    """The entry or its section uses the noun that follows the name: "the Light property"."""
    LIST = 2
    TYPE_STYLE = 3
    NONE = 4


def without_mere_terms(index: NameIndex, body: Body, hits: list[Hit]) -> list[Hit]:
    """Drop each lower-case word that titles nothing, if nothing marks it.

    The larger a book, the more of its words are some entry's term, so this has to be quick.
    """
    text, only_terms, kept = body.text, index.only_terms, []
    for hit in hits:
        start, end, key = hit
        if (
            not (key in only_terms and text[start].islower())
            or is_marked(index, body, start, end)
            or text.endswith(index.verbs_with_space, 0, start)
        ):
            kept.append(hit)
    return kept


def is_marked(index: NameIndex, body: Body, start: int, end: int) -> bool:
    """Say whether italics or a noun after it mark a word in lower case as a name."""
    return is_italic(body, start, end) or noun_after(body.text, end, index.nouns) != ""


def cue_for(index: NameIndex, mention: Mention, name: Name) -> Cue:
    target = name.target
    kind = target.behaviour
    if mention.noun:
        if mention.noun in kind.called:
            return Cue.KIND_NAMED
        return Cue.NOUN if _fits_noun(index, mention, target) else Cue.NONE
    if kind.verbs and (mention.lead in kind.verbs or mention.word_before.lower() in kind.verbs):
        return Cue.KIND_NAMED
    if mention.header_nouns and not mention.header_nouns.isdisjoint(kind.called):
        return Cue.KIND_NAMED
    is_own_name = name.source <= Source.TERM and (name.form != Form.VERB or "ing" in target.title)
    if is_own_name and target.kind in mention.kinds_beside:
        return Cue.LIST
    if mention.is_italic and kind.has_italic_name:
        return Cue.TYPE_STYLE
    if kind.is_subject and target.phrases and mention.has_capitals:
        return Cue.NOUN if f"{mention.key} {mention.word_after}" in target.phrases else Cue.NONE
    return Cue.NONE


def possible(index: NameIndex, mention: Mention, names: list[Name]) -> list[Name]:
    """Rule out the names that no cue could save."""
    if _is_in_longer_name(mention):
        return []
    if " " not in mention.key and _is_beside_capital(mention):
        # "Warlock Pact Magic" is still about warlocks.
        names = [
            x for x in names if x.target.behaviour.has_ordinary_name and not mention.is_ordinary
        ]
    kept = []
    for name in names:
        target = name.target
        if target.explains_nothing and target.behaviour.is_subject:
            continue
        is_mere_label = name.source in TERMS and not _is_distinct_term(index, mention, name)
        if not is_mere_label and not _has_other_sense(mention, target):
            kept.append(name)
    return kept


def means(index: NameIndex, mention: Mention, name: Name, cue: Cue) -> bool:
    """Rule out what the words around forbid, then ask for a cue, a capital or a rare name."""
    target = name.target
    if (target.kind, mention.key) in index.categories and _is_category(mention, cue):
        return False
    is_weak = cue > Cue.LIST or name.source == Source.PART
    if is_weak and mention.header_nouns and _is_other_column(mention, target):
        return False
    if cue == Cue.LIST and mention.is_ordinary and name.form == Form.NUMBER:
        return mention.has_telling_capitals or mention.is_italic  # "Setting and sourcebooks."
    if cue != Cue.NONE:
        is_spelled_out = bool(mention.noun) and name.form == Form.EXACT
        return (
            mention.has_capitals or mention.is_italic or is_spelled_out or not mention.is_ordinary
        )
    if _is_contradicted(index, mention, name):
        return False
    if name.source == Source.KEYWORD and _is_search_phrase(mention, target):
        return False
    if mention.has_telling_capitals:
        return True
    if target.is_a_power and target.behaviour.is_subject and not mention.has_capitals:
        return False  # "on the lookout"
    if name.source >= Source.INTRODUCED:
        return mention.has_capitals and not mention.is_ordinary
    if " " in mention.key:
        return _phrase_needs_no_capitals(mention, name, target)
    return _word_needs_no_capital(index, mention, name)


def _fits_noun(index: NameIndex, mention: Mention, target: Target) -> bool:
    """The entry calls itself by the noun, as in "Light armor", or is a rule filed under it."""
    noun = mention.noun
    if noun not in index.kind_nouns and f"{mention.key} {noun}" in target.phrases:
        return True
    return not target.behaviour.has_italic_name and _is_filed_under(target, noun)


def _is_filed_under(target: Target, noun: str) -> bool:
    return bool(target.section) and noun in _nouns_in(target.section[-1])


@lru_cache(4096)
def _nouns_in(heading: str) -> set[str]:
    return set(map(singular, heading.lower().split()))


def _is_other_column(mention: Mention, target: Target) -> bool:
    """The column's header names a sort of thing that the entry is not: "Slow" under "Pace"."""
    if " " in mention.key or target.behaviour.has_ordinary_name:
        return False
    nouns = [noun for noun in mention.header_nouns if noun in conventions().nouns]
    return bool(nouns) and not any(
        _is_filed_under(target, noun) or noun in target.title.lower() for noun in nouns
    )


def _is_category(mention: Mention, cue: Cue) -> bool:
    """Where a school and a spell share a name, "a Divination spell" is any of that school."""
    if mention.is_italic:
        return False
    return mention.word_before != "the" if mention.noun else cue == Cue.NONE


def _is_in_longer_name(mention: Mention) -> bool:
    if mention.is_part_of_phrase or not mention.is_ordinary:
        return mention.is_part_of_phrase
    if " " in mention.key and mention.words[0].isupper():
        return mention.is_before_capital
    return mention.is_in_compound


def _is_beside_capital(mention: Mention) -> bool:
    return mention.words[0].isupper() and (
        mention.is_before_capital or mention.is_after_capital(or_first_word=mention.is_ordinary)
    )


def _has_other_sense(mention: Mention, target: Target) -> bool:
    if mention.is_lower and mention.words.endswith("ing") and " " not in mention.key:
        return mention.modifies_noun  # "grappling hook"
    if mention.is_lower and target.behaviour.is_stat_block:
        return mention.takes_object or mention.is_in_compound  # "a medusa-like face"
    signs = target.behaviour.other_senses
    return bool(signs and mention.has_capitals and mention.sentence_words().intersection(signs))


def _is_distinct_term(index: NameIndex, mention: Mention, name: Name) -> bool:
    """Labels such as "Example", "Level 1" and "At the Table" order a page and name nothing."""
    if " " not in mention.key:
        if mention.is_ordinary:
            is_of_state = name.target.behaviour.is_state
            return is_of_state and name.form == Form.EXACT and is_state_word(mention.key)
        is_abbreviation = len(mention.key) < 4 or mention.words.isupper()
        return not is_abbreviation and (not mention.is_label or name.source == Source.TERM)
    return not mention.is_label and _is_distinct_phrase(mention.key, index.kind_nouns)


@lru_cache(4096)
def _is_distinct_phrase(key: str, kind_nouns: frozenset[str]) -> bool:
    words, grammar = key.split(), wordlists.words("grammar")
    is_clause = any(word in grammar and word != "of" for word in words)
    is_numbered = any(map(str.isdigit, key)) or words[-1] in _ROMAN_NUMERALS
    is_other_entry = words[-1] in kind_nouns  # "Prone condition"
    return not (is_clause or is_numbered or is_other_entry)


def _is_contradicted(index: NameIndex, mention: Mention, name: Name) -> bool:
    """The text names another sort of thing, or omits the italics that this book gives the kind."""
    if " " in mention.key:
        return False
    target = name.target
    if mention.is_ordinary and (mention.noun or mention.words.isupper()):
        return True
    if _is_value(mention, name, target):
        return True
    if mention.is_among_strangers and target.behaviour.is_subject and name.source == Source.TITLE:
        return True  # Another game's list of skills may share one with this game's.
    if mention.is_ordinary and not target.behaviour.has_ordinary_name:
        if mention.kinds_beside or mention.is_among_strangers:
            return True
        if name.form == Form.VERB and "ing" not in target.title:
            return True  # "All Tied Up" is no Tie
        if name.source == Source.PART and (mention.modifies_noun or mention.is_whole_cell):
            return True  # "the Light attack" is not about "Vision and Light"
    return target.behaviour.has_evocative_name and target.book in index.usage.with_spells_in_italics


def _is_value(mention: Mention, name: Name, target: Target) -> bool:
    """Types of damage and languages borrow the names of other things: Acid, Goblin."""
    implied = conventions().noun_implied_by
    if not (mention.header_nouns or mention.noun or mention.lead in implied):
        return False
    nouns = {implied.get(word, word) for word in mention.header_nouns}
    if target.behaviour.is_state:  # "Poisoned" may stand among immunities, and "Poison" is a type
        return name.source == Source.PART and not is_state_word(mention.key) and "damage" in nouns
    nouns |= {mention.noun, implied.get(mention.lead, "")}
    if mention.words.isupper() or nouns.isdisjoint(implied.values()):
        return False
    return name.source <= Source.PART or not target.behaviour.is_subject


def _phrase_needs_no_capitals(mention: Mention, name: Name, target: Target) -> bool:
    """In lower case, "opportunity attack" is still a rule, but "magic weapon" is no spell."""
    words = mention.key.split()
    if name.source in TERMS:
        is_clause = words[0].endswith("s") and words[-1].endswith("ed")  # "have spells prepared"
        return name.source == Source.TERM and target.behaviour.is_general and not is_clause
    if name.source == Source.KEYWORD:
        return not _is_action(mention, words)
    if words[0].endswith("ing") and name.form != Form.EXACT and mention.key in target.unused_names:
        return False  # "the creating faction" is not about Creating Factions
    if not mention.is_ordinary:
        return True
    if words[0] in wordlists.words("verbs") and words[-1] in _PARTICLES:
        return not mention.is_lower  # "set up" has too many everyday senses
    if target.behaviour.has_proper_name or words[0] in wordlists.words("grammar"):
        return False
    return not target.behaviour.has_evocative_name or len(words) > 2


def _is_search_phrase(mention: Mention, target: Target) -> bool:
    """Everyday words that the entry itself never uses help to find it, and do not name it."""
    if not mention.is_ordinary or mention.key not in target.unused_names:
        return False
    return mention.is_lower or (mention.opens_sentence and mention.words[1:].islower())


def _is_action(mention: Mention, words: list[str]) -> bool:
    """A keyword such as "cast spells" is what someone does, and names nothing."""
    is_verb = words[0] in wordlists.words("verbs") or mention.word_before in ("you", "they")
    is_verb_and_object = is_verb and words[-1].endswith("s")
    return is_verb_and_object or mention.word_before in _MODAL_VERBS


def _word_needs_no_capital(index: NameIndex, mention: Mention, name: Name) -> bool:
    target = name.target
    if target.behaviour.has_ordinary_name and name.source <= Source.TERM:
        if name.source == Source.TERM and not target.behaviour.is_state:
            return not mention.is_ordinary and mention.has_capitals
        is_adjective = target.behaviour.is_state
        is_whole = name.source != Source.PART or is_state_word(mention.key)
        return not mention.is_ordinary or (
            is_whole and (name.form == Form.EXACT or not is_adjective)
        )
    if mention.is_ordinary:
        is_activity = name.form == Form.VERB and "ing" in target.title
        return is_activity and mention.is_label  # "Hide:" in a list of actions, for "Hiding"
    if mention.has_capitals or name.source == Source.KEYWORD:
        return True
    if (target.book, target.kind) in index.capitalised_kinds:
        return False  # A book that writes "a Vial holds" means any vial by "a vial".
    if target.behaviour.has_evocative_name:
        return not mention.key.endswith(_ABSTRACT_ENDINGS)
    return not target.behaviour.has_proper_name and name.source not in TERMS
