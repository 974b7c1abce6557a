"""This module finds the names by which a player might call an entry."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import chain, dropwhile

from rulebinder.link.conventions import conventions
from rulebinder.link.names import introduced_names, title_parts
from rulebinder.link.suggest.common import is_common_folded, is_english_word
from rulebinder.link.suggest.vocabulary import phrases_of, vocabulary
from rulebinder.model import Entry
from rulebinder.support.text import wordlists
from rulebinder.support.text.everyday import is_everyday
from rulebinder.support.text.inflect import singular
from rulebinder.support.text.names import fold

MOST_WORDS = 5
MOST_TERM_WORDS = 3
_PLAIN_TITLE = re.compile(r"(?!The |An? )(?!.* and )[A-Za-z ]+")
_LABELLED = re.compile(r"(.+) \(([^()]*)\)")
_LEADING = re.compile(r"^(?:(?:the|an?) |\d[\d.]* )")
_SAYABLE = re.compile(r"[^\W_](?:[\w' +-]*[\w'])?")
_REST = r"[a-z]++(?:['’]s?|-[A-Za-z]++)?"
# Opening with the capital, and not with \b, lets the engine skip to each.
_CAPITALISED = re.compile(
    rf"[A-Z](?<!\w.){_REST}(?: (?:(?:of|on) (?:the )?)?[A-Z]{_REST}){{0,3}}+(?![\w-])"
)
_LOWER_CASE = re.compile(r"\b[a-z]{3,}")
_IS_A = re.compile(
    r"[^.]{0,60}? is (?:the|an?) (?:[\w'’-]+ ){0,2}?(\w+)(?=[,.:]| (?:on|in|at|of) )"
)


class Claim(IntEnum):
    """A claim says where an entry has a name. The lowest is the strongest."""

    TITLE = 0
    TERM = 1
    INTRODUCED = 2
    MENTIONED = 3


def own_names(entry: Entry) -> list[str]:
    """Return the title, its parts and the aliases, in lower case."""
    if not entry.aliases and _PLAIN_TITLE.fullmatch(entry.title) and not entry.behaviour.is_lore:
        return [fold(entry.title)]  # This is the usual case, and several times as fast.
    written = list(entry.aliases)
    if entry.has_title:
        written = [entry.title, *title_parts(entry.title, entry.behaviour), *written]
    names = (_LEADING.sub("", _unlabelled(fold(name))) for name in written)
    return list(dict.fromkeys(names))


def title_keywords(entry: Entry, names: Sequence[str]) -> list[str]:
    """Return each name that a player could say, or phrases around it if it is a common word."""
    known = vocabulary()
    keywords = []
    for name in names:
        if not is_sayable(name) or name in known.words["page_only"]:
            continue
        if entry.behaviour.is_subject and not known.words["pronouns"].isdisjoint(name.split(" ")):
            continue
        if not is_common_folded(name):
            is_list = " and " in name and len(names) > 2
            keywords += [] if is_list else [name]
        elif len(names) == 1 or not entry.behaviour.is_subject or name == fold(entry.title):
            phrases = _labelled_phrases(entry, name) or phrases_of(entry.behaviour)
            keywords += [phrase.replace("*", name) for phrase in phrases]
    return keywords


def term_names(entry: Entry) -> list[str]:
    """Return the labels that open the entry's paragraphs, such as "Forced march"."""
    if not entry.terms or entry.behaviour.is_stat_block or entry.behaviour.has_evocative_name:
        return []
    return [_unlabelled(fold(term.name)).rpartition(": ")[2] for term in entry.terms]


def term_keywords(entry: Entry, terms: Sequence[str]) -> Iterator[str]:
    """Yield the labels that name a thing, unlike "Level 2", "Which save" or a condition's effects.

    A label in a setting counts only if it is a proper name, and `ProperNames` finds those.
    """
    is_one_condition = entry.behaviour.is_state and len(own_names(entry)) == 1
    if is_one_condition or entry.behaviour.is_self_contained or entry.behaviour.is_lore:
        return
    for term in terms:
        words = term.split(" ")
        is_name = len(words) <= MOST_TERM_WORDS and words[0] not in wordlists.words("grammar")
        has_digit = any(map(str.isdigit, term))
        if is_name and is_sayable(term) and not has_digit and not _is_plain_remark(words):
            yield term


