"""Reducing words to stems with Whoosh's stemmers, once for each distinct word."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from os.path import commonprefix

from rulebinder.search.words import chunks, words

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
        self._of_chunk = cache(lambda chunk: tuple(self.of(words(chunk))))

    def of(self, found: Iterable[str]) -> list[str]:
        return [self.of_word.get(word) or self._learn(word) for word in found]

    def count(self, text: str) -> Counter[str]:
        return Counter(chain.from_iterable(map(self._of_chunk, chunks(text))))

    def _learn(self, word: str) -> str:
        self.of_word[word] = found = stem(word, self.language)
        return found


def stem(word: str, language: str) -> str:
    if len(word) <= SHORTEST_STEM or not word.isalpha():
        return word
    found = _stemmer("ru" if "а" <= word[0] <= "я" else language)(word)
    return found if len(found) >= SHORTEST_STEM else word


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
    return str(porter.stem(word))


def endings(stem_of_word: dict[str, str]) -> list[tuple[str, str]]:
    """Return what the stemmers most often did to the end of a word, as (before, after).

    A ranker tries these on a word that no book holds, and so needs no stemmer of its own.
    """
    seen: Counter[tuple[str, str]] = Counter()
    for word, found in stem_of_word.items():
        if word != found:
            kept = len(found) if word.startswith(found) else len(commonprefix([word, found]))
            if SHORTEST_STEM <= kept < len(word):
                seen[word[kept:], found[kept:]] += 1
    return [ending for ending, _ in seen.most_common(MOST_ENDINGS)]
