"""This module spells blocks as Markdown that reads back the same, for world.json and `import`."""

import re
from collections.abc import Iterator, Sequence

from rulebinder.markup.spelling import Place, spelled
from rulebinder.model.document import (
    QUOTE,
    Block,
    Callout,
    Cell,
    Code,
    Heading,
    Line,
    List,
    Paragraph,
    Row,
    Table,
    first_line,
)

Numbered = tuple[int, str]
_RULES = {"": "---", "left": ":--", "center": ":-:", "right": "--:"}
_OPENS_BLOCK = re.compile(
    r"[#>|=]|[-+](?=[\s-]|$)|:(?=[: ])|[!?](?=[!?]{2})|\d{1,9}(?=[.)](?: |$))"
)
_TICKS = re.compile("`{3,}")


def markdown_of(blocks: Sequence[Block]) -> tuple[str, tuple[int, ...]]:
    """Return the text, and the source line of each of its lines."""
    numbers, texts = zip(*lines, strict=True) if (lines := _blocks(blocks)) else ((), ())
    return "\n".join(texts), numbers


def _blocks(blocks: Sequence[Block], *, is_item: bool = False) -> list[Numbered]:
    lines: list[Numbered] = []
    above: Block | None = None
    is_second = False
    for block in blocks:
        is_tight = is_item and type(block) is List and block.start in (None, 1)
        if above and not (is_tight and type(above) is Paragraph):
            lines.append((lines[-1][0] if lines else 0, ""))
        if type(block) is Paragraph:
            _add_paragraph(block.lines, lines)
        elif type(block) is List:
            is_second = type(above) is List and not is_second
            lines += _list(block, is_second)
        else:
            lines += _other_block(block)
        above = block
    return lines


def _other_block(block: Block) -> Iterator[Numbered]:
    match block:
        case Heading():
            words = re.sub("#$", r"\\#", spelled(block.line.runs))
            yield block.line.number, f"{'#' * min(block.level, 6)} {words}"
        case Table():
            yield from _pipe_table(block) if _is_regular(block) else _html_table(block)
        case Callout():
            yield from _callout(block)
        case Code():
            fence = "`" + max(["``", *_TICKS.findall(block.text)], key=len)
            lines = [fence + block.language.replace("`", ""), *block.text.split("\n"), fence]
            yield from enumerate(lines, block.number)
        case _:
            yield first_line(block), "---"


def _add_paragraph(own: Sequence[Line], lines: list[Numbered]) -> None:
    first = len(lines)
    for line in own:
        if len(lines) > first and not line.is_wrapped:
            lines[-1] = lines[-1][0], f"{lines[-1][1]}  "
        text = spelled(line.runs).strip(" \t")
        if not text[:1].isalpha() and (found := _OPENS_BLOCK.match(text)) and text[:2] != "||":
            edge = found.end() if text[0].isdigit() else 0
            text = f"{text[:edge]}\\{text[edge:]}"
        lines.append((line.number, text))


def _list(block: List, is_second: bool) -> Iterator[Numbered]:
    """A list straight under another takes other markers, or the two would be read as one."""
    bullet, stop = "*)" if is_second else "-."
    for at, item in enumerate(block.items):
        marker = f"{bullet} " if block.start is None else f"{block.start + at}{stop} "
        for number, text in _blocks(item, is_item=True):
            yield number, marker + text if text else ""
            marker = " " * len(marker)


def _callout(callout: Callout) -> Iterator[Numbered]:
    if callout.kind != QUOTE or callout.title:
        kind = re.sub(r"[^\w-]", "-", callout.kind) or "note"
        title = f" {spelled(callout.title.runs)}" if callout.title else ""
        yield callout.title.number if callout.title else callout.number, f"> [!{kind}]{title}"
        if callout.blocks and not isinstance(callout.blocks[0], Paragraph):
            yield callout.number, ">"
    elif not callout.blocks:
        yield callout.number, ">"
    for number, text in _blocks(callout.blocks):
        yield number, f"> {text}" if text else ">"


def _is_regular(table: Table) -> bool:
    """A pipe table has one row of headers, no spans, and each row on one line."""
    header = table.rows[0].cells
    for at, row in enumerate(table.rows):
        if len(row.cells) != len(header):
            return False
        for cell, above in zip(row.cells, header, strict=True):
            is_spanning = cell.columns > 1 or cell.rows > 1
            if cell.is_header != (at == 0) or cell.align != above.align or is_spanning:
                return False
            for line in cell.lines:
                if line.number != row.number:
                    return False
    return True


def _pipe_table(table: Table) -> Iterator[Numbered]:
    def written(row: Row) -> Numbered:
        cells = " | ".join([_cell(cell, "cell") for cell in row.cells])
        return row.number, f"| {cells} |"

    header, *rows = table.rows
    yield written(header)
    yield header.number, f"|{'|'.join([_RULES[cell.align] for cell in header.cells])}|"
    yield from map(written, rows)


def _html_table(table: Table) -> Iterator[Numbered]:
    """Cells that shared a source line share a line here too."""
    yield table.rows[0].number, "<table>"
    for row in table.rows:
        number, html = None, "<tr>"
        for cell in row.cells:
            own_number = cell.lines[0].number if cell.lines else row.number
            if number is not None and own_number != number:
                yield number, html
                html = ""
            number, html = own_number, html + _html_cell(cell)
        if number is not None:
            yield number, f"{html}</tr>"
    yield table.rows[-1].number, "</table>"


def _html_cell(cell: Cell) -> str:
    tag = "th" if cell.is_header else "td"
    align = f' align="{cell.align}"' if cell.align else ""
    return f"<{tag}{cell.span_attributes}{align}>{_cell(cell, 'html')}</{tag}>"


def _cell(cell: Cell, place: Place) -> str:
    if len(cell.lines) == 1:
        return spelled(cell.lines[0].runs, place)
    parts: list[str] = []
    for line in cell.lines:
        parts += (" " if line.is_wrapped else "<br>", spelled(line.runs, place))
    return "".join(parts[1:])
