"""A text that is too long for one entry is cut where its topic changes."""

from collections.abc import Iterator
from itertools import islice

from rulebinder.split.outline import Outline
from rulebinder.split.proposals import Proposal, Strength
from rulebinder.split.segment import Segment, length
from rulebinder.split.topic import cuts_within
from rulebinder.support.config.knowledge import PREFACE_KIND

FEWEST_KEPT = 9
PAGE_SIZE = 2500
"""A page has at most this many characters, where only changes of topic divide a text."""
MARGIN = 0.15
"""An entry this little over the limit is merely too long."""


def overlong_entries(outline: Outline) -> Iterator[Proposal]:
    """Where a book keeps its entries under a limit, one far past it has swallowed another.

    Text with no title is cut into pages. So is what follows a heading in the midst of it.
    """
    is_plain = outline.document.plain  # Markup would have kept its headings.
    sizes = {
        x: length(x.blocks) for x in outline.segments if x.blocks and (is_plain or not x.title)
    }
    is_kept = _keeps_limit([size for x, size in sizes.items() if x.heading], outline.limit)
    is_running = False
    for segment, size in sizes.items():
        may_run_on = is_running and size > 2 * PAGE_SIZE
        is_running = may_run_on if segment.title else size > PAGE_SIZE
        if is_running and segment.kind_strength != Strength.MARKED:
            cuts = cuts_within(segment.blocks, PAGE_SIZE)
        elif is_kept and size > outline.limit * (1 + MARGIN) and not segment.is_tagged:
            cuts = _swallowed(segment, outline)
        else:
            continue
        for at in cuts:
            yield Proposal(segment.positions[at], Strength.GUESS, "change of topic", segment.level)


def _swallowed(segment: Segment, outline: Outline) -> list[int]:
    """A preface is never briefed and may run long, so only its end can be a lost entry."""
    blocks, limit = segment.blocks, outline.limit
    if segment.kind == PREFACE_KIND:
        return []
    if segment.level:
        return cuts_within(blocks, limit)
    ends = (at for at in range(1, len(blocks)) if length(blocks[at:]) <= limit)
    return [at for at in islice(ends, 1) if length(blocks[at:]) > limit * (1 - MARGIN)]


def _keeps_limit(sizes: list[int], limit: int) -> bool:
    """A limit is kept where many entries come just short of it and hardly any just past it."""
    just_short = sum(limit * (1 - MARGIN) < size <= limit for size in sizes)
    just_past = sum(limit < size <= limit * (1 + MARGIN) for size in sizes)
    is_cliff = just_short >= max(4, len(sizes) / 6, 5 * just_past)
    return is_cliff and sum(size <= limit for size in sizes) >= max(FEWEST_KEPT, 0.75 * len(sizes))
