"""Turning plain text into Markdown blocks: a line is a paragraph, unless the file is wrapped."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rulebinder.document import Block, Line, Shape
from rulebinder.readers.markdown import shape_of, underlined_heading
from rulebinder.readers.tables import RULE

NARROWEST_WRAP, WIDEST_WRAP = 36, 130
_BULLET = re.compile(r"^(\s*)[•◦▪‣●·–*+-]\s+")
_LIST_MARKER = re.compile(r"\s*(?:-|\d+[.)])\s+")
_FIRST_STEP = re.compile(r"1[.)]")
_SPECIAL = re.compile(r"[\\`<~*_]|&(?=#?\w+;)|^[#=+-]|(?<=\])(?=[(:])\W")
_LABELLED = re.compile(r"[^\W\d][\w ]{0,24}: ")
_BROKEN_OFF = re.compile(r" (?:a|an|the|and|or|of|to|in|with|is|that)$")
_CALLOUT_ALONE = re.compile(r"[>\s]*\[![\w-]+\][-+]?\s*$")


def scan(lines: Sequence[Line], escape: bool) -> list[Block]:
    """With `escape`, characters that Markdown would read as markup stay text."""
    width = _wrap_width(lines)
    blocks: list[Block] = []
    above = Line(0, "")
    for line in lines:
        text = _BULLET.sub(r"\1- ", line.text.replace("\f", "").expandtabs(4).rstrip())
        line = Line(line.number, text)
        if above.text and (heading := underlined_heading(above, line)):
            if len(blocks[-1].lines) == 1:
                blocks[-1] = heading._replace(lines=blocks[-1].lines)
            line = Line(line.number, "")
        elif text:
            _add(blocks, line, above, width, escape)
        above = line
    return blocks


def _add(blocks: list[Block], line: Line, above: Line, width: int, escape: bool) -> None:
    shape = shape_of(line.text)
    shape = "paragraph" if shape == "html" and escape else shape
    if shape == "list" and _is_wrapped_number(blocks, above, line, width):
        shape = "paragraph"
    if shape == "paragraph" and line.text.count(" | ") > 0 and _is_bare_table_row(blocks, line):
        shape = "table"
    written = Line(line.number, _as_markdown(line.text, shape, escape))
    last = blocks[-1] if blocks else None
    if last and isinstance(last.lines, list) and _continues(last.shape, above, shape, line, width):
        last.lines.append(written)
    elif shape == "table" and last and _heads_table(last, above, line):
        blocks[-1] = Block("table", [*last.lines, written])
    else:
        blocks.append(Block(shape, [written]))


def _is_wrapped_number(blocks: list[Block], above: Line, line: Line, width: int) -> bool:
    """As in "(see page" above "43) and so on"."""
    is_number = line.text[0].isdigit() and not _FIRST_STEP.match(line.text)
    return is_number and _stops_short(above, width) and blocks[-1].shape == "paragraph"


def _stops_short(line: Line, width: int) -> bool:
    """Whether it fills the width and ends in the middle of a sentence."""
    return 0 < width * 0.8 <= len(line.text) and line.text[-1].islower()


def _is_bare_table_row(blocks: list[Block], line: Line) -> bool:
    """Rows may lack their outer pipes once a rule under the header has shown them to be a table."""
    in_table = blocks and blocks[-1].shape == "table"
    follows = in_table and blocks[-1].lines[-1].number == line.number - 1
    return bool(follows or RULE.match(line.text))


def _heads_table(last: Block, above: Line, line: Line) -> bool:
    return "|" in above.text and len(last.lines) == 1 and bool(RULE.match(line.text))


def _continues(open_shape: Shape, above: Line, shape: Shape, line: Line, width: int) -> bool:
    if shape == open_shape == "list":
        return True
    if not above.text:
        return False
    if shape != "paragraph":
        return shape == open_shape
    if _CALLOUT_ALONE.match(above.text):
        return True
    if open_shape in ("heading", "table"):
        return False
    text = line.text.lstrip()
    if not width:
        return text[0].islower() and bool(_BROKEN_OFF.search(above.text))
    next_word_did_not_fit = len(above.text) + len(text.split()[0]) >= width * 0.8
    is_in_sentence = _stops_short(above, width) and not _LABELLED.match(above.text)
    if text[0].islower() and (is_in_sentence or not _LABELLED.match(text)):
        return next_word_did_not_fit or len(above.text) > width / 2
    return next_word_did_not_fit and not _LABELLED.match(text)


def _wrap_width(lines: Sequence[Line]) -> int:
    """The column at which the file is wrapped, or 0 where sentences do not run over line ends."""
    lengths = sorted(len(line.text) for line in lines if line.text.strip() and "|" not in line.text)
    width = lengths[len(lengths) * 95 // 100] if lengths else 0
    if not NARROWEST_WRAP <= width <= WIDEST_WRAP:
        return 0
    run_over = sum(
        len(above.text) > width / 2
        and above.text.rstrip()[-1:] not in ".!?:"
        and line.text.lstrip()[:1].islower()
        and not _LABELLED.match(line.text)
        for above, line in pairwise(lines)
    )
    return width if run_over >= max(1, len(lengths) / 10) else 0


def _as_markdown(text: str, shape: Shape, escape: bool) -> str:
    if shape == "table" and RULE.match(text):
        return text.strip()
    marker = _LIST_MARKER.match(text) if shape == "list" else None
    start = marker[0] if marker else ""
    words = text[len(start) :].strip()
    # Markdown reads an indent of four as code, and any smaller one nests a list.
    start = start.lstrip().rjust(len(start.lstrip()) + 3 * start.startswith("  "))
    return start + (escaped(words) if escape else words)


def escaped(words: str) -> str:
    """Keep as text what Markdown would read as markup, but not our own links and secrets."""
    return _SPECIAL.sub(r"\\\g<0>", words)
