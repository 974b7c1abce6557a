"""CSV or TSV with an entry in each row, as Markdown."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO
from pathlib import Path
from typing import Literal

from rulebinder.errors import source_error
from rulebinder.files import MAX_FILE_BYTES
from rulebinder.readers.plain import escaped
from rulebinder.text.names import fold, is_total, slug
from rulebinder.text.secrecy import is_secret_label

SEPARATORS = ",;\t|"
HEADER_ROWS, LONGEST_YES, MOST_COLUMNS = 12, 6, 1000
SHORTEST_TEXT = 40
"""The mean length of a column that is taken for the text, if none is called so."""
_NAMES = re.compile(r"(?:\w+ )?(?:name|title)|entry|spell|item|monster|rule|term")
_TEXTS = re.compile(r"(?:\w+ )?(?:description|text)|desc|body|content|effects?|definition")
_IS_TEXT = re.compile("note|info|name|text|desc")
_NO = ("no", "n", "false", "0", "-", "—", "none", "falsch", "faux", "ложь", "nein", "non", "нет")
_AMOUNT = re.compile(r"[\d\W]+(?:[a-zA-Z]{1,3}\.?|[eE][-+]?\d+)?")
_SECRET = "Audience: gm"
_LEFT_OUT = "<!-- -->"
"""As a comment, a row that is no entry is reported as dropped."""
_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_OPENS_WITH_SPEECH = re.compile(r'(?:^|\t)"(?:[^"\t\n]|"")*+"[^\t\n]', re.MULTILINE)
_WRAPPING = re.compile(r'\A"?sep=.+|\A```\w*|\n```\s*\Z')
"""Excel's line that names the separator, or the code fence of a sheet pasted from a chat."""

Rows = list[tuple[int, list[str]]]


def markdown_of(text: str, file: Path) -> str:
    rows = _rows(_WRAPPING.sub("", text), file)
    start = _header_row([cells for _, cells in rows])
    if start >= len(rows) - 1:
        raise source_error(file, 1, "needs a header of two or more columns, and rows under it")
    lines = [" ".join(" ".join(cells).split()) for _, cells in rows[:start]]
    above = [escaped(line) for line in lines if not line.startswith("#")]
    header = [" ".join(cell.replace("_", " ").split()) for cell in rows[start][1]]
    below = [x for x in rows[start + 1 :] if x[1] != rows[start][1] and not _is_unticked(x[1])]
    body = [(line, cells) for line, cells in below if not _is_total(cells)]
    name, texts = _columns(header, [cells for _, cells in body])
    parts = [f"# {above[0]}", *above[1:]] if above else []
    parts += [_LEFT_OUT] * (len(above) < len(lines) or len(body) < len(below))
    parts.append(f"## {escaped(file.stem.replace('_', ' ').title())}")
    for line, cells in body:
        if any(cells[len(header) :]):
            raise source_error(file, line, "has more cells than the header; is a quote missing?")
        if not cells[name:] or not cells[name]:
            raise source_error(file, line, f"has no name under {header[name]!r}")
        if error := next(filter(_ERROR.fullmatch, cells), None):
            raise source_error(file, line, f"holds the spreadsheet's error {error}; mend that cell")
        parts += _entry(header, cells, name, texts)
    return "\n\n".join(parts)


