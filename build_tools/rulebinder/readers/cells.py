"""A table rebuilt from where its cells stand on the page."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rulebinder.markup.source import pipe_row
from rulebinder.readers.printed import Row, Run

MOST_COLUMNS = 200
"""Anything wider is no table, and would take long to align."""


def cells_by_place(rows: Sequence[Row]) -> list[list[str]]:
    widths = Counter(len(row.runs) for row in rows)
    width = max(widths, key=lambda cells: (widths[cells] > 1 and cells > 1, cells))
    columns = [row.runs for row in rows if len(row.runs) == width][-1]  # headers are less regular
    table: list[list[str]] = []
    for row in rows:
        is_full = len(row.runs) == width
        places = range(width) if is_full else [nearest(run, columns) for run in row.runs]
        is_rest_of_cells_above = table and 0 not in places and len(places) * 3 <= width * 2
        if not is_rest_of_cells_above:
            table.append([""] * width)
        for place, run in zip(places, row.runs, strict=True):
            table[-1][place] = f"{table[-1][place]} {run.text}".lstrip()
    return table


def nearest(run: Run, columns: Sequence[Run]) -> int:
    overlaps = [min(run.right, x.right) - max(run.left, x.left) for x in columns]
    return overlaps.index(max(overlaps))


def pipe_table(table: Iterable[Sequence[str]]) -> list[str]:
    header, *rows = table
    return list(map(pipe_row, (header, ["---"] * len(header), *rows)))
