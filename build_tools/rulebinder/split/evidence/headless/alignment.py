"""The names of an index are matched, in order, to the paragraphs that follow some headings."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulebinder.model.document import Paragraph
from rulebinder.split.segment import Segment
from rulebinder.split.topic import topic_words

ODD_SIZE = 0.3
"""Each paragraph by which an entry differs from the usual length of its kind costs this much."""
NO_EVIDENCE = 0.25
CONVINCING = 0.6
MAX_CELLS = 250_000
"""Aligning more names times paragraphs than this would make the build slow."""
_SOUNDS_ALIKE = str.maketrans("gv", "cf")


class Listed(NamedTuple):
    name: str
    gloss: str
    headings: Sequence[str]
    """The name is listed under this label and this heading."""


class Host(NamedTuple):
    """The last paragraphs of this segment may be entries that lost their headings."""

    segment: Segment
    fewest: int
    """The host keeps at least this many blocks."""
    usual: int | None
    """The host should keep this many, if that is known."""


class Placed(NamedTuple):
    host: Segment
    block: int
    listed: Listed
    is_confirmed: bool
    """If so, the words of the text bear the name out."""


def place(names: Sequence[Listed], hosts: Sequence[Host], usual: int) -> Iterator[Placed]:
    """Hand the hosts' last blocks to `names` in the best way. An entry has `usual` blocks."""
    cells = [(host, index) for host in hosts for index in range(len(host.segment.blocks))]
    if len(names) * len(cells) > MAX_CELLS:
        return
    words = [topic_words(host.segment.blocks[index].text) for host, index in cells]
    fit = [_affinities(listed, words) for listed in names]
    # best[name][cell] holds the score of the best way on from there, and its next name and cell.
    best = [[(0.0, len(names), len(cells))] * (len(cells) + 1) for _ in range(len(names) + 1)]
    for cell, (host, index) in reversed(list(enumerate(cells))):
        left = len(host.segment.blocks) - index
        for name in reversed(range(len(names) + 1)):
            options = [(-math.inf, name, cell)]
            if not index:
                for size in range(min(host.fewest, left), left + 1):
                    cost = 0 if host.usual is None else ODD_SIZE * abs(size - host.usual)
                    options.append((best[name][cell + size][0] - cost, name, cell + size))
            elif name < len(names) and isinstance(host.segment.blocks[index], Paragraph):
                options.append((best[name + 1][cell][0], name + 1, cell))
                for size in range(1, min(2 * usual + 2, left) + 1):
                    score = sum(fit[name][cell : cell + size]) or -NO_EVIDENCE
                    score += best[name + 1][cell + size][0] - ODD_SIZE * abs(size - usual)
                    options.append((score, name + 1, cell + size))
            best[name][cell] = max(options)
    name = cell = 0
    while cell < len(cells):
        (host, index), (_, next_name, next_cell) = cells[cell], best[name][cell]
        if next_name > name and next_cell > cell:
            is_confirmed = sum(fit[name][cell:next_cell]) >= CONVINCING
            yield Placed(host.segment, index, names[name], is_confirmed)
        name, cell = next_name, next_cell


def _affinities(listed: Listed, paragraphs: Sequence[frozenset[str]]) -> list[float]:
    """A paragraph fits a name by the gloss's words, and by the name's root: Elf in "elven"."""
    gloss = topic_words(listed.gloss)
    roots = [word.translate(_SOUNDS_ALIKE)[:5] for word in topic_words(listed.name)]
    scores = []
    for words in paragraphs:
        sounds = f" {' '.join(words)}".translate(_SOUNDS_ALIKE)
        is_named = bool(roots) and all(f" {root}" in sounds for root in roots)
        scores.append(is_named + (3 * len(gloss & words) / len(gloss) if gloss else 0))
    return scores
