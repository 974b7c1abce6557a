"""Evidence: in text without markup, a short line with no closing punctuation is a heading."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from rulebinder.config.knowledge import Knowledge
from rulebinder.document import Block
from rulebinder.split import tags
from rulebinder.split.fields import is_stat_line
from rulebinder.split.labels import opening_label
from rulebinder.text.names import fold

LONGEST = 60
LONGEST_STACK = 4
"""More short lines in a row than a part, chapter, section and entry are a list."""
UNRANKED = 5
"""The level of a recognised heading, until the outline ranks it."""
_NOT_A_TITLE = re.compile(r"""[.:;,!?…。：！？]["”’')]*$|^[(\[\"“]|[·|=≥≤]|:.*:|\s{3}""")


def mark_headings(blocks: Sequence[Block], knowledge: Knowledge) -> list[Block]:
    """Return `blocks` with the lines that look like headings made so."""
    short = {
        position: text
        for position, block in enumerate(blocks[:-1])
        if block.shape == "paragraph" and len(block.lines) == 1 and _is_short(text := block.text)
    }
    listed = {
        item for block in blocks if " · " in block.markdown for item in block.text.split(" · ")
    }
    found = {n for n, text in short.items() if text not in listed and _is_title(text, knowledge)}
    prefixes = Counter(opening_label(short[n]) for n in found)
    found -= {n for n in found if _is_stat(n, short, found, prefixes, knowledge)}
    found -= _inside_long_stacks(found)
    found |= _above_tags(blocks)
    return [
        block._replace(shape="heading", level=UNRANKED) if position in found else block
        for position, block in enumerate(blocks)
    ]


def _is_short(text: str) -> bool:
    return 0 < len(text) <= LONGEST and not text[0].islower() and any(map(str.isalpha, text))


def _is_title(text: str, knowledge: Knowledge) -> bool:
    if _NOT_A_TITLE.search(text) or tags.key_of(text) or is_stat_line(text, knowledge):
        return False
    if label := opening_label(text):
        is_field = fold(label) in knowledge.labels and fold(label) not in knowledge.tags
        return not is_field and text[len(label) + 1 :].lstrip()[:1].isalpha() and _is_name(text)
    return not text.endswith(")") or _is_name(text.partition("(")[0])


def _is_name(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 4]
    return sum(word[0].islower() for word in words) * 2 < max(len(words), 1)


def _is_stat(
    position: int, short: dict[int, str], found: set[int], prefixes: Counter[str], game: Knowledge
) -> bool:
    """A labelled line that recurs beside other short lines is a field, not `Spell: Fire Bolt`."""
    label = opening_label(short[position])
    if not label:
        return False
    if any(opening_label(short.get(n, "")) for n in (position - 1, position + 1)):
        return position - 1 in short and (position - 1 in found or fold(label) not in game.tags)
    return position - 1 in found and prefixes[label] > 1 and fold(label) not in game.tags


def _inside_long_stacks(found: set[int]) -> set[int]:
    runs = groupby(enumerate(sorted(found)), lambda pair: pair[1] - pair[0])
    stacks = ([position for _, position in run] for _, run in runs)
    return {position for stack in stacks if len(stack) > LONGEST_STACK for position in stack[1:-1]}


def _above_tags(blocks: Sequence[Block]) -> set[int]:
    """Whatever its punctuation, the line that tags stand under is a heading."""
    is_tag = [bool(tags.key_of(block.lines[0].text)) for block in blocks]
    return {
        position
        for position, block in enumerate(blocks[:-1])
        if is_tag[position + 1]
        and block.shape == "paragraph"
        and len(block.markdown) <= 2 * LONGEST
        and not opening_label(block.text)
        and not is_tag[position]
    }
