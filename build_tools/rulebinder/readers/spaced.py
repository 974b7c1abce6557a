"""Rows of a text export whose cells stand apart by spaces: tables, and labels with their values."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, starmap

from rulebinder.readers.cells import MOST_COLUMNS, cells_by_place, nearest, pipe_table
from rulebinder.readers.printed import Page, Row, Run
from rulebinder.readers.stacks import LABEL, is_cell

FEWEST_ROWS = 3


def lines_of(page: Page) -> Iterator[str]:
    rows = _with_whole_values([*starmap(_with_label_apart, pairwise(page)), *page[-1:]])
    apart = list(map(_is_in_cells, rows))

    def is_in_table(at: int) -> bool:
        is_between = 0 < at < len(rows) - 1 and apart[at - 1] and apart[at + 1]
        return apart[at] or (is_between and bool(rows[at].runs) and is_cell(rows[at].text))

    for in_table, places in groupby(range(len(rows)), is_in_table):
        found = [rows[at] for at in places]
        if in_table and (len(found) >= FEWEST_ROWS or _are_even(found)):
            yield from ["", *pipe_table(cells_by_place(found)), ""]
        else:
            yield from _labelled_lines(found)


def _is_in_cells(row: Row) -> bool:
    """A quote may be a secret, which it would not be as a table."""
    is_marked = "|" in row.text or row.text.lstrip().startswith(">")
    return 1 < len(row.runs) <= MOST_COLUMNS and not is_marked and not _has_label(row)


def _are_even(rows: Sequence[Row]) -> bool:
    """Justified prose has wide gaps too, but not so many, twice over."""
    return len(rows) > 1 and len(rows[0].runs) == len(rows[1].runs) > 2


def _has_label(row: Row) -> bool:
    return any(LABEL.match(run.text) for run in row.runs)


def _with_label_apart(row: Row, below: Row) -> Row:
    """A long title leaves no gap before the label beside it, but the label below shows where."""
    column = next((run.left for run in below.runs[1:] if LABEL.match(run.text)), 0)
    if not column or not row.runs:
        return row
    first, *others = row.runs
    gap = first.text.find(" ", max(int(column - first.left) - 2, 1))
    title, rest = first.text[:gap], first.text[gap:].lstrip()
    if gap < 0 or not LABEL.match(rest):
        return row
    parts = [Run(first.left, first.left + len(title), title), Run(column, first.right, rest)]
    return row._replace(runs=[*parts, *others])


def _with_whole_values(page: Page) -> Page:
    """What stands under a label's values, and to the right of the label, is the rest of them."""
    rows: Page = []
    for row in page:
        above = rows[-1].runs if rows and row.runs else []
        labels = [run for run in above if LABEL.match(run.text)]
        start = labels[0].left + labels[0].text.index(":") if labels and above[1:] else 0
        is_under = start and row.runs[0].left > start and not _has_label(row)
        if is_under and not _is_chapter(rows[-1]):
            for run in row.runs:
                at = nearest(run, above)
                above[at] = above[at]._replace(text=f"{above[at].text} {run.text}")
        else:
            rows.append(row._replace(runs=list(row.runs)))
    return rows


def _is_chapter(row: Row) -> bool:
    """As `PART 8:   THE WILDS` is, unlike `XP:   10`."""
    return row.text.isupper() and len(row.runs[-1].text) > 4 and row.text[-1].isalpha()


def _labelled_lines(rows: Sequence[Row]) -> list[str]:
    """Labels to the right, as in `Web      Range: 10 ft.`, follow the title that they flank."""
    lines: list[str] = []
    flanking: list[str] = []
    for row in rows:
        first, *labelled = _parts(row)
        if flanking and labelled and not LABEL.match(first):
            lines.append(f"- {first}")  # a subtitle
        else:
            lines += [*flanking, first]
            flanking = []
        flanking += labelled
    return lines + flanking


def _parts(row: Row) -> list[str]:
    if row.runs and row.runs[0].text.endswith(":") and LABEL.match(row.runs[0].text):
        label, *values = (run.text for run in row.runs)
        if not any(value.endswith(":") for value in values):
            return [f"{label} {' / '.join(values)}".strip()]
    texts = [""]
    for run in row.runs:
        if texts[-1] and LABEL.match(run.text):
            texts.append("")
        texts[-1] += f"{' ' if texts[-1].endswith(':') else '   '}{run.text}"
    return [text.strip() for text in texts]
