"""The index finds the entries that have a name, by its key: the name as `key_of` spells it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from rulebinder.link.conventions import conventions
from rulebinder.link.matcher import Matcher, key_of
from rulebinder.link.names import TERMS, Source
from rulebinder.link.target import Target
from rulebinder.link.usage import Usage
from rulebinder.model import Book
from rulebinder.model.named_struct import NamedStruct
from rulebinder.support.cache import digest
from rulebinder.support.text.everyday import is_everyday
from rulebinder.support.text.inflect import inflections, noun_forms, singular

MAX_CANDIDATES = 12
MIN_GLOSSARY = 30
_DICE = re.compile(r"^d\d+s?$|\b\d+d\d")
Place = tuple[str, ...]


class Name(NamedStruct, frozen=True):
    """A name is one entry's claim to a key."""

    entry: int
    """This is the entry's position in the world."""
    target: Target
    source: int
    form: int
    anchor: str
    destination: tuple[int, str]
    """An entry gets one link, or one for each part of its title that has an anchor."""
    is_unmistakable: bool
    """It is a title or an alias of several words, which could not turn up by chance."""


class Known(NamedStruct, frozen=True):
    """This is all that is known of a key, wherever it stands."""

    names: list[Name]
    is_ordinary: bool
    """It could turn up in a sentence by chance."""
    is_mere_word: bool
    """It is one everyday word, and no entry that has it is usually named by such a word."""


Crowd = dict[Place, list[Name]]


