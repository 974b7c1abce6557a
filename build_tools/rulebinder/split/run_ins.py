"""Evidence: paragraphs that each open with a name, under a heading that only gathers them."""

from rulebinder.config.knowledge import Knowledge
from rulebinder.split.labels import run_in_heading
from rulebinder.split.piece import Piece
from rulebinder.text.names import fold

FEWEST = 3
FEWEST_IN_ORDER = 5
"""Fewer names than this fall into alphabetical order by chance too often."""
LONGEST_INTRODUCTION = 3


def cut_run_ins(piece: Piece, knowledge: Knowledge) -> list[Piece]:
    """Return the named paragraphs as entries, unless they are steps or parts of one rule."""
    is_collection = fold(piece.title).rpartition(" ")[2] in knowledge.words["collections"]
    if len(piece.blocks) < (FEWEST if is_collection else FEWEST_IN_ORDER):
        return []
    openings = enumerate(map(run_in_heading, piece.blocks))
    names = {
        position: opening[0] for position, opening in openings if opening and opening[1] == "."
    }
    start = min(names, default=0)
    if len(names) < FEWEST or start > LONGEST_INTRODUCTION:
        return []
    is_announced = start and piece.blocks[start - 1].markdown.endswith(":")
    if is_announced or len(names) * 3 < (len(piece.blocks) - start) * 2:
        return []
    folded = [fold(name) for name in names.values()]
    is_in_order = len(folded) >= FEWEST_IN_ORDER and folded == sorted(set(folded))
    is_numbered = len({name.split()[0] for name in folded}) == 1
    if is_numbered or not (is_in_order or is_collection):
        return []
    entries = piece.cut(names)
    piece.has_children = True
    for entry, name in zip(entries, names.values(), strict=True):
        entry.title, entry.parent, entry.inferred = name, piece, {"cut"}
    return entries
