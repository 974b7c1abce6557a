"""Rules about dice, and the tables that are rolled on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from rulebinder.lint.finding import Fault
from rulebinder.lint.registry import place_of, rule
from rulebinder.lint.rules.shared import place_of_words, some
from rulebinder.markup.body import CELL_SEPARATOR
from rulebinder.model import Entry, World
from rulebinder.text import dice

MOST_RESULTS = 1000
_DIE = r"\d{0,2}d(?:\d{1,4}|%)(?: ?\+ ?\d{0,2}d?\d{1,3})?"
_DIE_HEADER = re.compile(rf"(?:(?:roll|die|result) )?\(?({_DIE})\)?(?: (?:roll|result|total))?")
_HEADER_HINT = re.compile(r"[dD][\d%]+\)?(?: \w+)? \|")
_RANGE = re.compile(r"(\d{1,4})(?: ?(?:[-–—−]|to) ?(\d{1,4}))?(\+| or (?:more|higher))?")
_UP_TO = re.compile(r"(\d{1,4}) or (?:less|lower|fewer)")
# These start at the "d", which the engine can search for quickly.
_AFTER_COUNT = re.compile(r"d(?:(?<=\dd)(?:d?[\dlO]| \d)|(?<=\b[lI]d)\d|(?<=\bd)0\b)")
_PLAIN_ROLL = re.compile(r"[1-9]\d?d[1-9]\d*(?:[.,)]| [a-z(A-Z]| ?[-+−] ?\d)")
_WRITTEN = re.compile(
    r"(?<![\w/#=.-])(?:(?:\d{1,3}|[lI])?dd?[\dlO]{1,4}(?:[kd][hl]\d*)?|\d{1,2}d (?:4|6|8|10|12|20))"
    r"(?![\w/]|-[a-z\d]{4})(?: ?\+ ?\+ ?\d+| \+(?=[.,;)]| *$)|\+(?=[.;]| *$| damage))?",
    re.MULTILINE,
)

Column = list[tuple[str, set[int]]]
"""Each cell under a die, and the results that it covers."""


@rule("warning")
def malformed_dice(world: World) -> Iterator[Fault]:
    """Something that looks like dice cannot be rolled.

    A reader may guess what `2d0`, `1d6 +` or a scanner's `ld8` stood for, and an engine will
    invent it.

    Bad:

    ```markdown
    ## Sling

    A hit deals ld4 damage.
    ```

    Good:

    ```markdown
    ## Sling

    A hit deals 1d4 damage.
    ```
    """
    for entry in world.entries:
        text = f"{entry.text}\n{entry.short_briefing}" if entry.short_briefing else entry.text
        seen = Counter[str]()
        for hint in _AFTER_COUNT.finditer(text):
            start = hint.start()
            while start and hint.start() - start < 4 and text[start - 1].isalnum():
                start -= 1
            if _PLAIN_ROLL.match(text, start) or not (match := _WRITTEN.match(text, start)):
                continue
            try:
                dice.parse(match[0])
            except ValueError as error:
                place = place_of_words(world, entry, match[0], seen[match[0]])
                seen[match[0]] += 1
                yield Fault(place, f"{match[0]!r} cannot be rolled: {error}", entry, match[0])


@rule("warning")
def broken_roll_table(world: World) -> Iterator[Fault]:
    """A roll table has no row for some result, or two rows for one.

    Play stops on that roll. A roll table has a column headed with dice, such as `d100` or `2d6`,
    and `00` stands for 100. It may go on in further columns, or under a repeated header.

    Bad:

    ```markdown
    ## Weather

    | d6  | Sky   |
    |-----|-------|
    | 1–3 | Clear |
    | 5–6 | Rain  |
    ```

    Good:

    ```markdown
    ## Weather

    | d6  | Sky   |
    |-----|-------|
    | 1–4 | Clear |
    | 5–6 | Rain  |
    ```
    """
    for entry in world.entries:
        if CELL_SEPARATOR not in entry.text or not _HEADER_HINT.search(entry.text):
            continue
        for die, found in groupby(_columns(entry.text), lambda pair: pair[0]):
            results = _results(die)
            for table in _tables([column for _, column in found]):
                if fault := _coverage(world, entry, die, results, table):
                    yield fault


def _results(die: str) -> list[int]:
    if digits := re.fullmatch(r"1?d(([468])\2{1,2})", die):  # d66: a die for each digit
        numbers = range(int("1" * len(digits[1])), int(digits[1]) + 1)
        return [n for n in numbers if all("1" <= digit <= digits[2] for digit in str(n))]
    try:
        results = dice.totals(dice.parse(die))
    except ValueError:
        return []
    return list(results) if len(results) <= MOST_RESULTS else []


def _columns(text: str) -> Iterator[tuple[str, Column]]:
    rows = [[cell.strip() for cell in line.split("|")] for line in text.split("\n")]
    for at, header in enumerate(rows):
        for place, cell in enumerate(header if len(header) > 1 else ()):
            die = _DIE_HEADER.fullmatch(cell.lower())
            if not die or not (results := _results(die[1])):
                continue
            below = (rows[n] for n in range(at + 1, len(rows)))
            # A line without a number first is the rest of a cell, or a break in the page.
            body = (
                row for row in takewhile(_is_no_header, below) if row[1:] and row[0][:1].isdigit()
            )
            cells = [row[place] for row in body if row[place:] and row[place].strip("—–-")]
            column = [(cell, _covered(cell, results)) for cell in cells]
            is_numbered = all(numbers for _, numbers in column)
            # Further right, dice may head a column of values, such as damage by die size.
            if len(column) > 1 and is_numbered and (not place or cell == header[0]):
                yield die[1], column


def _is_no_header(row: Sequence[str]) -> bool:
    return len(row) < 2 or (not row[0][:1].isalpha() and not _DIE_HEADER.fullmatch(row[0].lower()))


def _covered(cell: str, results: Sequence[int]) -> set[int]:
    if match := _UP_TO.fullmatch(cell):
        return {int(match[1]), *range(results[0], int(match[1]))}
    covered: set[int] = set()
    for part in re.split(r" ?[,/] ?| or (?=\d)", cell.rstrip(".*")):
        if not (match := _RANGE.fullmatch(part)):
            return set()
        ends = (match[1], match[2] or match[1])
        low, high = int(ends[0]), int(ends[1]) or results[-1]
        low = results[-1] if not low and not int(ends[1]) else low
        covered.update([low], range(low, (results[-1] if match[3] else high) + 1))
    return covered


def _tables(columns: Sequence[Column]) -> list[Column]:
    """Join each column to the one before it, if it goes on from there."""
    tables: list[Column] = []
    for column in columns:
        if tables and min(column[0][1]) > min(tables[-1][0][1]):
            tables[-1] += column
        else:
            tables.append(list(column))
    return tables


def _coverage(
    world: World, entry: Entry, die: str, results: Sequence[int], table: Column
) -> Fault | None:
    rows = Counter(number for _, numbers in table for number in numbers)
    if table[0][0] in ("0", "00") or table[0][0].startswith("00"):  # counted from nought
        rows.update(() if rows[results[-1]] else results[-1:])
    if die.endswith(("d44", "d66", "d88")) and set(rows) - set(results) and rows[1]:
        results = range(1, results[-1] + 1)
    gaps = [number for number in results if not rows[number]]
    overlaps = [number for number in results if rows[number] > 1]
    if not gaps and not overlaps:
        return None
    faults = [f"no row for {_spans(gaps)}"] if gaps else []
    faults += [f"more than one row for {_spans(overlaps)}"] if overlaps else []
    first = min(gaps + overlaps)
    holding = [cell for cell, numbers in table if first in numbers]
    later = [cell for cell, numbers in table if min(numbers) > first]
    cell = (holding[1:] or later or [table[-1][0]])[0]
    message = f"the {die} table in {entry.title!r} has {' and '.join(faults)}"
    return Fault(place_of(world, entry, _line_of(entry, die, cell)), message, entry, cell)


def _line_of(entry: Entry, die: str, cell: str) -> int | None:
    whole_cell = re.compile(rf"(?:^|[|>])[ *]*{re.escape(cell)}[ *]*[|<]", re.MULTILINE)
    match = whole_cell.search(entry.markdown, max(entry.markdown.lower().find(die), 0))
    return entry.lines[entry.markdown.count("\n", 0, match.start())] if match else None


def _spans(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda x: x[1] - x[0])]
    return some([f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs])
