"""A document may show wrongly, or not at all, which headings hold which."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rulebinder.model.document import UNRANKED, Paragraph, text_of
from rulebinder.split.headings.bare import CHAPTER, PART, looks_like_heading
from rulebinder.split.outline import Outline
from rulebinder.split.proposals import INSIDE, Proposal, Strength
from rulebinder.split.segment import Segment, length
from rulebinder.split.topic import topic_words
from rulebinder.support.text.names import fold

LONGEST_BLURB, FEWEST_ECHOES = 250, 3
_SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,3}){1,5})\.?\s+[^\W\d]")


def listed_chapters(outline: Outline) -> Iterator[Proposal]:
    """A heading that the contents name holds those of its own rank that they leave out."""
    chapter = None
    for segment in outline.segments:
        if segment.is_in_contents or (chapter and segment.level < chapter.level):
            chapter = segment if segment.is_in_contents else None
        elif chapter and segment.level == chapter.level == UNRANKED:
            yield Proposal(chapter.at, Strength.STRONG, "contents", CHAPTER)
            chapter = None
        elif chapter and not outline.document.plain:
            yield Proposal(segment.at, Strength.STRONG, "contents", segment.level + 1)


def numbered_lines(outline: Outline) -> Iterator[Proposal]:
    """Among numbered headings, a short line with the next number is a heading too."""
    levels: dict[int, int] = {}
    for segment in outline.segments:
        if not (last := _number(segment.title)) or segment.is_tagged:
            continue
        levels[len(last)] = segment.level
        for at, block in zip(segment.positions, segment.blocks[:-1], strict=False):
            number = _number(block.text) if isinstance(block, Paragraph) else ()
            if last < number < (last[0] + 2,) and looks_like_heading(block, outline.knowledge):
                last, level = number, levels.get(len(number), INSIDE)
                cut = Proposal(at, Strength.LIKELY, "numbered", level)
                yield cut._replace(title=block.text, is_title_line=True)


def _number(text: str) -> tuple[int, ...]:
    """Zeros at the end only fill a number out: section 3.1.0 is section 3.1."""
    found = _SECTION_NUMBER.match(text)
    return tuple(map(int, re.sub(r"(\.0)+$", "", found[1]).split("."))) if found else ()


def misranked_headings(outline: Outline) -> Iterator[Proposal]:
    """A heading takes the rank of both its neighbours, if it has only strayed from their run.

    It has if it fits their alphabet, or if it is a stat block amid things of another kind.
    """
    knowledge, segments = outline.knowledge, [x for x in outline.segments if x.heading]
    names, levels = [fold(x.title) for x in segments], [x.level for x in segments]
    ranks_above: set[int] = set()
    for at, segment in enumerate(segments[1:-1], 1):
        level = levels[at - 1]
        ranks_above = {x for x in ranks_above if x < level} | {level}
        if not segment.blocks or not segment.level != level == levels[at + 1]:
            continue
        if segment.level > level:  # Any sub-heading looks like this, so it takes a longer run.
            run = names[at - 2 : at + 3]
            is_level = levels[at - 2 : at + 3].count(level) == 4
            may_be_part = segments[at - 1].kind not in ("", segment.kind)
            has_strayed = is_level and run == sorted(set(run)) and not may_be_part
        else:
            run = [x[:3] for x in names[at - 1 : at + 2]]
            is_guest = knowledge.interrupts(
                segment.kind, segments[at - 1].kind, segments[at + 1].kind
            )
            has_strayed = is_guest or (run == sorted(run) and segment.level not in ranks_above)
        if has_strayed:
            levels[at] = level
            yield Proposal(segment.at, Strength.STRONG, "out of rank", level)


def stacked_headings(outline: Outline) -> Iterator[Proposal]:
    """In plain text a heading straight above another is its chapter, and two in a row nest.

    A short blurb may stand between them, if the chapters start over or the next entries echo it.
    """
    segments = outline.segments if outline.document.plain else []
    levels = {segment: segment.level for segment in segments}
    for below, segment in pairwise(reversed(segments)):
        if segment.level == UNRANKED and not segment.blocks and not segment.is_tagged:
            levels[segment] = max(min(levels[below], UNRANKED) - 1, PART)
    chapters: set[str] = set()
    for at, (segment, below) in enumerate(pairwise(segments)):
        is_blurb = len(segment.blocks) == 1 and length(segment.blocks) <= LONGEST_BLURB
        if is_blurb and segment.level == UNRANKED and not segment.is_tagged:
            if levels[below] == CHAPTER and below.title in chapters:
                levels[segment] = PART
            elif _is_subject(segment, segments[at + 1 : at + 2 + FEWEST_ECHOES]):
                levels[segment] = CHAPTER
        if levels[segment] == PART:
            chapters.clear()
        elif levels[segment] == CHAPTER:
            chapters.add(segment.title)
        if levels[segment] != segment.level:
            yield Proposal(segment.at, Strength.STRONG, "heads others", levels[segment])


def _is_subject(segment: Segment, entries: list[Segment]) -> bool:
    """A plural such as "Minions" heads the entries after it if nearly all are about minions."""
    subject = topic_words(segment.title)
    is_plural = segment.title.endswith("s") and len(subject) == 1
    echoes = (subject <= topic_words(text_of(x.blocks)) for x in entries)
    return is_plural and sum(echoes) >= FEWEST_ECHOES
