"""The rows of a PDF's pages become headings, paragraphs, lists and tables."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from rulebinder.document import unmark
from rulebinder.readers.pdf import SOFT_HYPHEN, Book
from rulebinder.readers.printed import Page, Row, in_reading_order, without_running_lines
from rulebinder.readers.typography import heading_levels, may_be_heading
from rulebinder.text.names import fold

LARGER, DROP_CAP = 1.08, 2
_BULLET = re.compile(r"(?:\*\*)?[•◦▪‣●■\ue000-\uf8ff]+(?:\*\* ?| ?)")
_ORNAMENT = re.compile("[\ue000-\uf8ff]")
_NUMBERED = re.compile(r"(?:\*\*)?\d{1,2}[.)]\W")
_SENTENCE_END = re.compile(r"[.!?:。！？][\"”’)*]*$")
_BROKEN_WORD = re.compile(rf"{SOFT_HYPHEN}(?:\*\*)? (?:\*\*)?|{SOFT_HYPHEN}")


@dataclass(slots=True)
class _Part:
    shape: Literal["heading", "paragraph", "table"]
    rows: list[Row]
    opening: str = ""
    """A dropped capital."""


def markdown_of(book: Book) -> tuple[str, bool]:
    """Return the text, and whether running headers were left out."""
    pages, running = without_running_lines(book.pages)
    pages = [[row for row in in_reading_order(page) if row.runs] for page in pages]
    sizes = Counter[float]()
    for row in (row for page in pages for row in page):
        sizes[row.size] += len(row.text)
    flow = _Flow(pages, max(sizes, key=sizes.__getitem__, default=0))
    marked = {(page, fold(title)) for page, title in book.bookmarks}
    for number, page in enumerate(pages):
        flow.add(page, {title for at, title in marked if at == number})
    for part in flow.parts:
        if part.shape == "heading" and not may_be_heading(" ".join(x.text for x in part.rows)):
            part.shape = "paragraph"  # an introduction in large type
    levels = heading_levels(x.rows[0].size for x in flow.parts if x.shape == "heading")
    text = "\n\n".join(_written(part, levels) for part in flow.parts)
    return _ORNAMENT.sub("", text), bool(running)


class _Flow:
    def __init__(self, pages: Sequence[Page], body: float) -> None:
        self.parts: list[_Part] = []
        self._body = body
        pairs = (x for page in pages for x in pairwise(page) if x[0].size == x[1].size == body)
        steps = Counter(round(below.place - above.place) for above, below in pairs)
        sizes = Counter(row.size for page in pages for row in page)
        in_cells = Counter(row.size for page in pages for row in page if row.runs[2:])
        self._large = {
            x for x, rows in sizes.items() if x > body * LARGER and in_cells[x] * 8 < rows
        }
        """The sizes of headings. Tables, too, may be set larger than the text."""
        self._leading = steps.most_common(1)[0][0] if steps else body * 1.2

    def add(self, page: Page, bookmarked: Collection[str]) -> None:
        first, capitals = len(self.parts), []
        for at, row in enumerate(page):
            beside = page[max(at - 1, 0) : at] + page[at + 1 : at + 2]
            text = _BULLET.sub("", unmark(row.text))
            is_large = row.size in self._large and may_be_heading(text)
            if len(text) == 1 and row.size > self._body * DROP_CAP:
                capitals.append(text)
            elif (
                len(row.runs) > 1
                and any(len(other.runs) > 1 for other in beside)
                and _is_cells(row)
            ):
                self._append("table", row)
            else:
                self._append(
                    "heading" if is_large or fold(text) in bookmarked else "paragraph", row
                )
        for capital in capitals:
            headless = (
                x for x in self.parts[first:] if x.rows[0].text[0].islower() and not x.opening
            )
            if part := next(headless, None):
                part.opening = capital

    def _append(self, shape: Literal["heading", "paragraph", "table"], row: Row) -> None:
        last = self.parts[-1] if self.parts else None
        if (last and last.shape == shape and self._continues(last, row)) or (
            last and last.shape == "table" and shape == "paragraph" and self._wraps(last, row)
        ):
            last.rows.append(row)
        else:
            self.parts.append(_Part(shape, [row]))

    def _wraps(self, table: _Part, row: Row) -> bool:
        is_close = 0 < row.place - table.rows[-1].place < self._leading * 1.6
        return is_close and row.runs[0].left > table.rows[0].runs[0].right

    def _continues(self, part: _Part, row: Row) -> bool:
        above = part.rows[-1]
        step, has_ended = row.place - above.place, bool(_SENTENCE_END.search(above.text))
        if part.shape == "table":
            return step > 0 or len(row.runs) == len(above.runs)
        if part.shape == "heading":
            return row.size == above.size and 0 < step < row.size * 1.5
        if _BULLET.match(row.text) or (_NUMBERED.match(row.text) and has_ended):
            return False
        if above.text.rstrip("*").endswith(SOFT_HYPHEN):
            return True
        if not 0 <= step < self._leading * max(row.size / self._body, 1) * 1.25:
            return not has_ended and row.text[0].islower()  # into the next column or page
        is_short = above.runs[-1].right < row.runs[-1].right - 4 * row.size
        is_indented = row.runs[0].left > above.runs[0].left + row.size / 2
        if row.text.startswith("**") and (has_ended or is_short or part.rows[0].text[0] == "*"):
            return above.text.endswith("**") and not is_short and not has_ended
        return not (has_ended and (is_short or is_indented))


def _is_cells(row: Row) -> bool:
    """A bullet or a step's number also stands apart from its text."""
    first = row.runs[0].text
    return len(row.runs) > 2 or not (_BULLET.fullmatch(first) or _NUMBERED.match(f"{first} "))


def _written(part: _Part, levels: dict[float, int]) -> str:
    if part.shape == "table":
        return "\n".join(_table(part.rows))
    text = part.opening + " ".join(row.text for row in part.rows)
    text = _BROKEN_WORD.sub("", text).replace("** **", " ")
    if part.shape == "heading":
        return f"{'#' * levels[part.rows[0].size]} {_BULLET.sub('', text).replace('**', '')}"
    bullet = _BULLET.match(text)
    return f"- {'**' * (bullet[0].count('**') % 2)}{text[bullet.end() :]}" if bullet else text


def _table(rows: Sequence[Row]) -> Iterator[str]:
    widths = Counter(len(row.runs) for row in rows)
    width = max(widths, key=lambda cells: (widths[cells] > 1, cells))
    columns = [row.runs for row in rows if len(row.runs) == width][-1]  # headers are less regular
    table: list[list[str]] = []
    for row in rows:
        places = [
            max(range(len(columns)), key=lambda n: _overlap(run[:2], columns[n][:2]))
            for run in row.runs
        ]
        places = list(range(width)) if len(places) == width else places
        if (
            not table or 0 in places or len(places) * 3 > width * 2
        ):  # else it is the rest of the cells above
            table.append([""] * len(columns))
        for place, run in zip(places, row.runs, strict=True):
            table[-1][place] += " " + run.text.replace("|", "\\|")
    table.insert(1, ["---"] * len(columns))
    return (f"|{_BROKEN_WORD.sub('', ' |'.join(cells))} |" for cells in table)


def _overlap(one: tuple[float, float], other: tuple[float, float]) -> float:
    return min(one[1], other[1]) - max(one[0], other[0])