def _is_plain_remark(words: Sequence[str]) -> bool:
    """Everyday words that tell of an activity, a count or a pair are said outside the game too."""
    is_count = words[0] in vocabulary().words["labels"]
    is_remark = is_count or words[0].endswith("ing") or "and" in words
    return is_remark and all(map(is_everyday, words))


def is_sayable(name: str) -> bool:
    return name.count(" ") < MOST_WORDS and bool(_SAYABLE.fullmatch(name))


class ProperNames:
    """This finds the people, places and features that a book's text names with capitals."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        naming = [x for x in entries if x.behaviour.is_lore or x.behaviour.has_features]
        self._uses = {entry.id: dict.fromkeys(_capitalised(entry.text)) for entry in naming}
        chunks = set(chain.from_iterable(entry.text.split() for entry in naming))
        self._lower_case = set(_LOWER_CASE.findall(" ".join(chunks)))
        self._holders = Counter(chain.from_iterable(self._uses.values()))
        self._words = set(" ".join(self._holders).split(" "))
        self._names = set(filter(self._is_name, self._holders))

    def mentions(self, name: str) -> int:
        """Return how many entries use `name`."""
        return self._holders[name]

    def claims(self, entry: Entry, titles: Sequence[str]) -> Iterator[tuple[str, Claim]]:
        """Yield the proper names in an entry, and the short forms of those that it introduces."""
        if entry.id not in self._uses:
            return
        mentioned = [name for name in self._uses[entry.id] if name in self._names]
        if not entry.behaviour.is_lore:
            yield from ((name, Claim.MENTIONED) for name in mentioned if " " in name)
            return
        introduced = [fold(name) for name in introduced_names(entry.text)]
        for claim, names in ((Claim.TITLE, titles), (Claim.INTRODUCED, introduced)):
            for name in names:
                yield from ((short, claim) for short in self._short_names(name))
        yield from ((name, Claim.INTRODUCED) for name in introduced if self._is_name(name))
        yield from ((name, Claim.MENTIONED) for name in mentioned)
        sort = _IS_A.match(entry.text)
        for word in [*" ".join(titles).split(), *(sort.groups() if sort else ())]:
            if word in vocabulary().words["places"]:
                yield f"the {word}", Claim.TITLE

    def _is_name(self, name: str) -> bool:
        """Capitals also open labels such as "Primary Wisdom", which hold a common word of play."""
        if " " not in name:
            return self._is_rare(name)
        return is_sayable(name) and name.partition(" ")[0] not in vocabulary().words["labels"]

    def _is_rare(self, word: str) -> bool:
        """A word is safe alone if English has no use for it and the book always capitalises it."""
        is_word = len(word) > 2 and word.isalpha() and not is_english_word(word)
        is_word = is_word and word not in conventions().ranks
        return is_word and self._lower_case.isdisjoint((word, singular(word), f"{word}s"))

    def _short_names(self, name: str) -> Iterator[str]:
        """Shorten a name such as "High Tower of Queen Oswy" to "High Tower" and "Oswy"."""
        start, of, _ = name.partition(" of ")
        if of and " " in start and " and " not in start:
            yield start
        for word in filter(self._is_rare, name.split(" ")):
            yield word
            if f"{word}s" in self._words:
                yield f"{word}s"


def _capitalised(text: str) -> Iterator[str]:
    """Yield each run of capitalised words, except a single word that only opens a sentence."""
    for found in _CAPITALISED.finditer(text):
        words, start = found[0], found.start()
        is_telling = " " in words or (start and not text.endswith((". ", "\n"), 0, start))
        if is_telling and (name := _name_in(words)):
            yield name


@lru_cache(4096)
def _name_in(capitalised: str) -> str:
    words = fold(capitalised).removesuffix("'s").split(" ")
    return " ".join(dropwhile(wordlists.words("grammar").__contains__, words))


def _unlabelled(name: str) -> str:
    return found[1] if name.endswith(")") and (found := _LABELLED.fullmatch(name)) else name


def _labelled_phrases(entry: Entry, name: str) -> list[str]:
    """A title such as "Trip (Maneuver)" gives the phrases "trip maneuver" and "use trip"."""
    for written in (entry.title, *entry.aliases):
        found = _LABELLED.fullmatch(fold(written))
        if found and found[1] == name and is_sayable(found[2]):
            return [f"* {found[2]}", *vocabulary().labelled_phrases]
    return []
