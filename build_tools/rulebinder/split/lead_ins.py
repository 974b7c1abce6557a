"""Evidence: entries with no heading, only a name in bold or a row in a table."""

import re
from statistics import median

from rulebinder.config.knowledge import Knowledge
from rulebinder.document import Block, Line, unmark
from rulebinder.split.headings import read_titles
from rulebinder.split.kinds import chapter_kind
from rulebinder.split.piece import Piece
from rulebinder.text.names import fold

FEWEST, FEWEST_IN_ORDER, FEWEST_IN_SERIES, FEWEST_ROWS = 3, 8, 10, 5
SHORTEST_DESCRIPTION, LONGEST_NAME = 30, 40
LISTED_KINDS = ("spell", "item", "monster", "feat", "condition", "background", "species")
_BOLD_NAME = re.compile(r"(?:\*\*|__)[*_]?([^*_\n]{2,40}?)[.:：]?[*_]?(?:\*\*|__)(.?.?)")
_CELL_EDGE = re.compile(r"(?<!\\)\|")


def cut_lead_ins(piece: Piece, knowledge: Knowledge) -> list[Piece]:
    """Bold names are entries in a kind's chapter, in alphabetical order, or in a long series."""
    if len(piece.blocks) < FEWEST or piece.kind not in ("", "item"):
        return []
    blocks = [_without_lone_bullet(block) for block in piece.blocks]
    names = {at: x for at, block in enumerate(blocks) if (x := _bold_name(block, knowledge))}
    titles = [fold(name) for name, _ in names.values()]
    if len(names) < FEWEST or len(set(titles)) * 10 < len(titles) * 9:
        return []
    is_in_order = len(titles) >= FEWEST_IN_ORDER and titles == sorted(titles)
    is_series = len(titles) >= FEWEST_IN_SERIES and not any(x[-1].isdigit() for x in titles)
    if not (is_in_order or (not piece.kind and (is_series or _listed_kind(piece, knowledge)))):
        return []
    piece.blocks = [blocks[at] if at in names else x for at, x in enumerate(piece.blocks)]
    entries = piece.cut(names)
    for entry, (name, is_alone) in zip(entries, names.values(), strict=True):
        first = entry.blocks[0]
        if is_alone and (first.lines[1:] or entry.blocks[1:]):
            entry.blocks[:1] = [first._replace(lines=first.lines[1:])] * bool(first.lines[1:])
        _adopt(piece, entry, name)
    read_titles(entries, knowledge)
    return entries


def copy_rows(piece: Piece, knowledge: Knowledge) -> list[Piece]:
    """In a kind's chapter, each row that names and describes something is an entry too."""
    tables = [x for x in piece.blocks if x.shape == "table" and len(x.lines) >= FEWEST_ROWS + 2]
    if not tables or piece.has_children or not _listed_kind(piece, knowledge):
        return []
    return [entry for table in tables for entry in _rows(piece, table)]


def _listed_kind(piece: Piece, knowledge: Knowledge) -> bool:
    alone = Piece(piece.title, piece.blocks)
    return chapter_kind(alone, knowledge) in LISTED_KINDS


def _without_lone_bullet(block: Block) -> Block:
    if block.shape != "list" or block.lines[1:] or block.lines[0].text[1:4] != " **":
        return block
    return Block("paragraph", [block.lines[0]._replace(text=block.lines[0].text[2:])])


def _bold_name(block: Block, knowledge: Knowledge) -> tuple[str, bool] | None:
    """The name, and whether it has its line to itself."""
    line = block.lines[0].text
    match = _BOLD_NAME.match(line) if block.shape == "paragraph" else None
    if (
        not match
        or not match[1][0].isalpha()
        or match[1][0].islower()
        or fold(match[1]) in knowledge.labels
    ):
        return None
    opens_sentence = match[2][1:].islower() and match[0].rstrip("*_" + match[2])[-1:] not in ".:："
    return None if opens_sentence else (unmark(match[1]), not line[match.start(2) :].strip(" \\"))


def _rows(piece: Piece, table: Block) -> list[Piece]:
    header, _, *rows = (_CELL_EDGE.split(x.text.strip())[1:-1] for x in table.lines)
    if any(len(row) != len(header) for row in rows):
        return []
    columns = [[unmark(cell) for cell in column] for column in zip(*rows, strict=True)]
    name = next((n for n, x in enumerate(columns) if all(cell[:1].isalpha() for cell in x)), None)
    lengths = [median(map(len, column)) for column in columns]
    if name is None or lengths[name] > LONGEST_NAME or max(lengths) < SHORTEST_DESCRIPTION:
        return []
    text = lengths.index(max(lengths))
    if text == name or len(set(columns[name])) < len(rows):
        return []
    entries = []
    for line, row, title in zip(table.lines[2:], rows, columns[name], strict=True):
        facts = [
            f"- **{unmark(label)}:** {cell.strip()}"
            for at, (label, cell) in enumerate(zip(header, row, strict=True))
            if at > name and at != text and label.strip() and cell.strip()
        ]
        blocks = [Block("list", [Line(line.number, x) for x in facts])] * bool(facts)
        blocks.append(Block("paragraph", [Line(line.number, row[text].strip())]))
        entries.append(Piece("", blocks, None, piece.level, secret=piece.secret))
        _adopt(piece, entries[-1], title)
    return entries


def _adopt(piece: Piece, entry: Piece, title: str) -> None:
    piece.has_children = True
    entry.title, entry.parent, entry.inferred = title, piece, {"cut"}
