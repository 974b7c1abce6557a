"""Everything that one entry needs to know about the others in order to link to them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from rulebinder.link.matcher import Matcher, flatten, key_of
from rulebinder.link.names import Name, names_of
from rulebinder.markup.body import Body
from rulebinder.model import Book, Draft
from rulebinder.text.everyday import is_everyday
from rulebinder.text.inflect import inflections
from rulebinder.text.names import UNSPACED

MAX_CANDIDATES = 12
ITALICS_PER_ENTRY = 0.2
SAMPLE, FREQUENT_SHARE, FREQUENT_USES = 400, 0.08, 10
Place = tuple[str, ...]
Crowd = dict[Place, list[Name]]


class Library:
    """Its tables are built on first use, so a run pays only for those that its links need."""

    def __init__(self, books: Sequence[Book], drafts: Sequence[Draft], bodies: Sequence[Body]):
        self.books = {book.id: book for book in books}
        self.drafts, self.bodies = drafts, bodies
        self.vetoes = {book.id: veto_keys(book.no_link) for book in books}
        self._ordinary: dict[str, bool] = {}
        self._crowds: dict[str, list[Crowd]] = {}

    @cached_property
    def names(self) -> dict[str, list[Name]]:
        names = defaultdict(list)
        for number, (draft, body) in enumerate(zip(self.drafts, self.bodies, strict=True)):
            for key, name in names_of(number, draft, body).items():
                names[key].append(name)
        return dict(names)

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(key for key in self.names if _can_be_mentioned(key))

    @cached_property
    def by_id(self) -> dict[str, int]:
        return {draft.id: number for number, draft in enumerate(self.drafts)}

    @cached_property
    def italicised(self) -> set[tuple[str, str]]:
        """The books, with kinds, in which names of that kind are usually set in italics."""
        entries = Counter((draft.book, draft.kind) for draft in self.drafts)
        kinds = {(draft.book, key_of(draft.title)): draft.kind for draft in self.drafts}
        uses = Counter(
            (draft.book, kinds.get((draft.book, key_of(body.text[start:end])), ""))
            for draft, body in zip(self.drafts, self.bodies, strict=True)
            for start, end in body.italics.items()
        )
        return {group for group, n in entries.items() if uses[group] > 2 + n * ITALICS_PER_ENTRY}

    def is_ordinary(self, key: str) -> bool:
        """Whether a name could turn up in a sentence by chance."""
        if key not in self._ordinary:
            words = key.split()
            is_english = all(len(w) == 1 or w.isdigit() or is_everyday(w) for w in words)
            self._ordinary[key] = is_english if key.isascii() else key in self._frequent_words
        return self._ordinary[key]

    @cached_property
    def _frequent_words(self) -> set[str]:
        """With no word list for a language, a word is ordinary if many entries use it."""
        sample = self.bodies[:: len(self.bodies) // SAMPLE + 1]
        uses = Counter(word for body in sample for word in set(flatten(body.text).split()))
        least = max(len(sample) * FREQUENT_SHARE, FREQUENT_USES)
        return {word for word, n in uses.items() if n > least and not UNSPACED.search(word)}

    def candidates(self, key: str, number: int) -> list[Name]:
        """Return the holders of a name; if there is a crowd, only those near entry `number`."""
        names = self.names.get(key, [])
        if len(names) <= MAX_CANDIDATES:
            return names
        place = self._place(number)
        return [name for crowd in self._crowds_of(key) for name in _nearest_few(crowd, place)]

    def nearness(self, name: Name, number: int) -> int:
        """Count the steps, from the book down through its sections, that two entries share."""
        pairs = zip(self._place(number), self._place(name.entry), strict=False)
        shared = [ours == theirs for ours, theirs in pairs]
        return shared.index(False) if False in shared else len(shared)

    def _place(self, number: int) -> Place:
        draft = self.drafts[number]
        return draft.book, *draft.section, draft.title

    def _crowds_of(self, key: str) -> list[Crowd]:
        """One crowd for each source, so that many terms do not hide the one title."""
        if key not in self._crowds:
            crowds: dict[int, Crowd] = defaultdict(dict)
            for name in self.names[key]:
                place = self._place(name.entry)
                for depth in range(len(place) + 1):
                    crowds[name.source].setdefault(place[:depth], []).append(name)
            self._crowds[key] = list(crowds.values())
        return self._crowds[key]


def _nearest_few(crowd: Crowd, place: Place) -> list[Name]:
    """Of a crowd that is all equally near, some are enough to show the tie."""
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
    """A number or a single Latin letter is never taken for a name."""
    return any(map(str.isalpha, key)) and (len(key) > 1 or key > "\u0dff")
