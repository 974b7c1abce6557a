"""A web page as Markdown."""

import re
import warnings
from copy import copy
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import ATX, MarkdownConverter

from rulebinder.errors import source_error
from rulebinder.readers.cells import MOST_COLUMNS
from rulebinder.readers.plain import escaped

DEEPEST, LONGEST_NUMBERED = 120, 200
_HIDES = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_AT_RULE = re.compile(r"@[^{}@]*+\{(?:[^{}]++|\{[^{}]*+\})*+\}")
_CLASS_RULE = re.compile(r"(?:^|(?<=\}))\s*+\.([\w-]++)\s*+\{([^{}]*+)\}")
_NOTE_ID = re.compile(r"fn|(?:foot|end)note|cite_note")
_NOT_CONTENT = (
    "head, script, style, template, noscript, svg, iframe, nav, button, select, [hidden], "
    "[role=navigation], a.headerlink, a.anchor, .mw-editsection"
)
_WHOLE_PARAGRAPHS = ("dt", "dd", "summary", "aside", "header", "footer", "main", "center", "figure")
_BOLD_SEAM = re.compile(r"(?<![\\*])\*{4}(?!\*)")
_SPLIT_CALLOUT = re.compile(r"^(>.*|\[![\w-]+\])\n\n(?=>)|^(>? ?\[![\w-]+\])\n\n", re.MULTILINE)


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        """As in plain text: `[[links]]` and `||secrets||` that an author typed still work."""
        text = escaped(text.replace("\xad", "").replace("\0", ""))
        return text.replace("|", "\\|") if {"td", "th"} & parent_tags and "||" not in text else text

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f" {text.strip()} " if "_inline" in parent_tags else f"\n\n{text.strip()}\n\n"

    def convert_hr(self, *_: Any, **__: Any) -> str:
        return "\n\n"


def markdown_of(html: str, file: Path) -> str:
    with warnings.catch_warnings(action="ignore"):  # it suspects XML, or a file's name
        page = BeautifulSoup(html, "lxml")
    _refuse_deep_nesting(page, file)
    for element in (*_hidden(page), *page.select(_NOT_CONTENT)):
        element.extract()
    _inline_footnotes(page)
    _tame_numbers(page, file)
    for element in page.find_all(_WHOLE_PARAGRAPHS):
        element.name = "div"
    for table in page.find_all("table"):
        if table.find(["table", "h1", "h2", "h3", "h4"]):  # it lays out the page
            _make_blocks(table)
        elif table.find(rowspan=True):
            _repeat_tall_cells(table)
    converter = _Converter(
        heading_style=ATX,
        bullets="-",
        table_infer_header=True,
        wrap=True,
        wrap_width=None,
        autolinks=False,
        keep_inline_images_in=["td", "th"],
    )
    markdown = _BOLD_SEAM.sub("", converter.convert_soup(page))
    # In a word processor, each line of a typed quote is a paragraph.
    return _SPLIT_CALLOUT.sub(lambda x: f"{x[1] or x[2]}\n", markdown)


def _hidden(page: Tag) -> list[Tag]:
    sheet = _AT_RULE.sub("", "".join(x.get_text() for x in page.find_all("style")))
    classes = {name for name, rule in _CLASS_RULE.findall(sheet) if _HIDES.search(rule)}
    return [
        element
        for element in page.find_all(lambda x: x.name not in ("html", "body") and bool(x.attrs))
        if _HIDES.search(str(element.get("style")))
        or classes & {*element.get_attribute_list("class")}
    ]


def _inline_footnotes(page: Tag) -> None:
    """Left at the end, a note would fall on the last page, even if its own is secret."""
    notes = {f"#{x['id']}": x for x in page.find_all("li", id=_NOTE_ID)}
    for link in page.find_all("a", href=notes.__contains__) if notes else ():
        note = notes[str(link["href"])].extract()
        link.replace_with(f" ({' '.join(note.get_text().split()).strip('↩︎↑^ ')})")


def _tame_numbers(page: Tag, file: Path) -> None:
    """The converter trusts these, and counts a list's items again for each one."""
    for name, most in (("colspan", 2), ("rowspan", 2), ("start", 9)):
        for element in page.select(f"[{name}]"):
            if not re.fullmatch(f"[0-9]{{1,{most}}}", str(element[name])):
                del element[name]
    for element in page.find_all(["tr", "ol"]):
        items = [child for child in element.contents if isinstance(child, Tag)]
        if element.name == "tr" and len(items) > MOST_COLUMNS:
            raise source_error(file, None, f"has a table with more than {MOST_COLUMNS} columns")
        if element.name == "ol" and len(items) > LONGEST_NUMBERED:
            element.name = "ul"
            for number, item in enumerate(items, int(str(element.get("start", "1")))):
                item.insert(0, f"{number}: ")


def _repeat_tall_cells(table: Tag) -> None:
    """Markdown has no cell of several rows, and without it the rows below would shift left."""
    rows = table.find_all("tr")
    for number, row in enumerate(rows):
        column = 0
        for cell in row.find_all(["td", "th"])[:MOST_COLUMNS]:
            height = int(str(cell.attrs.pop("rowspan", "1")))
            if height > 1 and number + 1 < len(rows):
                below = copy(cell)
                below["rowspan"] = str(height - 1)
                _insert_cell(rows[number + 1], column, below)
            column += _width(cell)


def _insert_cell(row: Tag, column: int, cell: Tag) -> None:
    for other in row.find_all(["td", "th"]):
        if column <= 0:
            other.insert_before(cell)
            return
        column -= _width(other)
    row.append(cell)


def _width(cell: Tag) -> int:
    return int(str(cell.get("colspan", "1")))


def _make_blocks(table: Tag) -> None:
    parts = table.find_all(["thead", "tbody", "tr", "td", "th"])
    for part in [table, *(x for x in parts if x.find_parent("table") is table)]:
        part.name = "div"


def _refuse_deep_nesting(page: Tag, file: Path) -> None:
    level = [page]
    for _ in range(DEEPEST):
        level = [child for parent in level for child in parent.contents if isinstance(child, Tag)]
    if level:
        raise source_error(file, None, f"has elements nested more than {DEEPEST} deep")
