"""Some entries have no heading, only a name that opens their first paragraph."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

from rulebinder.model.document import Block, Heading, Paragraph
from rulebinder.split.kinds.judge import Judge
from rulebinder.split.kinds.proof import proven_kind, stats_at
from rulebinder.split.names import Name, Style
from rulebinder.split.outline import Outline
from rulebinder.split.proposals import INSIDE, Proposal, Strength
from rulebinder.split.series.passages import paragraph_series
from rulebinder.split.series.weighing import (
    FEWEST_MEMBERS,
    Series,
    has_pattern,
    is_collection,
    kind_of,
    signals_of,
)
from rulebinder.support.text.names import fold

FEWEST_LISTED = 5

Names = Mapping[int, Name]
"""Each name is filed by the index of its block in a segment."""


def above_stats(outline: Outline) -> Iterator[Proposal]:
    """Names that each have stats of their own are entries, whatever heads them."""
    names: Names = {}
    named = outline.named_blocks()
    for segment in outline.segments:
        if not (found := named.get(segment)):
            names = {}
            continue
        # In a bestiary the names go on below the one that an editor has changed, even the first.
        chapter = segment.parent if segment.parent and not segment.parent.children[1:] else segment
        goes_on = names or outline.knowledge.listed_kind(chapter.title)
        spans = pairwise([*found, len(segment.blocks)])
        sorts = {at: _sort_of(segment.blocks[at:end], found[at], outline) for at, end in spans}
        names = {
            at: x for at, x in found.items() if sorts[at] and (goes_on or not segment.is_tagged)
        }
        if not names:
            continue
        own = _sort_of_stats(segment.blocks[: min(names)], segment.title, outline)
        if own and not goes_on:  # Below an entry's own stats, bold names are its variants.
            names = {at: x for at, x in names.items() if x.style in (Style.LINE, Style.TITLED)}
        uses = Counter([own, *(sorts[at] for at in names)])
        names = {at: name for at, name in names.items() if uses[sorts[at]] > 1}
        level = segment.level if own and segment.title else INSIDE
        yield from (_cut(segment.positions[at], level, outline) for at in names)


def _sort_of(blocks: list[Block], name: Name, outline: Outline) -> str:
    first, *rest = blocks
    if not name.is_alone and fold(name.words) in outline.knowledge.labels:
        return ""  # It is the first of the stats.
    if not name.is_alone or not isinstance(first, Paragraph):
        # A plain name may be the start of any sentence, unless stats share its paragraph.
        return proven_kind(blocks if name.style is Style.BOLD else [first], "", outline)
    below = [first._replace(lines=first.lines[1:])] if first.lines[1:] else []
    return _sort_of_stats([*below, *rest], "", outline)


def _sort_of_stats(blocks: list[Block], title: str, outline: Outline) -> str:
    """Return the kind that the blocks prove, or else the label that their stats open with."""
    return (proven_kind(blocks, title, outline) or stats_at(blocks, 0, outline)) if blocks else ""


def in_series(outline: Outline) -> Iterator[Proposal]:
    """Named paragraphs are cut apart where they are what their entry is for."""
    judge = Judge(outline)
    for host, names in outline.named_blocks().items():
        for series in () if host.is_tagged else paragraph_series(host, names, outline):
            if _is_list(series, outline) and (
                kind := series.members[0].kind or kind_of(series, judge, outline)
            ):
                yield from _cuts_of(series, kind, outline)
                break


def _is_list(series: Series, outline: Outline) -> bool:
    """A few names in a longer text are only copied, so that the text stays whole."""
    host, members, knowledge = series.host, series.members, outline.knowledge
    if len(members) < FEWEST_MEMBERS or _has_inner_names(series, outline):
        return False
    if members[0].kind:
        return not knowledge.is_stat_block(host.kind)  # A stat block goes on after its spells.
    # Above sub-headings, the names would only introduce them.
    is_listing = knowledge.listed_kind(host.title) and not host.children
    if outline.is_thing(host) and (host.is_proven or not is_listing):
        return False
    if (is_listing and len(members) >= FEWEST_LISTED) or is_collection(series, knowledge):
        return True
    return has_pattern(signals_of(series, outline))


def _has_inner_names(series: Series, outline: Outline) -> bool:
    """If later lines have names too, a cut between paragraphs would miss them. A field recurs."""
    openings = (x.blocks[0] for x in series.members if x.blocks)
    uses = Counter(pair.key for block in openings for pair in outline.labels.of(block))
    return sum(count == 1 for count in uses.values()) * 2 >= len(series.members)


def _cuts_of(series: Series, kind: str, outline: Outline) -> Iterator[Proposal]:
    host, members = series.host, series.members
    for member in members:
        yield _cut(member.at, INSIDE, outline)
        yield Proposal(member.at, Strength.WEAK, "wording and place", kind=kind)
    # A heading that was taken for a part turns out to head entries of its own.
    for at, block in zip(host.positions, host.blocks, strict=False):
        if isinstance(block, Heading) and at < members[-1].at:
            yield Proposal(at, Strength.STRONG, "heads others", block.level)


def _cut(at: int, level: int, outline: Outline) -> Proposal:
    words, style, is_alone = outline.names[at]
    kind, facts = outline.knowledge.titled(words) if style is Style.TITLED else ("", {})
    cut = Proposal(at, Strength.LIKELY, "named paragraph", level, kind=kind, facts=facts)
    return cut._replace(title=facts.pop("title", words), is_title_line=is_alone)
