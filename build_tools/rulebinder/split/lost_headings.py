"""Evidence: sub-headings that start over under one heading. A title between them lost its style."""

from collections import Counter
from collections.abc import Sequence

from rulebinder.config.knowledge import Knowledge
from rulebinder.document import Block
from rulebinder.split.bare_headings import looks_like_heading
from rulebinder.split.tags import key_of

FEWEST_REPEATS = 5


def restore_lost_headings(blocks: Sequence[Block], knowledge: Knowledge) -> Sequence[Block]:
    """Where an editor has tagged headings, none is lost."""
    headings = [(at, block) for at, block in enumerate(blocks) if block.level]
    uses = Counter(block.markdown for _, block in headings)
    ranks = Counter(x.level for _, x in headings if uses[x.markdown] >= FEWEST_REPEATS)
    if not ranks:
        return blocks
    restored, part_level = list(blocks), max(ranks, key=ranks.__getitem__)
    seen: set[str] = set()
    level = above = 0
    is_tagged = False
    for at, heading in headings:
        if heading.level < part_level:
            seen, level, is_tagged = set(), heading.level, False
        is_tagged = is_tagged or any(key_of(x.lines[0].text) for x in blocks[at + 1 : at + 2])
        is_repeat = heading.markdown in seen and uses[heading.markdown] >= FEWEST_REPEATS
        if level and is_repeat and not is_tagged:
            between = range(above + 2, at - 1)
            if title := next((n for n in between if looks_like_heading(blocks[n], knowledge)), 0):
                restored[title] = blocks[title]._replace(shape="heading", level=level)
                seen = set()
        seen.add(heading.markdown)
        above = at
    return restored
