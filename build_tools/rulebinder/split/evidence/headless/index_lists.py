"""An index names entries in order, and so finds those that have lost their headings."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from rulebinder.model.document import List, Paragraph
from rulebinder.split.drafts.fields import only_value, read_header
from rulebinder.split.evidence.headless.alignment import Host, Listed, Placed, place
from rulebinder.split.outline import Outline
from rulebinder.split.proposals import Proposal, Strength
from rulebinder.split.segment import Segment
from rulebinder.support.config.knowledge import Clues
from rulebinder.support.text.names import fold

FEWEST_NAMES = 3
LEAST_CONFIRMED = 0.6
NEARBY = 4
"""An index may reach this many segments past its last entry with a heading."""
_NAME = r"[A-Z][\w'’/-]*(?: (?:(?:of|the|and|with|from|to|on) ){0,2}[A-Z][\w'’/-]*){0,4}"
_ITEM = re.compile(rf"({_NAME})(?: \(([^()]*)\)|(?:: | [–—-] )([^\n]*)(?=\n|$))?")
_SEPARATOR = re.compile(r"[,;] (?:and |or )?| and |\n")
_LIST_START = re.compile(r"^|(?<=: )")


class _Index(NamedTuple):
    names: list[Listed]
    position: int
    """The index ends in the segment of this number, and there in the block of the next."""
    block: int


def listed_entries(outline: Outline) -> Iterator[Proposal]:
    """Names are handed to paragraphs in order, if the wording bears most of them out."""
    segments = outline.segments
    positions = {fold(x.title): n for n, x in enumerate(segments) if x.heading and x.is_proven}
    if not positions or not outline.document.plain:
        return
    titles = {fold(segment.title) for segment in segments}
    for index in _indexes(outline):
        missing = sum(fold(listed.name) not in titles for listed in index.names)
        if len(anchors := _anchors(segments, index, positions)) < 2:
            continue
        kind, found = segments[anchors[0][1]].kind, list(_placed(outline, index, anchors))
        confirmed = [placed for placed in found if placed.is_confirmed]
        is_tagged = all(placed.host.is_tagged for placed in confirmed)
        if len(confirmed) >= LEAST_CONFIRMED * missing and not is_tagged:
            titles.update(fold(placed.listed.name) for placed in found)
            yield from (_proposal(placed, outline.knowledge.clues[kind]) for placed in found)


def _indexes(outline: Outline) -> list[_Index]:
    """Lists in neighbouring segments continue one another, as for spells of each level."""
    indexes: list[_Index] = []
    for position, segment in enumerate(outline.segments):
        for number, block in enumerate(() if segment.secret else segment.blocks):
            text = block.text if isinstance(block, Paragraph | List) else ""
            if names := names_in(text, (text[:30].rpartition(": ")[0], segment.title)):
                goes_on = indexes and position - indexes[-1].position <= 1
                indexes.append(
                    _Index(indexes.pop().names + names if goes_on else names, position, number)
                )
    return indexes


def names_in(text: str, headings: tuple[str, str]) -> list[Listed]:
    for start in _LIST_START.finditer(text[:200]):
        names, position = [], start.end()
        while item := _ITEM.match(text, position):
            names.append(Listed(item[1], item[2] or item[3] or "", headings))
            separator = _SEPARATOR.match(text, item.end())
            position = separator.end() if separator else len(text)
        if len(names) >= FEWEST_NAMES:
            return names
    return []


def _anchors(
    segments: Sequence[Segment], index: _Index, positions: Mapping[str, int]
) -> list[tuple[int, int]]:
    """Pair the names that still have a heading, in order, with their segments.

    A list that passes over many entries of its kind is only a selection, and gets no pairs.
    """
    anchors: list[tuple[int, int]] = []
    for number, listed in enumerate(index.names):
        at = positions.get(fold(listed.name), 0)
        if at > (anchors[-1][1] if anchors else index.position):
            anchors.append((number, at))
    between = segments[anchors[0][1] : anchors[-1][1] + 1] if anchors else ()
    of_kind = sum(x.kind == between[0].kind for x in between)
    return anchors if of_kind <= len(anchors) * 3 // 2 else []


def _placed(
    outline: Outline, index: _Index, anchors: Sequence[tuple[int, int]]
) -> Iterator[Placed]:
    segments = outline.segments
    clues = outline.knowledge.clues[segments[anchors[0][1]].kind]

    def stat_lines(at: int) -> int:
        return len(read_header(segments[at], clues, outline.labels).lines)

    def host(at: int) -> Host:
        if segments[at].kind == clues.kind.name:
            return Host(segments[at], stat_lines(at) + 1, stat_lines(at) + usual)
        return Host(segments[at], index.block + 1 if at == index.position else 1, None)

    end = (len(index.names), min(anchors[-1][1] + NEARBY, len(segments)))
    gaps = list(pairwise([(-1, index.position), *anchors, end]))
    sizes = {at: max(len(segments[at].blocks) - stat_lines(at), 1) for _, at in anchors}
    whole = [sizes[at] for (n, at), (next_n, _) in gaps[1:] if next_n == n + 1]
    usual = median_low(whole) if whole else min(sizes.values())
    for (number, position), (next_number, next_position) in gaps:
        if missing := index.names[number + 1 : next_number]:
            yield from place(missing, [host(at) for at in range(position, next_position)], usual)


def _proposal(placed: Placed, clues: Clues) -> Proposal:
    host, index, listed, _ = placed
    values = ((x.name, only_value(x.in_headings, listed.headings)) for x in clues.fields.values())
    facts = {name.replace("_", " "): value for name, value in values if value}
    found = Proposal(host.positions[index], Strength.WEAK, "index", host.level)
    return found._replace(title=listed.name, kind=clues.kind.name, facts=facts)
