"""Finding a place in a book by its words, and choosing the words that find a place."""

import re
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, islice, product, takewhile
from math import ceil
from pathlib import PurePath
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick

from rulebinder.model import Correction, Draft
from rulebinder.model.document import Block, Code, Heading, first_line, last_line, line_of, lines_in
from rulebinder.support.text.names import UNSPACED, fold

SAME_WORDS, SAME_LETTERS = 0.76, 0.88
"""Reworded text keeps this share of its words in order, or of its letters."""
WORTH_COMPARING = 0.6
CLEAR_LEAD = 0.08
"""The likest place counts as the only one if it is this much liker than the next."""
MOST_CANDIDATES = 1500
SLACK = 2
"""Rewording may move either end of the words by this many."""
ANCHOR_LENGTHS = (10, 16, 24, 40, 64)
FEWEST_WORDS = 5
HINT_MARK = " >> "
"""It ends a hint, which says in which file or after which words a repeated passage is meant."""
_WORD = re.compile(rf"{UNSPACED.pattern}|(?:(?!{UNSPACED.pattern})[^\W_])+")
_ASCII_WORD = re.compile("[a-z0-9]+")
_TYPED_WORD = re.compile(rf"\s*(?:{UNSPACED.pattern}|(?:(?!{UNSPACED.pattern})\S)+)")

Blocks = Sequence[Block | None]
"""A document's blocks, each at its position in the splitter's outline."""


class Place(NamedTuple):
    document: str
    at: int
    """It is the position of a block."""
    line: int
    opens: bool
    """Whether the words are the first of their block."""
    is_exact: bool = True


class Placed(NamedTuple):
    """A correction, and where its words are in one document."""

    correction: Correction
    places: tuple[Place, ...]
    """Several must all be in one entry. There is none if only what it covers is here."""
    covered: tuple[Place, ...] = ()


def words_of(text: str) -> list[str]:
    """Letter case, punctuation, markup and ligatures all change from one printing to the next."""
    folded = fold(text).replace("\N{SOFT HYPHEN}", "")
    return (_ASCII_WORD if folded.isascii() else _WORD).findall(folded)


