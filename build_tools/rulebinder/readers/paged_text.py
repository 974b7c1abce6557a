"""Text exported from a printed book, with a form feed between its pages."""

import re
from collections.abc import Iterator, Sequence

from rulebinder.document import Line
from rulebinder.model import Dropped, Span
from rulebinder.readers.printed import Page, Row, Run, in_reading_order, without_running_lines

FEWEST_PAGES = 4
_RUN = re.compile(r"\S+(?: {1,2}\S+)*")
_LABEL = re.compile(r"[^\W\d][\w .'’-]{0,24}:(?: |$)")


def is_paged(text: str) -> bool:
    return text.count("\f") >= FEWEST_PAGES


def unpaged(written: Sequence[Line], path: str, dropped: list[Dropped]) -> tuple[list[Line], bool]:
    """Return the lines in reading order, and whether they still have the file's numbers."""
    pages, running = without_running_lines(_pages(written))
    dropped += [Dropped(Span(path, int(x.place), int(x.place)), "running header") for x in running]
    ordered = [in_reading_order(page) for page in pages]
    lines = [line for page in ordered for row in page for line in _lines(row)]
    if ordered == pages and len(lines) == sum(map(len, pages)):
        return lines, True
    return [Line(number, line.text) for number, line in enumerate(lines, 1)], False


def _pages(lines: Sequence[Line]) -> list[Page]:
    pages: list[Page] = [[]]
    for number, text in lines:
        pages += [[] for _ in range(text.count("\f"))]
        runs = _RUN.finditer(text.replace("\f", "").expandtabs())
        pages[-1].append(Row([Run(*run.span(), run[0]) for run in runs], number))
    return pages


def _lines(row: Row) -> Iterator[Line]:
    """A label far to the right, as in `Web      Range: 10 ft.`, starts a line of its own."""
    texts = [""]
    for run in row.runs:
        if texts[-1] and _LABEL.match(run.text):
            texts.append("")
        texts[-1] += f"{' ' if texts[-1].endswith(':') else '   '}{run.text}"
    return (Line(int(row.place), text.strip()) for text in texts)
