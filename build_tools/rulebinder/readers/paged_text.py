"""Text exported from a printed book, with a form feed between its pages."""

import re
from collections.abc import Sequence

from rulebinder.document import Line
from rulebinder.model import Dropped, Span
from rulebinder.readers.printed import (
    SENTENCE_END,
    SHORTEST_PROSE,
    Page,
    Row,
    Run,
    in_reading_order,
    without_running_lines,
)
from rulebinder.readers.spaced import lines_of
from rulebinder.readers.stacks import LABEL, is_cell, restacked

FEWEST_PAGES = 4
_RUN = re.compile(r"\S+(?: {1,2}\S+)*")
_WORD = re.compile(r"[^\W\d_]+")
_HYPHENATED = re.compile(r"\b([^\W\d_]+)-\n([^\W\d_]+)(\S*) ?")


def is_paged(text: str) -> bool:
    return text.count("\f") >= FEWEST_PAGES


def unpaged(written: Sequence[Line], path: str, dropped: list[Dropped]) -> tuple[list[Line], bool]:
    """Return the lines in reading order, and whether they still have the file's numbers."""
    pages, running = without_running_lines(_pages(written))
    dropped += [Dropped(Span(path, int(x.place), int(x.place)), "running header") for x in running]
    texts = [text for page in pages for text in restacked(list(lines_of(_columns(page))))]
    texts = _unhyphenated(_rejoined(texts))
    rows = [row for page in pages for row in page if row.runs]
    if [row.text.split() for row in rows] != [text.split() for text in texts if text]:
        return [Line(number, text) for number, text in enumerate(texts, 1)], False
    numbers = (int(row.place) for row in rows)
    return [Line(next(numbers) if text else 0, text) for text in texts], True


def _pages(lines: Sequence[Line]) -> list[Page]:
    pages: list[Page] = [[]]
    for number, text in lines:
        pages += [[] for _ in range(text.count("\f"))]
        runs = _RUN.finditer(text.replace("\f", "").expandtabs())
        pages[-1].append(Row([Run(*run.span(), run[0]) for run in runs], number))
    return pages


def _columns(page: Page) -> Page:
    """A column has a gap wherever a line of the other falls between two of its own."""
    filled = {row.place for row in page if row.runs}
    rows: Page = []
    for row in in_reading_order(page):
        if row.runs or not (rows and row.place in filled and _goes_on(rows[-1])):
            rows.append(row)
    return rows


def _goes_on(row: Row) -> bool:
    return len(row.runs) > 1 or _breaks_off(row.text)


def _breaks_off(line: str) -> bool:
    return len(line) >= SHORTEST_PROSE and not SENTENCE_END.search(line)


def _rejoined(lines: Sequence[str]) -> list[str]:
    """A sentence carries on past the end of a column or page, and past a gap that justifies it."""
    kept = ["", ""]
    for line in lines:
        carries_on = line[:1].islower()
        if not kept[-1] and (not line or (carries_on and _is_open(kept[-2]))):
            kept[-1] = line
        elif carries_on and not is_cell(line) and _is_fragment(kept[-1]):
            kept[-1] += f" {line}"
        else:
            kept.append(line)
    return kept


def _is_open(line: str) -> bool:
    return _breaks_off(line) and not is_cell(line)


def _is_fragment(line: str) -> bool:
    return line[-1:].islower() and is_cell(line) and not LABEL.match(line)


def _unhyphenated(lines: Sequence[str]) -> list[str]:
    """A word broken at a line's end loses its hyphen if the book has it whole elsewhere."""
    text = "\n".join(lines)
    words = set(_WORD.findall(text.lower()))

    def whole(broken: re.Match[str]) -> str:
        start, end, rest = broken.groups()
        return f"{start}{'' if (start + end).lower() in words else '-'}{end}{rest} "

    return [line.rstrip() for line in _HYPHENATED.sub(whole, text).split("\n")]
