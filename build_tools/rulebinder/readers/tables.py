"""Pipe tables as people type them, made into tables as Markdown reads them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.document import Block, Line
from rulebinder.markup.source import cells_in, cells_of, pipe_row
from rulebinder.text.secrecy import is_for_game_master

RULE = re.compile(r"[\s|:]*-[\s|:-]*$")


def tidy_tables(blocks: Sequence[Block]) -> list[Block]:
    tidy = []
    for block in blocks:
        if block.shape == "table":
            tidy += [
                Block("table", _with_secret_columns(_with_full_header(rows)))
                for rows in _each_table(block.lines)
            ]
        else:
            tidy.append(block)
    return tidy


def _each_table(rows: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """A second `|---|` rule shows that the row above it heads another table."""
    headers = [
        n for n in range(2, len(rows) - 1) if "---" in (x := rows[n + 1].text) and RULE.match(x)
    ]
    return (rows[start:end] for start, end in pairwise([0, *headers, len(rows)]))


def _with_full_header(table: Sequence[Line]) -> Sequence[Line]:
    """Markdown needs a `|---|` line, and cuts off any cell that the header has no column for."""
    header, *rows = table
    if not rows:
        return table
    rule = rows.pop(0) if RULE.match(rows[0].text) else Line(header.number, "")
    simple = (row.text for row in rows if "||" not in row.text and "[[" not in row.text)
    columns = max([cells_in(header.text), *map(cells_in, simple)])
    if cells_in(header.text) == cells_in(rule.text) == columns and rule.text:
        return table
    titles = f"|{header.text.strip().removeprefix('|').removesuffix('|')}|"
    return [
        header._replace(text=titles + " |" * (columns - cells_in(header.text))),
        rule._replace(text="|" + "---|" * columns),
        *rows,
    ]


def _with_secret_columns(table: Sequence[Line]) -> Sequence[Line]:
    """Mark each cell under a heading such as "GM notes" as a secret."""
    if not is_for_game_master(table[0].text):
        return table
    secret = {at for at, label in enumerate(cells_of(table[0].text)) if is_for_game_master(label)}

    def marked(row: Line) -> Line:
        cells = (
            f"||{cell.replace('||', '')}||" if at in secret and cell else cell
            for at, cell in enumerate(cells_of(row.text))
        )
        return row._replace(text=pipe_row(cells))

    return [*table[:2], *map(marked, table[2:])]
