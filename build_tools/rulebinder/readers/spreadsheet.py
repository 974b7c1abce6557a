"""CSV or TSV with an entry in each row, as Markdown."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import StringIO
from pathlib import Path

from rulebinder.errors import source_error
from rulebinder.files import MAX_FILE_BYTES
from rulebinder.readers.plain import escaped
from rulebinder.readers.secrecy import is_secret_label
from rulebinder.text.names import fold

SEPARATORS = ",;\t|"
HEADER_ROWS, LONGEST_YES = 12, 6
SHORTEST_TEXT = 40
"""The mean length of a column that is taken for the text, if none is called so."""
_NAMES = re.compile(r"(?:\w+ )?(?:name|title)|entry|spell|item|monster|rule|term")
_TEXTS = re.compile(r"(?:\w+ )?(?:description|text)|desc|body|content|effects?|definition")
_IS_TEXT = re.compile("note|info|name|text|desc")
_NO = ("no", "n", "false", "0", "-", "—", "none", "falsch", "faux", "ложь")
_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_DECLARED_SEPARATOR = re.compile(r'\A"?sep=.+')

Rows = list[tuple[int, list[str]]]


def markdown_of(text: str, file: Path) -> str:
    rows = _rows(_DECLARED_SEPARATOR.sub("", text), file)
    filled = [sum(map(bool, cells)) for _, cells in rows]
    fewest = max(2, 0.75 * max(filled[:HEADER_ROWS], default=0))  # a title fills fewer cells
    start = next((n for n, count in enumerate(filled) if count >= fewest), len(rows))
    if start >= len(rows) - 1:
        raise source_error(file, 1, "needs a header of two or more columns, and rows under it")
    above = [escaped(" ".join(" ".join(cells).split())) for _, cells in rows[:start]]
    header = [" ".join(cell.replace("_", " ").split()) for cell in rows[start][1]]
    body = [(line, cells) for line, cells in rows[start + 1 :] if cells != rows[start][1]]
    name, texts = _columns(header, [cells for _, cells in body])
    parts = [f"# {above[0]}", *above[1:]] if above else []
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
    reader = csv.reader(StringIO(text), delimiter=_separator(text[:50_000]), strict=True)
    rows: Rows = []
    line = 1
    try:
        for cells in reader:
            rows += [(line, [cell.strip() for cell in cells])] * any(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise source_error(file, line, f"a quoted cell is not closed properly: {error}") from error
    return rows


def _separator(sample: str) -> str:
    """The one under which most rows are as wide as the header."""

    def agreement(separator: str) -> tuple[int, int]:
        widths = [len(x) for x in csv.reader(StringIO(sample), delimiter=separator) if x[1:]]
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
        n: sum(map(len, cells[n])) / len(rows) for n in public if fold(header[n]) != "keywords"
    }
    longest = max(means, key=means.__getitem__, default=name)
    return name, texts or [longest] * (means.get(longest, 0) >= SHORTEST_TEXT)


def _entry(
    header: Sequence[str], cells: Sequence[str], name: int, texts: list[int]
) -> Iterator[str]:
    labelled, prose, secrets = list[str](), list[str](), list[str]()
    for column, (label, cell) in enumerate(zip(header, cells, strict=False)):
        words, is_secret = escaped(" ".join(cell.split())), is_secret_label(label)
        if not cell or column == name or (is_secret and fold(cell) in _NO):
            continue
        if is_secret and len(cell) <= LONGEST_YES and not _IS_TEXT.search(fold(label)):
            labelled.insert(0, "Audience: gm")
        elif is_secret:
            secrets.append(f"> [!secret]\n> {words}")
        elif column in texts or not label:
            prose += [escaped(line.strip()) for line in cell.split("\n") if line.strip()]
        else:
            labelled.append(f"**{escaped(label[:1].upper() + label[1:])}:** {words}")
    yield f"### {escaped(' '.join(cells[name].split()))}"
    yield from (*labelled, *prose, *secrets)
