"""Reading an entry's names and text for a query. `site_src/search/reading.js` is its twin."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rulebinder.search.index import Document
from rulebinder.search.names import Name
from rulebinder.search.query import Query, Slot
from rulebinder.search.weights import RANKING
from rulebinder.search.words import located_words, words

_SENTENCE_ENDS = (". ", "! ", "? ", "\n", "。")


class Sought(NamedTuple):
    slot: Slot
    share: float
    """Of the whole query, by rarity."""
    impacts: dict[int, float]


class CloseReading:
    def __init__(self, query: Query, sought: list[Sought], stems: dict[str, str]) -> None:
        self._query = query
        self._sought = sought
        self._stems = stems
        self._matches = cache(self._match)

    def _match(self, word: str) -> dict[int, tuple[float, float]]:
        """For each slot that the word matches: its value, and how much of the slot it fills."""
        found: dict[int, tuple[float, float]] = {}
        for number, (slot, _, _) in enumerate(self._sought):
            meant = (each for each in slot.meanings if self._stems.get(word) in each.stems)
            if meaning := next(meant, None):
                inflected = meaning.factor == 1 and word != slot.word
                factor = RANKING.inflection if inflected else meaning.factor
                found[number] = factor, 1 / len(meaning.stems)
            elif slot.unfinished and word.startswith(slot.word):
                found[number] = slot.unfinished, 1
        return found

    def _coverage(self, found: Iterable[str]) -> float:
        filled: dict[int, tuple[float, float]] = {}
        for word in dict.fromkeys(found):
            for number, (factor, part) in self._matches(word).items():
                best, before = filled.get(number, (0, 0))
                filled[number] = max(factor, best), part + before
        return sum(
            self._sought[number].share * factor * min(part, 1)
            for number, (factor, part) in filled.items()
        )

    def name_value(self, name: Name) -> float:
        """Return how close the query is to being this name, whole."""
        every = words(name[0])
        matched = [word for word in every if self._matches(word)]
        chief = [word for word in every if self._matches(word) or word not in self._query.filler]
        return name[1] * self._coverage(matched) ** 2 * len(matched) / max(len(chief), 1)

    def best_passage(self, text: str) -> tuple[float, int]:
        """Return the value and offset of the stretch that holds most of the query, in order."""
        located = list(located_words(text))
        found = [(at, word) for at, (word, _) in enumerate(located) if self._matches(word)]
        best = 0.0, 0
        for number, (first, _) in enumerate(found):
            following = found[number : number + RANKING.window]
            near = [(at, word) for at, word in following if at < first + RANKING.window]
            offset, order = located[first][1], self._order(near)
            opens = _opens_sentence(text, offset)
            value = RANKING.passage + RANKING.word_order * order + RANKING.opening * opens
            value *= self._coverage(word for _, word in near) ** 2
            if value > best[0]:
                best = value, offset
        return best

    def _order(self, near: list[tuple[int, str]]) -> float:
        """Return the share of the query's neighbouring words that stand as close here."""
        places = [
            (each.slot.position, [at for at, word in near if number in self._matches(word)])
            for number, each in enumerate(self._sought)
        ]
        kept = sum(
            any(0 < second - first <= after - before for first in firsts for second in seconds)
            for (before, firsts), (after, seconds) in pairwise(places)
        )
        return kept / max(len(places) - 1, 1)

    def holds_phrases(self, entry: Document) -> bool:
        texts = [entry.title, entry.text, *(name[0] for name in entry.names)]
        return all(
            any(f" {' '.join(phrase)} " in f" {' '.join(words(text))} " for text in texts)
            for phrase in self._query.phrases
        )


def place_of_term(text: str, term: str) -> int:
    """Return where a term is defined: at the start of a line, or else at its first mention."""
    at_line_start = f"\n{text}".find(f"\n{term}")
    return at_line_start if at_line_start >= 0 else max(text.find(term), 0)


def _opens_sentence(text: str, offset: int) -> bool:
    return not offset or text.endswith(_SENTENCE_ENDS, 0, offset)


def snippet(text: str, offset: int) -> str:
    """Return one line that shows the text at `offset`, from its sentence's start if near."""
    earliest = max(offset - RANKING.snippet // 4, 0)
    openings = (at for at in range(offset, earliest - 1, -1) if _opens_sentence(text, at))
    start = next(openings, earliest + text[earliest:offset].find(" ") + 1)
    opening = "" if _opens_sentence(text, start) else "… "
    shown = text[start : start + RANKING.snippet]
    if start + RANKING.snippet < len(text):
        shown = re.sub(r"\s\S{0,30}$", "", shown) + " …"
    return opening + " ".join(shown.split())