def _rows(text: str, file: Path) -> Rows:
    csv.field_size_limit(MAX_FILE_BYTES)
    separator = _separator(text[:50_000])
    quoting: Literal[0, 3] = csv.QUOTE_NONE if _is_unquoted(text, separator) else csv.QUOTE_MINIMAL
    reader = csv.reader(
        StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    rows: Rows = []
    line = 1
    try:
        for cells in reader:
            rows += [(line, [cell.strip() for cell in cells])] * any(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise source_error(file, line, f"a quoted cell is not closed properly: {error}") from error
    width = max((_width(cells) for _, cells in rows), default=0)
    if width > MOST_COLUMNS:
        raise source_error(file, None, f"has more than {MOST_COLUMNS:,} columns")
    return [(line, cells[:width]) for line, cells in rows]


def _is_unquoted(text: str, separator: str) -> bool:
    """Many programs write TSV with a row on each line, and quotation marks as mere text."""
    if separator != "\t" or not _OPENS_WITH_SPEECH.search(text):
        return False
    return len({line.count("\t") for line in text.split("\n") if line.strip()}) == 1


def _width(cells: Sequence[str]) -> int:
    """A spreadsheet may save thousands of empty cells after the last one in use."""
    return next(n for n in range(len(cells), 0, -1) if cells[n - 1])


def _header_row(rows: Sequence[Sequence[str]]) -> int:
    """A title fills fewer cells. The corner above a column of row numbers may be empty."""
    filled = [sum(map(bool, cells)) for cells in rows[:HEADER_ROWS]]
    fewest = max(2, 0.75 * max(filled, default=0))
    for number, cells in enumerate(rows[:HEADER_ROWS]):
        if filled[number] >= max(2, fewest - 1) and "name" in map(fold, cells):
            return number
    return next((n for n, x in enumerate(rows) if sum(map(bool, x)) >= fewest), len(rows))


def _is_unticked(cells: Sequence[str]) -> bool:
    """A column of tick boxes runs on below the last entry."""
    return not cells[0] and all(fold(cell) in _NO for cell in cells if cell)


def _is_total(cells: Sequence[str]) -> bool:
    label, *others = filter(None, cells)
    return bool(is_total(label) and others and all(map(_AMOUNT.fullmatch, others)))


def _separator(sample: str) -> str:
    """The one under which most rows are as wide as the header."""

    def agreement(separator: str) -> tuple[int, int]:
        rows = csv.reader(StringIO(sample), delimiter=separator, skipinitialspace=True)
        widths = [len(cells) for cells in rows if cells[1:]]
        return (Counter(widths)[widths[0]], widths[0]) if widths else (0, 0)

    return max(SEPARATORS, key=agreement)


def _columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> tuple[int, list[int]]:
    """Which holds an entry's name, and which hold its text."""
    cells = [[row[n] for row in rows if row[n:] and row[n]] for n in range(len(header))]
    public = [n for n, label in enumerate(header) if not is_secret_label(label)]
    worded = (n for n in public if not all(map(str.isdigit, cells[n])))
    named = [n for n in public if _NAMES.fullmatch(fold(header[n]))]
    name = min(
        named, key=lambda n: fold(header[n]) not in ("name", "title"), default=next(worded, 0)
    )
    public = [n for n in public if n != name]
    texts = [n for n in public if _TEXTS.fullmatch(fold(header[n]))]
    means = {
        n: sum(map(len, cells[n])) / (len(rows) or 1)
        for n in public
        if fold(header[n]) != "keywords"
    }
    longest = max(means, key=means.__getitem__, default=name)
    return name, texts or [longest] * (means.get(longest, 0) >= SHORTEST_TEXT)


def _entry(
    header: Sequence[str], cells: Sequence[str], name: int, texts: list[int]
) -> Iterator[str]:
    labelled, prose, secrets = list[str](), list[str](), list[str]()
    for column, (label, cell) in enumerate(zip(header, cells, strict=False)):
        words, is_secret = escaped(" ".join(cell.split())), is_secret_label(label)
        is_row_number = not (column or label) and cell.isdigit()
        if not cell or column == name or is_row_number or (is_secret and fold(cell) in _NO):
            continue
        if is_secret and len(cell) <= LONGEST_YES and not _IS_TEXT.search(fold(label)):
            labelled.insert(0, _SECRET)
        elif is_secret:
            secrets.append(f"> [!secret]\n> {words}")
        elif column in texts or not label:
            prose += [escaped(line.strip()) for line in cell.split("\n") if line.strip()]
        else:
            labelled.append(f"**{escaped(label[:1].upper() + label[1:])}:** {words}")
    yield f"### {escaped(' '.join(cells[name].split()))}"
    if not prose and set(labelled) <= {_SECRET}:  # a heading with no text or tag would be dropped
        yield f"Id: {slug(cells[name])}"
    yield from (*labelled, *prose, *secrets)