class NameIndex:
    """Its tables are built on first use, so a run pays only for those that its links need."""

    def __init__(self, books: Sequence[Book], targets: Sequence[Target], usage: Usage) -> None:
        self.books = {book.id: book for book in books}
        self.targets, self.usage = targets, usage
        self.vetoes = {book.id: veto_keys(book.no_link) for book in books}
        self.plurals = [(kind.name, kind.plural) for book in books for kind in book.kinds]
        kinds = [kind.behaviour for book in books for kind in book.kinds]
        self.kind_nouns = frozenset(noun for kind in kinds for noun in kind.called)
        nouns = self.kind_nouns.union(conventions().nouns)
        forms = {form: singular(form) for noun in nouns for form in noun_forms(noun)}
        self.nouns = {form: noun for form, noun in forms.items() if noun in nouns}
        """Each noun for a sort of thing leads to its singular."""
        self.verbs = frozenset(verb for kind in kinds for verb in kind.verbs)
        spelled = (spelling for verb in self.verbs for spelling in (verb, verb.capitalize()))
        self.verbs_with_space = tuple(f"{verb} " for verb in spelled)
        self._known: dict[str, Known] = {}
        self._crowds: dict[str, list[Crowd]] = {}

    @cached_property
    def matcher(self) -> Matcher:
        """An everyday word that is only a term, such as "Range", never means an entry."""
        everyday = set(filter(self._is_ordinary, self.only_terms))
        return Matcher(x for x in self._holders if x not in everyday and _can_be_mentioned(x))

    @cached_property
    def only_terms(self) -> set[str]:
        """Each is one word that only labels paragraphs and names no state."""
        words = {key for key in self._holders if " " not in key and key.isascii()}
        return words - {
            key
            for target in self.targets
            for key, (source, _, _) in target.names.items()
            if source not in TERMS or target.behaviour.is_state
        }

    @cached_property
    def by_id(self) -> dict[str, int]:
        return {target.id: number for number, target in enumerate(self.targets)}

    @cached_property
    def chapters(self) -> set[tuple[str, str]]:
        """Each is a book's id and the key of one of its outermost sections, in either number."""
        outermost = {(x.book, x.section[0]) for x in self.targets if x.section}
        return {(book, key) for book, name in outermost for key in noun_forms(key_of(name))}

    def is_in_glossary(self, target: Target) -> bool:
        """A very long section is for looking things up, so each of its entries stands alone."""
        return (target.book, *target.section) in self._long_sections

    @cached_property
    def _long_sections(self) -> set[Place]:
        sizes = Counter((x.book, *x.section) for x in self.targets)
        return {place for place, size in sizes.items() if size >= MIN_GLOSSARY}

    @cached_property
    def capitalised_kinds(self) -> set[tuple[str, str]]:
        """Each is a book's id and a kind whose names that book mostly writes with a capital."""
        votes = Counter((x.book, x.kind, x.capitalises_name) for x in self.targets)
        return {
            (book, kind)
            for book, kind, _ in votes
            if votes[book, kind, True] > votes[book, kind, False] + 2
        }

    @cached_property
    def categories(self) -> set[tuple[str, str]]:
        """Each is a kind and a word that sorts its entries, as a school sorts spells."""
        return {(x.kind, word) for x in self.targets for word in x.categories}

    @cached_property
    def _holders(self) -> dict[str, list[int]]:
        holders = defaultdict(list)
        for number, target in enumerate(self.targets):
            for key in target.names:
                holders[key].append(number)
        return holders

    def key(self) -> str:
        """Return a digest of all that links depend on, apart from the targets of their names."""
        reach = [(book.id, book.no_link, book.links_to) for book in self.books.values()]
        kind_words = self.kind_nouns, self.verbs, self.plurals
        habits = self.chapters, self._long_sections, self.capitalised_kinds, self.categories
        return digest(reach, self.usage, kind_words, habits)

    def prepare(self) -> None:
        """Build once what every process that makes automatic links would build for itself."""
        _ = self.matcher

    def known(self, key: str) -> Known:
        return self._known.get(key) or self._learn(key)

    def _learn(self, key: str) -> Known:
        names, is_ordinary = [], self._is_ordinary(key)
        is_rare_phrase = " " in key and not is_ordinary
        for number in self._holders.get(key, ()):
            target = self.targets[number]
            source, form, anchor = target.names[key]
            destination = number, anchor if source == Source.PART else ""
            is_sure = is_rare_phrase and source <= Source.ALIAS and not target.explains_nothing
            names.append(Name(number, target, source, form, anchor, destination, is_sure))
        is_word = is_ordinary and " " not in key
        is_mere_word = is_word and not any(x.target.behaviour.has_ordinary_name for x in names)
        self._known[key] = known = Known(names, is_ordinary, is_mere_word)
        return known

    def _is_ordinary(self, key: str) -> bool:
        if not key.isascii():
            return key in self.usage.frequent_words
        for word in key.split():  # noqa: SIM110 (a generator is slower)
            if not (is_everyday(word) or len(word) == 1 or word.isdigit()):
                return False
        return True

    def candidates(self, key: str, number: int) -> list[Name]:
        """Return the entries with a name. If very many have it, return those near `number`."""
        names = self.known(key).names
        if len(names) <= MAX_CANDIDATES:
            return names
        place = self._place(number)
        return [name for crowd in self._crowds_of(key) for name in _nearest_few(crowd, place)]

    def nearness(self, name: Name, number: int) -> int:
        """Count the steps, from the book down through its sections, that two entries share."""
        steps = 0
        for ours, theirs in zip(self._place(number), self._place(name.entry), strict=False):
            if ours != theirs:
                break
            steps += 1
        return steps

    def _place(self, number: int) -> Place:
        target = self.targets[number]
        return target.book, *target.section, target.title

    def _crowds_of(self, key: str) -> list[Crowd]:
        """Group the entries by place, once for each source, so that terms do not hide a title."""
        if key not in self._crowds:
            crowds: dict[int, Crowd] = defaultdict(dict)
            for name in self.known(key).names:
                place = self._place(name.entry)
                for depth in range(len(place) + 1):
                    crowds[name.source].setdefault(place[:depth], []).append(name)
            self._crowds[key] = list(crowds.values())
        return self._crowds[key]


def _nearest_few(crowd: Crowd, place: Place) -> list[Name]:
    """Where many entries are equally near, some are enough to show the tie."""
    few: list[Name] = []
    for depth in range(len(place) + 1):
        group = crowd.get(place[:depth], few)
        if len(group) <= MAX_CANDIDATES:
            return group
        few = group[:MAX_CANDIDATES]
    return few


def veto_keys(names: Sequence[str]) -> frozenset[str]:
    return frozenset(form for name in names for form in inflections(key_of(name)))


def _can_be_mentioned(key: str) -> bool:
    """A number, a die, words with a roll in them or one Latin letter are never taken for a name."""
    if key.replace(" ", "").isalpha():
        return len(key) > 1 or key > "\u0dff"
    return any(map(str.isalpha, key)) and not _DICE.search(key)
