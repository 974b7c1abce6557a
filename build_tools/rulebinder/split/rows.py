"""Evidence: tables in which each row is a thing. The rows are copied, so the table stays whole."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from rulebinder.config.knowledge import Knowledge
from rulebinder.document import Block, Line, NumberedRow, unmark
from rulebinder.markup.source import cells_of
from rulebinder.split.kinds import listed_kind
from rulebinder.split.piece import Piece
from rulebinder.text.names import fold, is_total

FEWEST_DESCRIBED, FEWEST_PRICED = 5, 2
SHORTEST_DESCRIPTION, LONGEST_NAME = 30, 40
_HTML_CELL = re.compile(r"<t[dh]\b[^<>]*>((?:(?!<t[dh]\b).)*?)</t[dh]>")
_PRICE = re.compile(r"[^\w\s]?\d[\d,. ]*([^\W\d]*)\W?")
_CURRENCY_FIRST = re.compile(r"^[A-Z][A-Za-z]{1,2}[.$]? ?(?=\d)")
_FOOTNOTE_MARKS = "*†‡\\ "


def copy_rows(piece: Piece, knowledge: Knowledge) -> list[Piece]:
    """A row with a price is an item. In a kind's chapter, any row with a description counts."""
    tables = (x for x in piece.blocks if x.shape in ("table", "html"))
    entries: list[Piece] = []
    for table in tables if piece.kind in ("", "rule", "table") else ():
        if len(rows := _rows(table)) >= FEWEST_PRICED and not _has_wide_secret(table, rows):
            entries += _copies(piece, _in_one_part(rows), knowledge)
    return entries


def _in_one_part(rows: list[NumberedRow]) -> list[NumberedRow]:
    """A header that starts over shows a long table, set in parts side by side."""
    header = rows[0][1]
    starts = [at for at, label in enumerate(header) if label and label == header[0]]
    width = len(header) - starts[-1] if starts[1:] else 0
    if not width or any(header[at : at + width] != header[:width] for at in starts):
        return rows
    body = [(number, cells[at : at + width]) for at in starts for number, cells in rows[1:]]
    return [(rows[0][0], header[:width]), *body]


def _copies(piece: Piece, rows: list[NumberedRow], knowledge: Knowledge) -> Iterator[Piece]:
    header, body = _header_and_body(rows, knowledge)
    if len(set(filter(None, header))) < sum(map(bool, header)):
        return  # a repeated label shows different tables side by side
    is_priced = _has_prices(header, body, knowledge)
    if not is_priced and (len(body) < FEWEST_DESCRIBED or not listed_kind(piece, knowledge)):
        return
    columns = [list(map(unmark, column)) for column in zip(*(x for _, x in body), strict=True)]
    lengths = [median(map(len, column)) for column in columns]
    name = _name_column(columns)
    text = lengths.index(max(lengths)) if max(lengths) >= SHORTEST_DESCRIPTION else None
    text = None if text == name else text
    if name is None or not (_names_goods(columns[0], knowledge) if is_priced else text):
        return
    owners = (x for x in (piece, *piece.ancestors()) if listed_kind(x, knowledge))
    owner = next(owners, piece.parent if piece.blocks[2:] and piece.parent else piece)
    kind = listed_kind(owner, knowledge) or "item" if is_priced else ""
    for row, title in zip(body, columns[name], strict=True):
        if blocks := _blocks(header, row, name, text):
            entry = piece.copy(title.rstrip(_FOOTNOTE_MARKS), blocks, owner, kind)
            entry.facts = _cost(header, row[1], knowledge) if is_priced else {}
            yield entry


def _cost(header: Sequence[str], cells: Sequence[str], knowledge: Knowledge) -> dict[str, str]:
    """A price is the field `cost`, in whatever language its column is headed."""
    for label, cell in zip(header, cells, strict=True):
        if _is_price_label(label, knowledge) and "||" not in cell and _is_sum(cell, knowledge):
            unit, price = _name_and_unit(label)[1], unmark(cell)
            lacks_unit = unit in knowledge.words["coins"] and price[-1].isdigit()
            return {"cost": f"{price} {unit}" if lacks_unit else price}
    return {}


def _has_wide_secret(table: Block, rows: list[NumberedRow]) -> bool:
    """One that runs over cells or rows, so that a copy of what it covers would bear no mark."""
    if "||" not in table.markdown:
        return False
    marks = [cell.count("||") for _, cells in rows for cell in cells]
    return any(count % 2 for count in marks) or (
        table.shape == "html" and sum(marks) < table.markdown.count("||")
    )


