"""Evidence: tables in which each row is a thing. The rows are copied, so the table stays whole."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from rulebinder.config.knowledge import Knowledge
from rulebinder.document import Block, Line, unmark
from rulebinder.split.kinds import listed_kind
from rulebinder.split.piece import Piece
from rulebinder.text.names import fold

FEWEST_DESCRIBED, FEWEST_PRICED = 5, 2
SHORTEST_DESCRIPTION, LONGEST_NAME = 30, 40
_CELL_EDGE = re.compile(r"(?<!\\)\|")
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*>(.*?)</t[dh]>")
_PRICE = re.compile(r"[^\w\s]?\d[\d,. ]*([^\W\d]*)\W?")
_FOOTNOTE_MARKS = "*†‡\\ "

Row = tuple[int, list[str]]
"""The number of its line, and its cells."""


def copy_rows(piece: Piece, knowledge: Knowledge) -> list[Piece]:
    """A row with a price is an item. In a kind's chapter, any row with a description counts."""
    tables = (x for x in piece.blocks if x.shape in ("table", "html"))
    entries: list[Piece] = []
    for table in tables if piece.kind in ("", "rule", "table") else ():
        if len(rows := _rows(table)) >= FEWEST_PRICED:
            entries += _copies(piece, rows, knowledge)
    return entries


def _copies(piece: Piece, rows: list[Row], knowledge: Knowledge) -> Iterator[Piece]:
    header, body = _header_and_body(rows, knowledge)
    if len(set(filter(None, header))) < sum(map(bool, header)):
        return  # a repeated label shows two tables side by side
    is_priced = _has_prices(header, body, knowledge)
    if not is_priced and (len(body) < FEWEST_DESCRIBED or not listed_kind(piece, knowledge)):
        return
    columns = [list(map(unmark, column)) for column in zip(*(x for _, x in body), strict=True)]
    lengths = [median(map(len, column)) for column in columns]
    name = _name_column(columns)
    text = lengths.index(max(lengths)) if max(lengths) >= SHORTEST_DESCRIPTION else None
    if name is None or not (_names_goods(columns[0], knowledge) if is_priced else text):
        return
    owners = (x for x in (piece, *piece.ancestors()) if listed_kind(x, knowledge))
    owner = next(owners, piece.parent if piece.blocks[2:] and piece.parent else piece)
    for row, title in zip(body, columns[name], strict=True):
        if blocks := _blocks(header, row, name, None if text == name else text):
            yield piece.copy(title.rstrip(_FOOTNOTE_MARKS), blocks, owner, "item" * is_priced)


def _rows(block: Block) -> list[Row]:
    if block.shape == "table":
        lines = (*block.lines[:1], *block.lines[2:])
        cells = (_CELL_EDGE.split(x.text.strip().removeprefix("|")) for x in lines)
        trimmed = ([x.strip() for x in (row if row[-1] else row[:-1])] for row in cells)
        return list(zip((line.number for line in lines), trimmed, strict=True))
    rows: list[Row] = []
    for number, text in block.lines:
        for position, part in enumerate(text.split("<tr")):
            rows += [(number, [])] * bool(position)
            if rows:
                rows[-1][1].extend(cell.strip() for cell in _HTML_CELL.findall(part))
    return rows


def _header_and_body(rows: list[Row], knowledge: Knowledge) -> tuple[list[str], list[Row]]:
    """A row of one cell heads a group. A table that goes on from another has no header."""
    header = [unmark(cell) for cell in rows[0][1]]
    is_headless = any(_is_price(cell, knowledge) for cell in header)
    body = [x for x in rows[not is_headless :] if len(x[1]) == len(header) and any(x[1][1:])]
    return [""] * len(header) if is_headless else header, body


def _name_column(columns: Sequence[Sequence[str]]) -> int | None:
    at = next((n for n, x in enumerate(columns) if all(cell[:1].isalpha() for cell in x)), None)
    names = columns[at] if at is not None else ()
    are_names = names and len(set(names)) == len(names) and median(map(len, names)) <= LONGEST_NAME
    return at if are_names else None


def _names_goods(names: Sequence[str], knowledge: Knowledge) -> bool:
    """Not a table of what each level or rarity costs."""
    return names[0][:1].isalpha() and fold(names[0]) not in knowledge.words["rarities"]


def _has_prices(header: Sequence[str], body: Sequence[Row], knowledge: Knowledge) -> bool:
    """A column is called so and holds numbers, or else has no label and holds coins."""
    for at, label in enumerate(header):
        is_called_so = fold(label).partition(" (")[0] in knowledge.words["prices"]
        cells = [cells[at] for _, cells in body] if at and (is_called_so or not label) else []
        prices = [x for x in cells if (_PRICE.match(x) if label else _is_price(x, knowledge))]
        if len(prices) >= FEWEST_PRICED and len(prices) * 2 > len(cells):
            return True
    return False


def _is_price(cell: str, knowledge: Knowledge) -> bool:
    found = _PRICE.fullmatch(cell)
    return bool(found and fold(found[1]) in knowledge.words["coins"])


def _blocks(header: Sequence[str], row: Row, name: int, text: int | None) -> list[Block]:
    number, cells = row
    facts = [Line(number, x) for x in _facts(header, cells, name, text)]
    blocks = [Block("list", facts)] * bool(facts)
    if text and cells[text]:
        blocks.append(Block("paragraph", [Line(number, cells[text])]))
    return blocks


def _facts(header: Sequence[str], cells: list[str], name: int, text: int | None) -> Iterator[str]:
    for at, (label, cell) in enumerate(zip(header, cells, strict=True)):
        if at > name and at != text and cell.strip("—–- "):
            yield f"- **{label.rstrip(':')}:** {cell}" if label else f"- {cell}"
