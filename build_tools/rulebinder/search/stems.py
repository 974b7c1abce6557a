"""Reducing words to stems with Whoosh's stemmers, once for each distinct word."""

import sys
import warnings
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable
from functools import cache
from itertools import count

from rulebinder.search.words import chunks, words
from rulebinder.text import inflect, wordlists

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # Whoosh's source draws warnings from newer Pythons
    from whoosh import lang
    from whoosh.lang import porter

SHORTEST_STEM = 3
MOST_ENDINGS = 120


class Stems:
    """The stem of every word met so far. A word keeps the stem that its first book gave it."""

    def __init__(self) -> None:
        self.language = "en"
        self.of_word: dict[str, str] = {}
        self.numbers: defaultdict[str, int] = defaultdict(count().__next__)
        """Each stem's number, in the order of first use."""
        self._of_chunk = _ChunkStems(self)

    def of(self, found: Iterable[str]) -> list[str]:
        return [self.of_word.get(word) or self._learn(word) for word in found]

    def packed(self, text: str) -> bytes:
        """The numbers of the text's stems, in order, as unsigned 32-bit integers."""
        return b"".join(map(self._of_chunk.__getitem__, chunks(text)))

    def add_variants(self, indexed: Container[str]) -> None:
        """Learn the irregular forms and other spellings of indexed stems, which no ending gives."""
        variants = [*_irregular(), *_irregular().values()]
        variants += [word.replace("iz", "is") for word in self.of_word if "iz" in word]
        for american, british in wordlists.rows("spellings"):
            if stem(american, "en") in indexed:
                variants += sorted(inflect.inflections(british))
        for word in variants:
            if (found := stem(word, "en")) in indexed:
                self.of_word.setdefault(word, found)

    def _learn(self, word: str) -> str:
        self.of_word[word] = found = sys.intern(stem(word, self.language))
        return found


class _ChunkStems(dict[bytes, bytes]):
    """Each chunk's packed stem numbers, so that a chunk met before costs one look-up."""

    def __init__(self, stems: Stems) -> None:
        self._stems = stems

    def __missing__(self, chunk: bytes) -> bytes:
        numbers = [self._stems.numbers[found] for found in self._stems.of(words(chunk.decode()))]
        self[chunk] = packed = array("I", numbers).tobytes()
        return packed


def stem(word: str, language: str) -> str:
    if len(word) < SHORTEST_STEM or not word.isalpha():
        return word
    return _stemmer("ru" if "а" <= word[0] <= "я" else language)(word) or word


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    code = language.lower().replace("_", "-").partition("-")[0]
    if code in ("en", "zh", "ja", "ko"):
        return _english
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        found: Callable[[str], str] = (
            lang.stemmer_for_language(code) if lang.has_stemmer(code) else str
        )
    return found


def _english(word: str) -> str:
    base = inflect.american(_irregular().get(word, word))
    found: str = porter.stem(base)
    return found if len(found) >= SHORTEST_STEM else base[:SHORTEST_STEM]  # "use" is not "us"


@cache
def _irregular() -> dict[str, str]:
    rows = [*wordlists.rows("plurals"), *wordlists.rows("verbs")]
    return {form: base for base, *forms in rows for form in forms}


def endings(stem_of_word: dict[str, str]) -> list[tuple[str, str]]:
    """Return what the stemmers most often did to the end of a word, as (before, after).

    A ranker tries these on a word that no book holds, and so needs no stemmer of its own.
    """
    seen: Counter[tuple[str, str]] = Counter()
    for word, found in stem_of_word.items():
        kept = len(found) - (not word.startswith(found))  # a stemmer rewrites at most one letter
        if SHORTEST_STEM <= kept < len(word) and word.startswith(found[:kept]):
            seen[word[kept:], found[kept:]] += 1
    return [ending for ending, _ in seen.most_common(MOST_ENDINGS)]
