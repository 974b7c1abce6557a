"""Pipe tables as people type them, made into tables as Markdown reads them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulebinder.document import Block, Line

RULE = re.compile(r"[\s|:]*-[\s|:-]*$")


def tidy_tables(blocks: Sequence[Block]) -> list[Block]:
    tidy = []
    for block in blocks:
        if block.shape == "table":
            tidy += [Block("table", _with_rule(rows)) for rows in _each_table(block.lines)]
        else:
            tidy.append(block)
    return tidy


def _each_table(rows: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """A second `|---|` rule shows that the row above it heads another table."""
    headers = [
        n for n in range(2, len(rows) - 1) if "---" in (x := rows[n + 1].text) and RULE.match(x)
    ]
    return (rows[start:end] for start, end in pairwise([0, *headers, len(rows)]))


def _with_rule(table: Sequence[Line]) -> Sequence[Line]:
    """People leave out the `|---|` line that Markdown insists on."""
    header, *rows = table
    if not rows or RULE.match(rows[0].text):
        return table
    columns = header.text.strip().strip("|").count("|") + 1
    return [header, Line(header.number, "|" + "---|" * columns), *rows]
