"""Analysing a world once, into what both rankers read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rulebinder import yamlio
from rulebinder.model import Entry, World
from rulebinder.search import weights
from rulebinder.search.names import Name, has_title, labels_of, names_of
from rulebinder.search.sayings import Filters, filters_of
from rulebinder.search.stems import Stems, endings, stem
from rulebinder.search.words import words

if TYPE_CHECKING:
    from rulebinder.search.postings import Postings

PHRASEBOOK = Path(__file__).parent.parent / "data" / "search.yml"
ENTRIES_AT_A_TIME = 500


class Document(NamedTuple):
    """What a ranker reads of its best hits, and shows."""

    id: str
    url: str
    title: str
    place: str
    """Kind, book and section, which tell entries of one name apart."""
    names: list[Name]
    text: str


@dataclass(frozen=True, slots=True)
class Language:
    """How to read a query. Small enough to load whole."""

    filler: list[str]
    jargon: list[tuple[str, list[str]]]
    """Words as typed, and the stems of one thing that they may mean."""
    endings: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Index:
    documents: list[Document]
    postings: "Postings"
    """For each stem, `document number * LEVELS + impact`, rising. Initials follow an `=`,
    and filters a `#`."""
    stems: dict[str, str]
    """The stem of each word."""
    fame: dict[str, int]
    """For the stems in names, their greatest impact. Decides which completions are tried."""
    language: Language
    filters: Filters


def build_index(world: World) -> Index:
    phrasebook = yamlio.parse(PHRASEBOOK.read_text("utf-8"), PHRASEBOOK).mapping()
    filler = phrasebook["filler"].text().split()
    builder = _Builder(world, frozenset(filler))
    starts = range(0, len(world.entries), ENTRIES_AT_A_TIME)
    documents = [
        x for at in starts for x in builder.add(world.entries[at : at + ENTRIES_AT_A_TIME])
    ]
    stems, postings = builder.stems.of_word, builder.inverter.postings(list(builder.stems.numbers))
    meanings = _meanings(phrasebook["jargon"], filler)
    ours = [*phrasebook["inflected"].text().split(), *(w for _, each in meanings for w in each)]
    examples = {word: stem(word, "en") for word in ours} | stems
    jargon = [(said, [examples[word] for word in meaning]) for said, meaning in meanings]
    useful = [(said, meant) for said, meant in jargon if all(each in postings for each in meant)]
    language = Language(filler, useful, endings(examples))
    builder.stems.add_variants(postings)
    return Index(documents, postings, stems, builder.fame, language, builder.filters)


def _meanings(jargon: yamlio.Value, filler: list[str]) -> list[tuple[str, list[str]]]:
    return [
        (" ".join(words(said)), [word for word in words(meaning) if word not in filler])
        for sayings, meanings in jargon.pairs()
        for said in sayings.text().split(",")
        for meaning in meanings.texts()
    ]


class _Builder:
    def __init__(self, world: World, filler: frozenset[str]) -> None:
        from rulebinder.search.postings import Inverter  # a cached search never needs NumPy

        self.world = world
        self.filler = filler
        self.labels = labels_of(world)
        self.filters, self.passed = filters_of(world)
        self.stems = Stems()
        self.inverter = Inverter(len(world.entries))
        self.fame: dict[str, int] = {}
        self.context = cache(self._context_impacts)
        self.place = cache(self._place)

    def add(self, entries: Sequence[Entry]) -> list[Document]:
        """Each step runs over all of `entries`, which keeps its tables in the processor's cache."""
        bodies = [self._body(entry) for entry in entries]
        documents = [self._document(entry) for entry in entries]
        extras = [self._extras(x, own.names) for x, own in zip(entries, documents, strict=True)]
        priors = [weights.KINDS.get(entry.kind, weights.OTHER_KINDS) for entry in entries]
        self.inverter.add(bodies, priors, extras)
        return documents

    def _body(self, entry: Entry) -> bytes:
        self.stems.language = self.world.book[entry.book].language
        return self.stems.packed(f"{entry.title}\n{entry.text}" if has_title(entry) else entry.text)

    def _document(self, entry: Entry) -> Document:
        place = self.place(entry.book, entry.kind, entry.section[-1:])
        names = names_of(entry, self.labels)
        return Document(entry.id, entry.url, entry.title, place, names, entry.text)

    def _place(self, book: str, kind: str, section: tuple[str, ...]) -> str:
        books = [self.world.book[book].title] if len(self.world.books) > 1 else []
        return " · ".join((self.world.kinds[kind].label, *books, *section))

    def _extras(self, entry: Entry, names: list[Name]) -> list[int]:
        self.stems.language = self.world.book[entry.book].language
        context = self.context(self.world.kinds[entry.kind].label, *entry.section[-1:])
        impacts = context | self._name_impacts(names) | dict.fromkeys(self.passed[entry.id], 1)
        return [x for key, impact in impacts.items() for x in (self.stems.numbers[key], impact)]

    def _context_impacts(self, *labels: str) -> dict[str, int]:
        return dict.fromkeys(self.stems.of(words(" ".join(labels))), weights.IN_CONTEXT)

    def _name_impacts(self, names: list[Name]) -> dict[str, int]:
        """A word counts for more in a short name, and once however many names hold it."""
        found: list[tuple[int, str]] = []
        for name, weight, _ in names:
            every = words(name)
            stems = self.stems.of(every)
            chief = [word for word in every if word not in self.filler] or every
            impact = round(weights.IN_NAME * weight * weights.name_share(len(chief)))
            for key in stems:
                found.append((impact, key))
                if impact > self.fame.get(key, 0):
                    self.fame[key] = impact
            if len(chief) > 1 and weight >= weights.TERM:
                impact = round(weights.INITIALS * weight)
                found += [(impact, f"={short}") for short in _short_forms(every, chief)]
        return {key: impact for impact, key in sorted(found)}


def _short_forms(every: list[str], chief: list[str]) -> set[str]:
    """Initials, with and without the small words, and two words run together."""
    forms = {"".join([word[0] for word in each]) for each in (every, chief)}
    return forms | {"".join(every)} if len(every) == 2 else forms