def _rows(block: Block) -> list[NumberedRow]:
    if block.shape == "table":
        lines = (*block.lines[:1], *block.lines[2:])
        return [(line.number, cells_of(line.text)) for line in lines]
    rows: list[NumberedRow] = []
    for number, text in block.lines:
        for position, part in enumerate(text.split("<tr")):
            rows += [(number, [])] * bool(position)
            if rows:
                rows[-1][1].extend(cell.strip() for cell in _HTML_CELL.findall(part))
    return rows


def _header_and_body(
    rows: list[NumberedRow], knowledge: Knowledge
) -> tuple[list[str], list[NumberedRow]]:
    """A row of one cell is a title or heads a group. A continued table has no header."""
    start = int(not any(rows[0][1][1:]) and any(_is_price_label(x, knowledge) for x in rows[1][1]))
    header = [unmark(cell) for cell in rows[start][1]]
    is_headless = any(_is_price(cell, knowledge) for cell in header)
    below = rows[start if is_headless else start + 1 :]
    body = [x for x in below if len(x[1]) == len(header) and _is_public_thing(x[1])]
    return [""] * len(header) if is_headless else header, body


def _is_public_thing(cells: list[str]) -> bool:
    """A secret name leaves its cell empty for players."""
    return (
        any(cells[1:])
        and bool(cells[0])
        and "||" not in cells[0]
        and not is_total(unmark(cells[0]))
    )


def _name_column(columns: Sequence[Sequence[str]]) -> int | None:
    """The first of words that do not repeat, as a column of types would."""
    for at, names in enumerate(columns[:2]):
        are_words = sum(x[:1].isalpha() for x in names) * 2 > len(names) and all(names)
        if are_words and len(set(names)) == len(names) and "||" not in " ".join(names):
            return at if median(map(len, names)) <= LONGEST_NAME else None
    return None


def _names_goods(names: Sequence[str], knowledge: Knowledge) -> bool:
    """Not a table of what each level or rarity costs."""
    ranks = knowledge.words["rarities"] | knowledge.words["steps"]
    return any(x[:1].isalpha() for x in names) and fold(names[0]) not in ranks


def _has_prices(header: Sequence[str], body: Sequence[NumberedRow], knowledge: Knowledge) -> bool:
    """A column is called so and holds sums of money, or else has no label and holds coins."""
    for at, label in enumerate(header):
        is_read = at and (not label or _is_price_label(label, knowledge))
        cells = [cells[at] for _, cells in body] if is_read else []
        prices = [x for x in cells if (_is_sum if label else _is_price)(x, knowledge)]
        if len(prices) >= FEWEST_PRICED and len(prices) * 2 > len(cells):
            return True
    return False


def _is_price_label(label: str, knowledge: Knowledge) -> bool:
    name, unit = _name_and_unit(label)
    return name in knowledge.words["prices"] and unit not in knowledge.words["points"]


def _name_and_unit(label: str) -> tuple[str, str]:
    name, _, unit = fold(unmark(label)).removesuffix(")").partition(" (")
    return name, unit


def _is_sum(cell: str, knowledge: Knowledge) -> bool:
    found = _PRICE.match(_CURRENCY_FIRST.sub("", cell))
    return bool(found and fold(found[1]) not in knowledge.words["points"])


def _is_price(cell: str, knowledge: Knowledge) -> bool:
    found = _PRICE.fullmatch(cell)
    return bool(found and fold(found[1]) in knowledge.words["coins"])


def _blocks(header: Sequence[str], row: NumberedRow, name: int, text: int | None) -> list[Block]:
    number, cells = row
    facts = [Line(number, x) for x in _facts(header, cells, name, text)]
    blocks = [Block("list", facts)] * bool(facts)
    if text and cells[text]:
        blocks.append(Block("paragraph", [Line(number, cells[text])]))
    return blocks


def _facts(header: Sequence[str], cells: list[str], name: int, text: int | None) -> Iterator[str]:
    for at, (label, cell) in enumerate(zip(header, cells, strict=True)):
        is_die_face = at < name and not cell[:1].isalpha()
        if at not in (name, text) and not is_die_face and cell.strip("—–- "):
            yield f"- **{label.rstrip(':')}:** {cell}" if label else f"- {cell}"
