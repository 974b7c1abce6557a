"""The rows of a PDF's pages become headings, paragraphs, lists and tables."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from rulebinder.document import unmark
from rulebinder.readers.cells import cells_by_place, pipe_table
from rulebinder.readers.pdf import SOFT_HYPHEN, PdfContent
from rulebinder.readers.pdf_pictures import Picture
from rulebinder.readers.printed import (
    SENTENCE_END,
    Page,
    Row,
    in_reading_order,
    without_running_lines,
)
from rulebinder.readers.typography import heading_levels, may_be_heading
from rulebinder.text.names import fold

LARGER, DROP_CAP = 1.08, 2
ROWS_BACK = 24
"""How far to look for the rest of a table's row, whose cells come a line at a time."""
_BULLET = re.compile(r"(?:\*\*)?[•◦▪‣●■\ue000-\uf8ff]+(?:\*\* ?| ?)")
_ORNAMENT = re.compile("[\ue000-\uf8ff]")
_NUMBERED = re.compile(r"(?:\*\*)?\d{1,2}[.)]\W")
_BROKEN_WORD = re.compile(rf"{SOFT_HYPHEN}(?:\*\*)? (?:\*\*)?|{SOFT_HYPHEN}")


@dataclass(slots=True)
class _Part:
    shape: Literal["heading", "paragraph", "table"]
    rows: list[Row]
    opening: str = ""
    """A dropped capital."""


def markdown_of(book: PdfContent) -> tuple[str, bool]:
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
    _demote_false_headings(flow.parts)
    levels = heading_levels(x.rows[0].size for x in flow.parts if x.shape == "heading")
    shown = _after_rows(book.pictures, pages)
    return "\n\n".join(_blocks(flow.parts, levels, shown)), bool(running)


def _demote_false_headings(parts: Sequence[_Part]) -> None:
    """Large type may be an introduction, or a signature with nothing under it."""
    for part in parts:
        if part.shape == "heading" and not may_be_heading(" ".join(x.text for x in part.rows)):
            part.shape = "paragraph"
    for part, below in pairwise(parts):
        if part.shape == below.shape == "heading" and part.rows[0].size <= below.rows[0].size:
            part.shape = "paragraph"


def _after_rows(pictures: Sequence[Picture], pages: Sequence[Page]) -> dict[int, list[str]]:
    """Each picture, by the identity of the row that it stands nearest to."""
    shown = defaultdict[int, list[str]](list)
    first = next((page[:1] for page in pages if page), [])
    for number, left, right, place, address in pictures:
        earlier = next((pages[n][-1:] for n in range(number, -1, -1) if pages[n]), first)
        rows = pages[number] or earlier
        rows = [x for x in rows if x.runs[0].left < right and x.runs[-1].right > left] or rows
        above = [row for row in rows if row.place <= place + row.size]
        if row := min(above or rows, key=lambda x: abs(x.place - place), default=None):
            shown[id(row)].append(f"![]({address})")
    return shown


def _blocks(
    parts: Sequence[_Part], levels: dict[float, int], shown: dict[int, list[str]]
) -> Iterator[str]:
    """A picture waits for the end of a sentence, so as not to part a title from its tags."""
    waiting: list[str] = []
    for part in parts:
        if part.shape == "heading":
            yield from waiting
            waiting = []
        yield _ORNAMENT.sub("", _written(part, levels))
        waiting += [picture for row in part.rows for picture in shown.get(id(row), ())]
        if part.shape == "paragraph" and SENTENCE_END.search(part.rows[-1].text):
            yield from waiting
            waiting = []
    yield from waiting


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
            elif _is_cells(row) and (any(x.runs[1:] for x in beside) or self._is_next_row(row)):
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

    def _is_next_row(self, row: Row) -> bool:
        """Where cells wrap, a row has only their other lines for neighbours."""
        last = self.parts[-1] if self.parts else None
        if not last or last.shape != "table":
            return False
        return any(len(other.runs) == len(row.runs) for other in last.rows[-ROWS_BACK:])

    def _append(self, shape: Literal["heading", "paragraph", "table"], row: Row) -> None:
        last = self.parts[-1] if self.parts else None
        if (last and last.shape == shape and self._continues(last, row)) or (
            last and last.shape == "table" and shape != "table" and self._wraps(last, row)
        ):
            last.rows.append(row)
        else:
            header = self._take_header(row) if shape == "table" else []
            self.parts.append(_Part(shape, [*header, row]))

    def _take_header(self, row: Row) -> list[Row]:
        """Header cells that wrap began as paragraphs, beside `row` and to its left."""
        start = len(self.parts)
        for at in range(start - 1, max(start - ROWS_BACK, -1), -1):
            rows = self.parts[at].rows
            steps = [abs(other.place - row.place) / self._leading for other in rows]
            if self.parts[at].shape != "paragraph" or max(steps) > 3:
                break
            if min(steps) < 1 and rows[0].runs[-1].right < row.runs[0].left:
                start = at
        header = [other for part in self.parts[start:] for other in part.rows]
        del self.parts[start:]
        return header

    def _wraps(self, table: _Part, row: Row) -> bool:
        is_close = abs(row.place - table.rows[-1].place) < self._leading * 1.6
        return is_close and row.runs[0].left > table.rows[0].runs[0].right

    def _continues(self, part: _Part, row: Row) -> bool:
        above = part.rows[-1]
        step, has_ended = row.place - above.place, bool(SENTENCE_END.search(above.text))
        if part.shape == "table":
            return step > -self._leading * 3 or len(row.runs) == len(above.runs)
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
    is_marker = _BULLET.fullmatch(first) or _NUMBERED.match(f"{first} ")
    return len(row.runs) > (2 if is_marker else 1)


def _written(part: _Part, levels: dict[float, int]) -> str:
    if part.shape == "table":
        table = ([cell.replace("|", "\\|") for cell in row] for row in cells_by_place(part.rows))
        return _BROKEN_WORD.sub("", "\n".join(pipe_table(table))).replace("** **", " ")
    text = part.opening + " ".join(row.text for row in part.rows)
    text = _BROKEN_WORD.sub("", text).replace("** **", " ")
    if part.shape == "heading":
        return f"{'#' * levels[part.rows[0].size]} {_BULLET.sub('', text).replace('**', '')}"
    bullet = _BULLET.match(text)
    return f"- {'**' * (bullet[0].count('**') % 2)}{text[bullet.end() :]}" if bullet else text
