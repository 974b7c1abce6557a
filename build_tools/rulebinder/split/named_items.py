"""Evidence: a long list in which every item names something and then explains it."""

import re

from rulebinder.config.knowledge import Knowledge
from rulebinder.document import Block, Line
from rulebinder.split.piece import Piece
from rulebinder.text.names import fold

FEWEST, LEAST_NAMED = 7, 0.8
_ITEM = re.compile(
    r"[-*+] [*_]{0,3}([^\W\d_][^*_:：.()|\[\]]{1,30}?)[*_]{0,3}[:：][*_]{0,3} ?(.{20,}[.。])\s*"
)


def copy_items(piece: Piece, knowledge: Knowledge) -> list[Piece]:
    lists = [x for x in piece.blocks if x.shape == "list" and len(x.lines) >= FEWEST]
    entries = []
    for block in lists if piece.kind in ("", "rule") else ():
        items = _items(block)
        named = [(x, found) for x in items if (found := _ITEM.fullmatch(x[0].text))]
        names = {fold(found[1]) for _, found in named if _is_name(found[1], knowledge)}
        is_glossary = len(names) == len(named) >= max(FEWEST, LEAST_NAMED * len(items))
        if is_glossary and names.isdisjoint(knowledge.words["steps"]):
            entries += [piece.copy(found[1], _blocks(x, found[2]), piece) for x, found in named]
    return entries


def _items(block: Block) -> list[list[Line]]:
    """Each with the lines indented under it. None if a secret runs from one line to another."""
    items: list[list[Line]] = []
    for line in block.lines:
        if line.text.count("||") % 2 or "[!" in line.text:
            return []
        if items and line.text.startswith(" "):
            items[-1].append(line)
        else:
            items.append([line])
    return items


def _blocks(item: list[Line], explanation: str) -> list[Block]:
    first, *below = item
    lines = [first._replace(text=explanation), *(x._replace(text=x.text.strip()) for x in below)]
    return [Block("paragraph", lines)]


def _is_name(words: str, knowledge: Knowledge) -> bool:
    is_in_title_case = all(len(word) <= 3 or not word[0].islower() for word in words.split())
    return is_in_title_case and not words[-1].isdigit() and fold(words) not in knowledge.labels
