"""The analysis finds what each entry's words count for. It works in batches, which are cached."""

import functools
from collections.abc import Iterator, Sequence
from itertools import compress, filterfalse
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulebinder.search import weights
from rulebinder.search.names import Name
from rulebinder.search.postings import Impacts, Postings, impacts_of, inverted
from rulebinder.search.stems import Stems
from rulebinder.search.words import words
from rulebinder.support.cache import Cache, digest

STEP = "index"
MOST_UNSAVED = 1 / 10
"""Analysing this share of the batches again is quicker than saving them all."""
_INITIAL = itemgetter(0)


class Subject(NamedTuple):
    """A subject is all that the analysis knows of an entry."""

    language: str
    title: str
    text: str
    names: list[Name]
    context: tuple[str, ...]
    filters: list[str]


class Analysis(NamedTuple):
    postings: Postings
    stems: dict[str, str]
    prominence: dict[str, int]


class _Part(NamedTuple):
    impacts: Impacts
    words: NDArray[np.uint32]
    prominence: dict[int, int]
    """Each stem's number leads to its greatest impact in a name."""


def analyse(batches: Sequence[Sequence[Subject]], filler: frozenset[str], cache: Cache) -> Analysis:
    """The numbers of words and stems depend on earlier runs, so none reaches the result."""
    languages = {subject.language for batch in batches for subject in batch}
    # With two languages, a word's stem depends on which book has it first.
    key = digest(languages) if cache.folder and len(languages) == 1 else ""
    keys = [digest([tuple(subject) for subject in batch]) if key else "" for batch in batches]
    stems, earlier = _earlier(cache.load(STEP, key), keys)
    parts = [
        earlier.get(own) or _Analyser(stems, filler).part(batch)
        for own, batch in zip(keys, batches, strict=True)
    ]
    cache.keep_only(STEP, {key})
    if key and all(keys) and len(earlier.keys() ^ keys) > len(keys) * MOST_UNSAVED:
        cache.save(STEP, key, (stems, dict(zip(keys, parts, strict=True))))
    return _joined(parts, stems)


def _earlier(
    stored: tuple[Stems, dict[str, _Part]] | None, keys: Sequence[str]
) -> tuple[Stems, dict[str, _Part]]:
    """Words are never taken out, so start afresh once little of the earlier work is of use."""
    is_useful = stored and 2 * len(stored[1].keys() & keys) >= len(stored[1])
    return stored if stored and is_useful else (Stems(), {})


def _joined(parts: Sequence[_Part], stems: Stems) -> Analysis:
    is_used, greatest = np.zeros(len(stems.words), bool), np.zeros(len(stems.numbers), int)
    for part in parts:
        is_used[part.words] = True
        named = list(part.prominence)
        greatest[named] = np.maximum(greatest[named], list(part.prominence.values()))
    used = dict(compress(zip(stems.words, stems.of_word, strict=True), is_used.tolist()))
    prominence = {key: x for key, x in zip(stems.numbers, greatest.tolist(), strict=True) if x}
    postings = inverted([part.impacts for part in parts], stems.numbers)
    return Analysis(postings, {word: used[word] for word in sorted(used)}, prominence)


class _Analyser:
    def __init__(self, stems: Stems, filler: frozenset[str]) -> None:
        self._stems, self._filler = stems, filler
        self._outside_text: list[int] = []
        self._prominence: dict[int, int] = {}
        self._context = functools.cache(self._context_impacts)

    def part(self, subjects: Sequence[Subject]) -> _Part:
        """Each step runs over all `subjects`, which keeps its tables in the processor's cache."""
        bodies = [self._body(subject) for subject in subjects]
        extras = [self._extras(subject) for subject in subjects]
        in_text = np.frombuffer(b"".join(bodies), np.uint32)
        stems = np.frombuffer(self._stems.number_of_word, np.uint32)[in_text]
        lengths = [len(body) // 4 for body in bodies]
        is_used = np.zeros(len(self._stems.words), bool)
        is_used[in_text] = is_used[self._outside_text] = True
        used = np.flatnonzero(is_used).astype(np.uint32)
        return _Part(impacts_of(stems, lengths, extras), used, self._prominence)

    def _body(self, subject: Subject) -> bytes:
        self._stems.language = subject.language
        return self._stems.packed(f"{subject.title}\n{subject.text}")

    def _extras(self, subject: Subject) -> dict[int, int]:
        self._stems.language = subject.language
        impacts = self._context(subject.context) | self._name_impacts(subject.names)
        for key in subject.filters:
            impacts[self._stems.numbers[key]] = 1
        return impacts

    def _stems_of(self, found: list[str]) -> Iterator[int]:
        numbers = self._stems.numbered(found)
        self._outside_text += numbers
        return map(self._stems.number_of_word.__getitem__, numbers)

    def _context_impacts(self, labels: tuple[str, ...]) -> dict[int, int]:
        return dict.fromkeys(self._stems_of(words(" ".join(labels))), weights.IN_CONTEXT)

    def _name_impacts(self, names: list[Name]) -> dict[int, int]:
        """A word counts for more in a short name, and once however many names hold it."""
        impacts: dict[int, int] = {}
        for name, weight, _ in names:
            every = words(name)
            chief = list(filterfalse(self._filler.__contains__, every)) or every
            impact = _name_impact(weight, len(chief))
            for stem in self._stems_of(every):
                if impact > impacts.get(stem, 0):
                    impacts[stem] = impact
                    if impact > self._prominence.get(stem, 0):
                        self._prominence[stem] = impact
            if len(chief) > 1 and weight >= weights.TERM:
                for short in _short_forms(every, chief):
                    stem = self._stems.numbers[f"={short}"]
                    impacts[stem] = max(round(weights.INITIALS * weight), impacts.get(stem, 0))
        return impacts


@functools.cache
def _name_impact(weight: float, length: int) -> int:
    return round(weights.IN_NAME * weight * weights.name_share(length))


def _short_forms(every: list[str], chief: list[str]) -> set[str]:
    """Return the initials, with and without the small words, and two words run together."""
    forms = {"".join(map(_INITIAL, every)), "".join(map(_INITIAL, chief))}
    return forms | {"".join(every)} if len(every) == 2 else forms
