"""A mention is a name found in a text, together with the words around it."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache

from rulebinder.link.index import NameIndex
from rulebinder.link.surroundings import Group, is_whole_cell
from rulebinder.markup.body import Body
from rulebinder.support.text import wordlists
from rulebinder.support.text.inflect import singular

WINDOW, LONGEST_LEAD = 160, 24
_WORD = r"[^\W\d_][\w'’]*+"
_STOPS, _CLOSERS, _OPENERS = tuple("\n.!?:•|…"), '"”’)', ' ("“‘['
_WORD_BEFORE = re.compile(rf"(?<![\w'’])({_WORD}) \Z")
_OF_BEFORE = re.compile(rf"(?<![\w'’])({_WORD}) of (?:the )?\Z")
_WORD_AFTER = re.compile(rf" ({_WORD})")
_OF_AFTER = re.compile(rf" of (?:the )?({_WORD})")
_NOUN_AFTER_LIST = re.compile(r"(?:(?:, [A-Z]\w*+){0,5}+,? (?:and|or) [A-Z]\w*+)? (\w+)")
_LEAD = re.compile(r"\b(\w++)(?::| to| the)? \Z")
_UNITS = ("foot", "feet", "ft", "yard", "mile", "meter", "metre", "inch")
_DETERMINERS = ("a", "an", "the", "its", "his", "her", "their", "your")
_POINTERS = ("table", "tables", "list", "lists", "roll", "see")
_ANY_WORD = re.compile(r"\w+")
_SENTENCE_END = re.compile(r"[.!?\n]")


class Mention:
    kinds_beside: Collection[str] = ()
    """These are the kinds of the other items in its list or column."""
    is_among_strangers = False
    """It is in a list whose other items mostly name no entry."""
    lead = ""
    """This word leads into its list: "casts" in "casts Sleep or Shield"."""
    header_nouns: frozenset[str] = frozenset()
    _sentence_words: set[str] | None = None

    def __init__(self, body: Body, start: int, end: int, key: str, index: NameIndex) -> None:
        self.is_ordinary, self._index = index.known(key).is_ordinary, index
        self.body, self.start, self.end, self.key = body, start, end, key
        text = body.text
        self.words = words = text[start:end]
        self.is_lower = words.islower()
        self.has_capitals = _has_capitals(words)
        self._before = before = text[start - WINDOW if start > WINDOW else 0 : start]
        self._after = after = text[end : end + WINDOW]
        self.noun = noun_after(text, end, index.nouns)
        """This noun says what sort of thing it is: "armor" in "Light, Medium or Heavy armor"."""
        self.word_after = found[1] if (found := _WORD_AFTER.match(after)) else ""
        self.is_italic = start in body.italics and is_italic(body, start, end)
        self.opens_sentence = _opens_sentence(before)
        self.is_label = self.opens_sentence and after.startswith((":", " ("))
        self.is_part_of_phrase = self._is_in_name_with_of() or self._is_broken_off()
        self._word_before: str | None = None

    def read_group(self, group: Group, kinds: Collection[str]) -> None:
        """Take in what its list or column says. `kinds` are those of the other items."""
        text = self.body.text
        if count := len(group.others):
            self.is_among_strangers = count >= 3 and sum(map(bool, group.others)) * 3 <= count
            self.kinds_beside = () if self.is_among_strangers else kinds
        if group.start != self.start or not text.endswith((". ", "\n"), 0, self.start):
            self.lead = _lead(text, group.start)
        if group.end > self.end:
            self.noun = self.noun or noun_after(text, group.end, self._index.nouns)
        if group.header:
            self.header_nouns = frozenset(map(singular, group.header.lower().split()))

    @property
    def has_telling_capitals(self) -> bool:
        """The start of a sentence does not explain its capitals."""
        if not self.has_capitals:
            return False
        return " " in self.words or not self.opens_sentence or self.is_whole_cell

    @property
    def is_whole_cell(self) -> bool:
        return is_whole_cell(self.body, self.start, self.end)

    @property
    def is_row_label(self) -> bool:
        return self._before[-1:] in ("", "\n") and self.is_whole_cell

    @property
    def points_to_table(self) -> bool:
        return self.is_whole_cell or not self.sentence_words().isdisjoint(_POINTERS)

    @property
    def takes_object(self) -> bool:
        """It is a verb, as in "they mimic your actions"."""
        return self.word_after in _DETERMINERS and self.word_before.lower() not in _DETERMINERS

    @property
    def is_in_compound(self) -> bool:
        """A hyphen joins it to a word, or it is the first half of a contraction."""
        before, after = self._before[-2:], self._after[:2]
        if after[:1] in ("'", "’") and after[1:].isalpha():
            return after[1] != "s"
        hyphen_before = before[1:] == "-" and before[0].islower()
        return hyphen_before or (after[:1] == "-" and after[1:].isalpha())

    def _is_broken_off(self) -> bool:
        """It starts inside a measure, as "foot radius" does in "a 20-foot radius"."""
        if self.has_capitals or not self._before[-2:-1].isdigit():
            return False
        return self._before[-1] in "-‑–" or self.key.partition(" ")[0] in _UNITS

    @property
    def word_before(self) -> str:
        if self._word_before is None:
            self._word_before = word_before(self.body.text, self.start)
        return self._word_before

    @property
    def modifies_noun(self) -> bool:
        after = self.word_after
        return after.islower() and after not in wordlists.words("grammar")

    def _is_in_name_with_of(self) -> bool:
        """It is part of a name such as "Shield of Faith"."""
        if not self.words[0].isupper() or " of " not in self._before[-8:] + self._after[:4]:
            return False
        after, before = _OF_AFTER.match(self._after), _OF_BEFORE.search(self._before[-40:])
        if before and _opens_sentence(self._before[: -len(before[0])]):
            before = None
        return any(found and found[1][0].isupper() for found in (after, before))

    @property
    def is_before_capital(self) -> bool:
        return _is_name_word(self.word_after) and not self.noun

    def is_after_capital(self, *, or_first_word: bool) -> bool:
        word = self.word_before
        if not _is_name_word(word) or word.lower() in self._index.verbs:
            return False
        return or_first_word or not _opens_sentence(self._before[: -len(word) - 1])

    def sentence_words(self) -> set[str]:
        if self._sentence_words is None:
            sentence = _SENTENCE_END.split(self._before)[-1] + _SENTENCE_END.split(self._after)[0]
            self._sentence_words = set(_ANY_WORD.findall(sentence.lower()))
        return self._sentence_words


def is_italic(body: Body, start: int, end: int) -> bool:
    """The name is in italics, alone or with others of a list."""
    stop = body.italics.get(start)
    return stop is not None and (stop == end or body.text[end : end + 1] == ",")


def word_before(text: str, start: int) -> str:
    earliest = start - WINDOW if start > WINDOW else 0
    opening = text.rfind(" ", earliest, start - 1) + 1 or earliest
    return found[1] if start and (found := _WORD_BEFORE.search(text, opening, start)) else ""


def _lead(text: str, start: int) -> str:
    found = _LEAD.search(text, max(start - LONGEST_LEAD, 0), start)
    return found[1].lower() if found else ""


def noun_after(text: str, end: int, nouns: Mapping[str, str]) -> str:
    found = _NOUN_AFTER_LIST.match(text, end, end + WINDOW)
    return nouns.get(found[1].lower(), "") if found else ""


@lru_cache(4096)
def _has_capitals(words: str) -> bool:
    """Each word that matters starts with a capital, or is in a script that has none."""
    if " " not in words or words.islower():
        return not words[0].islower()
    joiners = wordlists.words("joiners")
    return not any(word[0].islower() and word not in joiners for word in words.split())


def _opens_sentence(before: str) -> bool:
    tail = before[-8:].rstrip(_OPENERS)
    return not tail or tail.rstrip(_CLOSERS).endswith(_STOPS)


def _is_name_word(word: str) -> bool:
    """The word is capitalised, and is not an abbreviation, a possessive or one like "The"."""
    is_capitalised = word[:1].isupper() and not word.isupper()
    return is_capitalised and word.isalpha() and word.lower() not in wordlists.words("grammar")