class BookText:
    """The words of some documents, in reading order."""

    def __init__(self, documents: Mapping[str, Blocks]) -> None:
        self.documents = documents
        self._words: list[str] = []
        self._starts: list[int] = []
        self._lines: list[tuple[Place, str]] = []
        """Each line that has words starts at the word that `_starts` gives."""
        for name, blocks in documents.items():
            for at, block in enumerate(blocks):
                opens = True
                for number, text in _lines_of(block) if block else ():
                    if words := words_of(text):
                        self._starts.append(len(self._words))
                        self._lines.append((Place(name, at, number, opens), text))
                        self._words += words
                        opens = False

    def find(self, anchors: Sequence[str], *, wary: bool = False) -> list[list[Place]]:
        """Return the places of each anchor. If `wary`, no reworded place outweighs another."""
        parts = [anchor.split(HINT_MARK) for anchor in anchors]
        if not (wanted := [words_of(x[-1]) for x in parts]):
            return []
        return [
            self._without_mentions(own, words)
            if (own := self._hinted(starts, hints))
            else self._likest(words, hints, wary)
            for (*hints, _), words, starts in zip(parts, wanted, self._exact(wanted), strict=True)
        ]

    def anchor_at(self, document: str, at: int, line: int, skip: int = 0) -> str:
        """Return the words from there on that fit no other place, even reworded if that can be."""
        if not (own := self._lines_from(document, at, line)):
            return ""
        typed = self._typed_from(own[0])[skip:]
        in_block = sum(len(_TYPED_WORD.findall(self._lines[x][1])) for x in own) - skip
        lengths = {*ANCHOR_LENGTHS, max(FEWEST_WORDS, min(in_block, ANCHOR_LENGTHS[-1]))}
        only = ""
        for length in sorted(lengths):
            anchor = _spelled(typed[:length])
            words = words_of(anchor)
            if len(starts := list(islice(self._starts_of(words), 2))) == 1:
                if not self._has_rival(words, starts[0]):
                    return anchor
                only = only or anchor
        return only

    def hinted_anchor_at(self, document: str, at: int, line: int, skip: int = 0) -> str:
        """Return the words from there on, after hints that tell them from their repeats."""
        if not (own := self._lines_from(document, at, line)):
            return ""
        typed = self._typed_from(own[0])
        anchor = _spelled(typed[skip : skip + ANCHOR_LENGTHS[0]])
        start = self._starts[own[0]] + len(words_of("".join(typed[:skip])))
        earlier = range(max(start - ANCHOR_LENGTHS[-1], 0), start)
        above = [self._words[x] for x in earlier if self._document_at(x) == document]
        files = [PurePath(document).name, document]
        leads = [" ".join(above[-length:]) for length in ANCHOR_LENGTHS if above]
        starts = list(self._starts_of(words_of(anchor)))
        for hints in (*product(files + leads), *product(files, leads)):
            if self._hinted(starts, hints) == [start]:
                return HINT_MARK.join([*(_spelled([x]) for x in hints), anchor])
        return ""

    def position_of(self, document: str, block: Block) -> int | None:
        """A block of an entry may be a part of the book's, such as one row of a table."""
        found = self._blocks_by_line.get((document, first_line(block)), [])
        blocks = self.documents[document]
        same = (at for at in found if (whole := blocks[at]) and block.text in whole.text)
        return next(same, found[0] if found else None)

    @cached_property
    def _text(self) -> str:
        return f" {' '.join(self._words)} "

    @cached_property
    def _offsets(self) -> list[int]:
        return list(accumulate((len(word) + 1 for word in self._words), initial=0))

    @cached_property
    def _uses(self) -> dict[str, list[int]]:
        uses = defaultdict(list)
        for number, word in enumerate(self._words):
            uses[word].append(number)
        return uses

    @cached_property
    def _signs(self) -> dict[str, str]:
        """With one character for each word, a stretch of words is compared as a short string."""
        return {word: chr(number % sys.maxunicode + 1) for number, word in enumerate(self._uses)}

    @cached_property
    def _text_in_signs(self) -> str:
        return self._in_signs(self._words)

    def _in_signs(self, words: list[str]) -> str:
        return "".join(self._signs.get(word, "\0") for word in words)

    @cached_property
    def _lines_by_block(self) -> dict[tuple[str, int], list[int]]:
        found = defaultdict(list)
        for number, (place, _) in enumerate(self._lines):
            found[place.document, place.at].append(number)
        return found

    @cached_property
    def _blocks_by_line(self) -> dict[tuple[str, int], list[int]]:
        found = defaultdict(list)
        for name, blocks in self.documents.items():
            for at, block in enumerate(blocks):
                for line in range(first_line(block), last_line(block) + 1) if block else ():
                    found[name, line].append(at)
        return found

    @cached_property
    def _paths(self) -> dict[str, list[list[str]]]:
        return {name: list(map(words_of, PurePath(name).parts)) for name in self.documents}

    def _lines_from(self, document: str, at: int, line: int) -> list[int]:
        numbers = self._lines_by_block.get((document, at), [])
        return [number for number in numbers if self._lines[number][0].line >= line]

    def _typed_from(self, number: int) -> list[str]:
        """The words end with their document, since another may come to stand after it."""
        lines = self._lines[number : number + ANCHOR_LENGTHS[-1]]
        own = takewhile(lambda x: x[0].document == lines[0][0].document, lines)
        return _TYPED_WORD.findall(" ".join(text for _, text in own))

    def _document_at(self, word: int) -> str:
        return self._lines[bisect_right(self._starts, word) - 1][0].document

    def _hinted(self, starts: list[int], hints: Sequence[str]) -> list[int]:
        """Keep the starts at which each hint is the end of the file's path or of the text above."""
        for hint in hints:
            words, path = words_of(hint), list(map(words_of, hint.split("/")))
            starts = [
                x
                for x in starts
                if self._words[max(x - len(words), 0) : x] == words
                or self._paths[self._document_at(x)][-len(path) :] == path
            ]
        return starts

    def _exact(self, wanted: Sequence[list[str]]) -> list[list[int]]:
        """One pass over the book finds the first word of every use of every anchor."""
        spaced = [f" {' '.join(words)} " for words in wanted]
        starts: dict[str, list[int]] = {pattern: [] for pattern in spaced}
        patterns = list(starts)
        for which, at, _ in AhoCorasick(patterns).find_matches_as_indexes(self._text, True):
            starts[patterns[which]].append(bisect_right(self._offsets, at) - 1)
        return [starts[x] if words else [] for x, words in zip(spaced, wanted, strict=True)]

    def _starts_of(self, words: list[str]) -> Iterator[int]:
        """One anchor is looked up by its rarest word, which spares a pass over the book."""
        uses = [(self._uses.get(word, []), offset) for offset, word in enumerate(words)]
        numbers, offset = min(uses, key=lambda use: len(use[0]), default=([], 0))
        starts = (number - offset for number in numbers)
        return (x for x in starts if self._words[x : x + len(words)] == words)

    def _without_mentions(self, starts: Sequence[int], words: list[str]) -> list[Place]:
        """Words that are a whole heading mean its entry, and not the others that speak of it."""
        places = [self._place(start, is_exact=True) for start in starts]
        blocks = ((x, self.documents[x.document][x.at]) for x in places if x.opens)
        named = [x for x, y in blocks if isinstance(y, Heading) and words_of(y.text) == words]
        return named or places

    def _likest(self, words: list[str], hints: Sequence[str], wary: bool) -> list[Place]:
        likeness = self._alike(words)
        alike = {x: likeness[x] for x in self._hinted(list(likeness), hints)}
        least = 0 if wary else max(alike.values(), default=0) - CLEAR_LEAD
        return [self._place(x, is_exact=False) for x in sorted(alike) if alike[x] > least]

    def _alike(self, words: list[str]) -> dict[int, float]:
        """Return where each stretch of like words starts, and how like it is."""
        best: dict[int, float] = {}
        overlapped: set[int] = set()
        stretches = self._stretches_like(words, list(self._candidates(words)))
        for likeness, start in sorted(stretches, reverse=True):
            if start not in overlapped:
                best[start] = likeness
                overlapped.update(range(start - len(words) + 1, start + len(words)))
        return best

    def _has_rival(self, words: list[str], own: int) -> bool:
        size = len(words)
        others = [x for x in self._candidates(words) if abs(x - own) + SLACK >= size]
        return any(abs(start - own) >= size for _, start in self._stretches_like(words, others))

    def _stretches_like(self, words: list[str], guesses: list[int]) -> Iterator[tuple[float, int]]:
        from rapidfuzz.distance import Indel  # most runs find every word as it is

        size, letters, slack = len(words), "".join(words), range(-SLACK, SLACK + 1)
        for guess in self._worth_comparing(words, guesses):
            for early, late in product(slack, slack):
                start = max(guess + early, 0)
                stretch = self._words[start : max(guess + size + late, start)]
                by_word = Indel.normalized_similarity(words, stretch)
                by_letter = Indel.normalized_similarity(letters, "".join(stretch))
                is_whole = len(stretch) >= min(size, FEWEST_WORDS - 1)
                if (by_word >= SAME_WORDS and is_whole) or by_letter >= SAME_LETTERS:
                    yield (by_word + by_letter) / 2, start

    def _worth_comparing(self, words: list[str], guesses: list[int]) -> list[int]:
        """Return the guesses near which enough of the words stand in order."""
        from rapidfuzz import process
        from rapidfuzz.distance import LCSseq

        signs, reach = self._text_in_signs, len(words) + SLACK
        near = [signs[x - SLACK if x > SLACK else 0 : x + reach] for x in guesses]
        least = ceil(WORTH_COMPARING * len(words))
        found = process.extract(
            self._in_signs(words), near, scorer=LCSseq.similarity, score_cutoff=least, limit=None
        )
        return [guesses[which] for _, _, which in found]

    def _candidates(self, words: list[str]) -> set[int]:
        """Only the rarest words are looked up, so that an anchor's cost has a bound."""
        uses = [(self._uses[x], offset) for offset, x in enumerate(words) if x in self._uses]
        starts: set[int] = set()
        for numbers, offset in sorted(uses, key=lambda use: len(use[0]))[: len(words) // 2 + 1]:
            if len(starts) + len(numbers) <= MOST_CANDIDATES:
                starts.update([number - offset for number in numbers])
        return starts

    def _place(self, word: int, *, is_exact: bool) -> Place:
        number = bisect_right(self._starts, word) - 1
        place = self._lines[number][0]
        is_first = word - self._starts[number] <= (0 if is_exact else SLACK)
        return place._replace(opens=place.opens and is_first, is_exact=is_exact)


def anchor_for(
    text: BookText, entry: Draft, block: Block | None = None, *, hinted: bool = False
) -> str:
    """Return `at` words that find only `entry`, or only this one of its blocks, for a `start`.

    Only `hinted` words can find a passage that the book repeats. `text` is `ReadBook.text`.
    """
    words_at = text.hinted_anchor_at if hinted else text.anchor_at
    path = entry.source.path
    first = block or next(iter(entry.blocks), None)
    at = text.position_of(path, first) if first else None
    is_copy = not block and entry.is_copy
    # The very first words of a list mean the whole list, and not its first item.
    anchor = words_at(path, at, first_line(first), is_copy) if first and at is not None else ""
    if anchor or block or is_copy:
        return anchor
    line = entry.source.first_line
    at = text.position_of(path, Heading(line_of(entry.title, line), 0))
    return "" if at is None else words_at(path, at, line)


def covers_for(text: BookText, entry: Draft) -> tuple[str, ...]:
    """Return the `covers` of a correction that hides `entry`, so that no revision frees a part."""
    return tuple(filter(None, (anchor_for(text, entry, block) for block in entry.blocks[1:])))


def _spelled(typed: Sequence[str]) -> str:
    """The book's own arrows are left out, or they would be read as the end of a hint."""
    return " ".join(x for x in "".join(typed).split() if x != HINT_MARK.strip())


def _lines_of(block: Block) -> Iterator[tuple[int, str]]:
    if isinstance(block, Code):
        return iter([(block.number, block.text)])
    return ((line.number, line.text) for line in lines_in([block]))
