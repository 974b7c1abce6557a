"""The words of a PDF, as rows that know their place, size and weight."""

import ctypes
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import hypot
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from rulebinder.errors import source_error
from rulebinder.progress import tracked
from rulebinder.readers import pdf_pictures
from rulebinder.readers.plain import escaped
from rulebinder.readers.printed import Page, Row, Run

MOST_PAGES = 5000
FEWEST_WORDS_A_PAGE = 3
WIDEST_SPACE = 1.0
"""In ems. A wider gap parts two cells or columns."""
WIDEST_SPACE_IN_A_CELL = 0.45
SOFT_HYPHEN = "\xad"
_WORD = re.compile(r"[^\s\x00-\x1f\xad\ufffe]+[\x02\xad\ufffe]?")
_MARK = re.compile(r"(?<=[^\d\s])\d[\d,]*(?=\W*$)")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi", re.IGNORECASE)


class Word(NamedTuple):
    text: str
    left: float
    right: float
    down: float
    size: float
    weight: int


class PdfContent(NamedTuple):
    pages: list[Page]
    bookmarks: list[tuple[int, str]]
    """The page and title of each."""
    pictures: list[pdf_pictures.Picture]
    has_more_pictures: bool


def read_pdf(data: bytes, file: Path) -> PdfContent:
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            if len(pdf) > MOST_PAGES:
                raise source_error(file, None, f"has more than {MOST_PAGES:,} pages; split it up")
            pages, placed = _read_pages(pdf, file)
            pictures = list(pdf_pictures.drawn(pdf, placed[: pdf_pictures.MOST_PICTURES]))
            places = ((mark.get_dest(), mark.get_title()) for mark in pdf.get_toc())
            bookmarks = [(place.get_index(), title) for place, title in places if place]
    except pypdfium2.PdfiumError as error:
        is_locked = "password" in str(error).lower()
        problem = "needs a password; save a copy without one" if is_locked else "is a damaged PDF"
        raise source_error(file, None, problem) from error
    weights = Counter(word.weight for page in pages for word in page)
    usual = weights.most_common(1)[0][0] if weights else 0
    rows = [_rows(page, usual) for page in pages]
    return PdfContent(rows, bookmarks, pictures, len(placed) > len(pictures))


def _read_pages(pdf: Any, file: Path) -> tuple[list[list[Word]], list[pdf_pictures.Placed]]:
    pages, placed = [], list[pdf_pictures.Placed]()
    for number, page in enumerate(tracked(pdf, len(pdf), f"Reading {file.name}")):
        pages.append(words := list(_words(page)))
        placed += pdf_pictures.placed_on(page, number, [(x.left, -x.down) for x in words])
        page.close()
    if sum(map(len, pages)) < FEWEST_WORDS_A_PAGE * len(pages):
        raise source_error(file, None, "is a scan, with no text in it; run it through OCR first")
    return pages, pdf_pictures.without_ornaments(placed)


def _words(page: Any) -> Iterator[Word]:
    text_page = page.get_textpage()
    handle, box, matrix = text_page.raw, raw.FS_RECTF(), raw.FS_MATRIX()
    font, origin = ctypes.create_string_buffer(128), (ctypes.c_double(), ctypes.c_double())
    codes = (raw.FPDFText_GetUnicode(handle, at) for at in range(text_page.count_chars()))
    text = "".join([chr(min(code, 0x10FFFF)) for code in codes])
    for word in _WORD.finditer(text):
        first = word.start()
        raw.FPDFText_GetLooseCharBox(handle, word.end() - 1, box)
        raw.FPDFText_GetCharOrigin(handle, first, *origin)
        raw.FPDFText_GetMatrix(handle, first, matrix)
        raw.FPDFText_GetFontInfo(handle, first, font, len(font), None)
        size = abs(raw.FPDFText_GetFontSize(handle, first)) * hypot(matrix.c, matrix.d)
        weight = raw.FPDFText_GetFontWeight(handle, first) + 300 * bool(
            _BOLD_FONT.search(font.value)
        )
        written = _with_mark_apart(word, handle, origin[1].value + size / 5)
        written = written.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if written[-1] in "\x02\ufffe":  # a hyphen at the line's end, kept in "one-on-one"
            written = written[:-1] + "-" * ("-" in written) + SOFT_HYPHEN
        yield Word(written, origin[0].value, box.right, -origin[1].value, round(size, 1), weight)


def _with_mark_apart(word: re.Match[str], handle: Any, raised: float) -> str:
    """Digits that end a word and stand above its line point to a footnote."""
    text, origin = word[0], (ctypes.c_double(), ctypes.c_double())
    if mark := None if text.isalpha() else _MARK.search(text, max(len(text) - 12, 0)):
        raw.FPDFText_GetCharOrigin(handle, word.start() + mark.start(), *origin)
        if origin[1].value > raised:
            return f"{text[: mark.start()]} {text[mark.start() :].translate(_RAISED)}"
    return text


def _rows(words: Sequence[Word], usual_weight: int) -> Page:
    lines: list[list[Word]] = []
    for last, word in zip([None, *words], words, strict=False):
        is_level = last and abs(word.down - last.down) <= min(word.size, last.size) * 0.6
        if not (last and is_level and word.left >= last.left):
            lines.append([])
        lines[-1].append(word)
    rows = [_runs(line, WIDEST_SPACE) for line in lines]
    columns = {round(run[0].left) for runs in rows if runs[2:] for run in runs[1:]}
    for at, runs in enumerate(rows):
        if runs[2:] or (runs[1:] and round(runs[1][0].left) in columns):
            rows[at] = _runs(lines[at], WIDEST_SPACE_IN_A_CELL)
    return [_row(runs, usual_weight) for runs in rows]


def _runs(line: Sequence[Word], widest_space: float) -> list[list[Word]]:
    runs = [[line[0]]]
    for last, word in pairwise(line):
        if word.left - last.right > widest_space * word.size:
            runs.append([])
        runs[-1].append(word)
    return runs


def _row(runs: Sequence[Sequence[Word]], usual_weight: int) -> Row:
    def written(run: Sequence[Word]) -> str:
        groups = groupby(run, lambda word: word.weight > usual_weight + 50)
        texts = ((is_bold, escaped(" ".join(x.text for x in found))) for is_bold, found in groups)
        return " ".join(f"**{text}**" if is_bold else text for is_bold, text in texts)

    def size(run: Sequence[Word]) -> float:
        return max(run, key=lambda word: len(word.text)).size

    return Row([Run(x[0].left, x[-1].right, written(x), size(x)) for x in runs], runs[0][0].down)
