"""Evidence: a long list in which every item names something and then explains it."""

import re

from rulebinder.config.knowledge import Knowledge
from rulebinder.document import Block
from rulebinder.split.piece import Piece
from rulebinder.text.names import fold

FEWEST = 7
_ITEM = re.compile(
    r"[-*+] [*_]{0,3}([^\W\d_][^*_:：.()\[\]]{1,30}?)[*_]{0,3}[:：][*_]{0,3} ?(.{20,}[.。])\s*"
)


def copy_items(piece: Piece, knowledge: Knowledge) -> list[Piece]:
    lists = [x for x in piece.blocks if x.shape == "list" and len(x.lines) >= FEWEST]
    entries = []
    for block in lists if piece.kind in ("", "rule") else ():
        items = [(x, found) for x in block.lines if (found := _ITEM.fullmatch(x.text))]
        names = {fold(found[1]) for _, found in items if _is_name(found[1], knowledge)}
        if len(names) == len(block.lines):
            entries += [
                piece.copy(found[1], [Block("paragraph", [line._replace(text=found[2])])], piece)
                for line, found in items
            ]
    return entries


def _is_name(words: str, knowledge: Knowledge) -> bool:
    is_in_title_case = all(len(word) <= 3 or not word[0].islower() for word in words.split())
    return is_in_title_case and not words[-1].isdigit() and fold(words) not in knowledge.labels
