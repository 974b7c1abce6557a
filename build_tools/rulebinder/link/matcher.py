"""The matcher finds every known name in a text, in one pass."""

import re
import unicodedata
from collections.abc import Iterable
from operator import itemgetter

from ahocorasick_rs import AhoCorasick

from rulebinder.support.text.names import UNSPACED

Hit = tuple[int, int, str]
"""A hit is the start, end and key of a whole-word match."""


class _Flattening(dict[int, str]):
    """It maps each letter to one lower-case letter and the rest to a space, so offsets hold."""

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        in_word = unicodedata.category(letter)[0] in "LMN" and letter != "ʼ"
        self[code] = letter.lower()[0] if in_word or letter in "+#" else " "
        return self[code]


_FLATTENING = _Flattening()
_ASCII_FLATTENING = "".join(_FLATTENING[code] for code in range(128)).encode().ljust(256)
_FOREIGN = re.compile("[^\0-\xa0×\u2000-\u206f−]")
"""This finds what is neither ASCII nor the punctuation of typeset English."""
_START, _END = itemgetter(1), itemgetter(2)


def flatten(text: str) -> str:
    if text.isascii() or not _FOREIGN.search(text):  # This is the same, several times as fast.
        return text.encode("ascii", "replace").translate(_ASCII_FLATTENING).decode()
    return text.translate(_FLATTENING)


def key_of(name: str) -> str:
    """Spell a name as the matcher sees it."""
    return flatten(" ".join(unicodedata.normalize("NFC", name).split())).strip()


class Matcher:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = list(keys)
        self._unspaced = {key for key in self._keys if not key.isascii() and UNSPACED.search(key)}
        self._automaton = AhoCorasick(
            [key if key in self._unspaced else f" {key} " for key in self._keys],
            store_patterns=False,
        )

    def __reduce__(self) -> tuple[type["Matcher"], tuple[list[str]]]:
        return Matcher, (self._keys,)  # An automaton does not pickle.

    def find(self, text: str) -> list[Hit]:
        """Return the hits from left to right. Of those that start together, the longest leads."""
        padded = f" {flatten(text)} "
        hits = self._automaton.find_matches_as_indexes(padded, overlapping=True)
        if not padded.isascii() and UNSPACED.search(text):
            spaced = UNSPACED.sub(" ", padded)  # A Latin name may touch Chinese on both sides.
            hits = list({*hits, *self._automaton.find_matches_as_indexes(spaced, overlapping=True)})
        if not hits:
            return []
        keys, unspaced = self._keys, self._unspaced
        if unspaced:  # These have no space around them in the automaton.
            hits = [
                (n, start - 1, end + 1) if keys[n] in unspaced else (n, start, end)
                for n, start, end in hits
            ]
        hits.sort(key=_END, reverse=True)
        hits.sort(key=_START)
        return [(start, end - 2, keys[n]) for n, start, end in hits]
