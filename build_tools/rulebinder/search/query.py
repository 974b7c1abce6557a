"""What a query's words may mean in these books. `site_src/search/query.js` is its twin."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from rulebinder.search.weights import RANKING
from rulebinder.search.words import words

if TYPE_CHECKING:
    from rulebinder.search.store import Store

_QUOTED = re.compile(r'["“”«]([^"“”»]+)["“”»]')


class Meaning(NamedTuple):
    """One thing that a typed word may stand for: all of `stems`, at `factor` of full value."""

    stems: list[str]
    factor: float


@dataclass(slots=True)
class Slot:
    word: str
    position: int
    """Among the query's words, filler included."""
    meanings: list[Meaning] = field(default_factory=list)
    unfinished: float = 0
    """The value of a word that starts with this one."""
    correction: str = ""


class Query:
    def __init__(self, store: "Store", text: str) -> None:
        self._store = store
        self._words = words(text)[: RANKING.longest_query]
        self._still_typing = not text.endswith((" ", "?", '"', "“", "”", "»"))
        self.filler = frozenset(store.language.filler)
        self.phrases = [found for phrase in _QUOTED.findall(text) if (found := words(phrase))]
        self.exact = {word for phrase in self.phrases for word in phrase}
        dropped = self.filler - self.exact
        chief = [at for at, word in enumerate(self._words) if word not in dropped]
        self.slots = [self._slot(at) for at in chief or range(len(self._words))]

    def _slot(self, position: int) -> Slot:
        word = self._words[position]
        slot = Slot(word, position)
        if known := self._store.stems.get(word):
            slot.meanings.append(Meaning([known], 1))
        if word in self.exact:
            return slot
        slot.meanings += [Meaning(stems, RANKING.jargon) for stems in self._other_words(position)]
        if not known:
            slot.meanings += [Meaning([stem], 1) for stem in self._inflections(word)]
        if self._still_typing and position == len(self._words) - 1 and not word.isdecimal():
            self._complete(slot)
        if not slot.meanings:
            self._correct(slot)
        return slot

    def _other_words(self, position: int) -> list[list[str]]:
        """Jargon, initials, and words typed together that the book keeps apart, or the reverse."""
        jargon = self._store.language.jargon
        meant = [stems for said, stems in jargon if self._says(said.split(), position)]
        if self._store.holds(short := f"={self._words[position]}"):
            meant.append([short])
        for at in range(max(position - 1, 0), min(position + 1, len(self._words) - 1)):
            pair = self._words[at : at + 2]
            if self.filler.isdisjoint(pair) and (stem := self._store.stems.get("".join(pair))):
                meant.append([stem])
        return meant

    def _says(self, saying: list[str], position: int) -> bool:
        starts = range(max(position - len(saying) + 1, 0), position + 1)
        return any(self._words[start : start + len(saying)] == saying for start in starts)

    def _inflections(self, word: str) -> list[str]:
        guesses = [word] + [
            word.removesuffix(ending) + stem_ending
            for ending, stem_ending in self._store.language.endings
            if word.endswith(ending) and len(word) - len(ending) > 2
        ]
        undoubled = (
            each for guess in guesses for each in (guess, re.sub(r"(\D)\1$", r"\1", guess))
        )
        return [stem for stem in dict.fromkeys(undoubled) if self._store.holds(stem)]

    def _complete(self, slot: Slot) -> None:
        stems = self._store.stems
        longer = [word for word in stems if word.startswith(slot.word) and word != slot.word]
        longer.sort(key=lambda word: (-self._fame(word), len(word), word))
        if longer:
            slot.unfinished = RANKING.longer_word if slot.meanings else RANKING.completion
            slot.meanings += [
                Meaning([stems[w]], slot.unfinished) for w in longer[: RANKING.guesses]
            ]

    def _correct(self, slot: Slot) -> None:
        typed, stems = slot.word, self._store.stems
        if len(typed) < RANKING.one_typo_from or re.search(r"\d", typed):
            return
        from rapidfuzz import distance, process

        limit = 1 if len(typed) < RANKING.two_typos_from else 2
        close = process.extract_iter(
            typed, list(stems), scorer=distance.OSA.distance, score_cutoff=limit
        )
        near = sorted(
            (slips, -self._fame(word), word)
            for word, slips, _ in close
            if slips == 1 or word[0] == typed[0]
        )[: RANKING.guesses]
        slot.correction = near[0][2] if near else ""
        slot.meanings += [Meaning([stems[word]], RANKING.typo**slips) for slips, _, word in near]

    def _fame(self, word: str) -> int:
        return self._store.fame.get(self._store.stems[word], 0)
