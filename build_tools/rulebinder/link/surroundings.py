"""This module reads the list or the table column that a name stands in."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from rulebinder.link.matcher import Hit
from rulebinder.markup.body import Body, overlaps
from rulebinder.model.document import CELL_SEPARATOR
from rulebinder.model.named_struct import NamedStruct

REACH = 8
"""This many items are read on each side of a name."""
WINDOW, ROW_WINDOW = 160, 600
_GLUE = r"(?: \([^()\n]{0,150}\))?(?:[,;] (?:and |or )?| (?:and|or) )"
_GLUE_BEFORE, _GLUE_AFTER = re.compile(_GLUE + r"\Z"), re.compile(_GLUE)
_GLUE_ENDS = (", ", "; ", " and ", " or ")
"""`_GLUE` ends in one of these. A pattern cannot match backwards, so they are tried first."""
_SEMICOLON = re.compile(";")
_ITEM = r"[A-Z][\w'’-]*+"
_ITEM_BEFORE, _ITEM_AFTER = re.compile(rf"\b{_ITEM}\Z"), re.compile(rf"{_ITEM}(?: {_ITEM})*+")


class Group(NamedStruct, frozen=True):
    """A group is a name and the items around it. A name that stands alone has no `others`."""

    start: int
    end: int
    others: list[str]
    """Each is the key of a known name, or empty if the item is not one."""
    header: str = ""


class Surroundings:
    def __init__(self, body: Body, hits: list[Hit]) -> None:
        self._body, self._text, self._hits = body, body.text, hits

    def group_at(self, start: int, end: int) -> Group:
        if is_whole_cell(self._body, start, end):
            return self._column(start, end)
        text = self._text
        if not (
            text.endswith(_GLUE_ENDS, 0, start)
            or text.startswith(";", end)
            or _GLUE_AFTER.match(text, end)
        ):
            return Group(start, end, [])
        before, after = list(self._items_before(start)), list(self._items_after(end))
        others = [key for _, key in before + after] or self._clause_endings(end)
        first, last = before[-1][0] if before else start, after[-1][0] if after else end
        is_in_table = bool(before or after) and overlaps(self._body.tables, start, end)
        return Group(first, last, others, self._column(start, end).header if is_in_table else "")

    def _clause_endings(self, end: int) -> list[str]:
        """Names that end parallel clauses make a list too: "on a 1, Sleep; on a 2, Slow"."""
        if not self._text.startswith(";", end):
            return []
        marks = _SEMICOLON.finditer(self._text, max(end - WINDOW // 2, 0), end + WINDOW // 2)
        keys = (self._longest_ending.get(mark.start()) for mark in marks if mark.start() != end)
        return [key for key in keys if key]

    def _items_before(self, start: int) -> Iterator[tuple[int, str]]:
        text = self._text
        for _ in range(REACH):
            if not text.endswith(_GLUE_ENDS, 0, start):
                return
            has_aside = ")" in text[max(start - 8, 0) : start]
            glue = _GLUE_BEFORE.search(text, max(start - (WINDOW if has_aside else 8), 0), start)
            end = glue.start() if glue else start
            if key := self._longest_ending.get(end, ""):
                start = end - len(key)
            elif item := _ITEM_BEFORE.search(text, max(end - 30, 0), end):
                start = item.start()
            else:
                return
            yield start, key

    def _items_after(self, end: int) -> Iterator[tuple[int, str]]:
        for _ in range(REACH):
            if not (glue := _GLUE_AFTER.match(self._text, end)):
                return
            if key := self._longest_starting.get(glue.end(), ""):
                end = glue.end() + len(key)
            elif item := _ITEM_AFTER.match(self._text, glue.end()):
                end = item.end()
            else:
                return
            yield end, key

    def _column(self, start: int, end: int) -> Group:
        text, tables = self._text, self._body.tables
        top, bottom = tables[max(bisect_right(tables, (start, len(text))) - 1, 0)]
        row = text.rfind("\n", max(start - ROW_WINDOW, 0), start) + 1 or max(start - ROW_WINDOW, 0)
        column = text.count(CELL_SEPARATOR, row, start)
        has_header = overlaps(self._body.closed, top, top + 1)
        rows, above, below = [], row, text.find("\n", end, end + ROW_WINDOW) + 1
        if above > top:
            above = text.rfind("\n", max(above - ROW_WINDOW, top), above - 1) + 1 or top
            if above > top or not has_header:
                rows.append(above)
        if 0 < below < bottom:
            rows.append(below)
        others = [self._longest_starting.get(self._cell(x, column)[0], "") for x in rows]
        return Group(start, end, others, self._cell(top, column)[1] if has_header else "")

    def _cell(self, row: int, column: int) -> tuple[int, str]:
        """Return the offset and the text of one cell of the row that starts at `row`."""
        cells = self._text[row : row + ROW_WINDOW].partition("\n")[0].split(CELL_SEPARATOR)
        offset = row + sum(len(cell) + len(CELL_SEPARATOR) for cell in cells[:column])
        return offset, cells[column] if column < len(cells) else ""

    @cached_property
    def _longest_ending(self) -> dict[int, str]:
        return {end: key for _, end, key in reversed(self._hits)}

    @cached_property
    def _longest_starting(self) -> dict[int, str]:
        return {start: key for start, _, key in reversed(self._hits)}


def is_whole_cell(body: Body, start: int, end: int) -> bool:
    if not body.tables:
        return False
    opens = start == 0 or body.text.endswith(("| ", "\n"), 0, start)
    closes = end == len(body.text) or body.text.startswith((" |", "\n"), end)
    return opens and closes and overlaps(body.tables, start, end)
