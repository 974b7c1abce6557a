"""Finding `Label: value` pairs, however a book sets them: plain, in bold or in a table."""

import re
from functools import lru_cache
from typing import NamedTuple

from rulebinder.document import Block, unmark
from rulebinder.markup.source import cells_of
from rulebinder.text.names import fold

_BOLD_LABEL = re.compile(r"(?:\*\*|__)[*_]?([^*_\n]{1,40}?)[:：.]?[*_]?(?:\*\*|__)[:：]?")
_PLAIN_LABEL = re.compile(r"([^\W\d](?:[a-z]\.)?[\w '’/-]{0,30}?) ?(?::(?: |$)|：)")
_BULLET = re.compile(r"[>\s]*(?:[-*+•] +)?")
_PIPE_ROW = re.compile(r"\s*\|([^|]{1,40})\|([^|]+)\|\s*$")
_HTML_ROW = re.compile(r"<tr>\s*<t[dh]>([^<]{1,40})</t[dh]>\s*<td>([^<]+)</td>\s*</tr>")
_SEPARATORS = ("|", ";", "·")
_RUN_IN = re.compile(r"([^\W\d][\w'’-]*(?: [\w'’/-]+){0,4})(\. |\s?: |：)(?=\S)")


class Labelled(NamedTuple):
    key: str
    """The label, folded."""
    label: str
    value: str


def opening_label(line: str) -> str:
    """The label of a plain line that starts `Label: `, or nothing."""
    match = _PLAIN_LABEL.match(line)
    return match[1] if match else ""


def run_in_heading(block: Block) -> tuple[str, str] | None:
    """The few words that open a paragraph as its name, and the `.` or `:` after them."""
    match = _RUN_IN.match(unmark(block.lines[0].text[:100])) if block.shape == "paragraph" else None
    if not match or match[1][0].islower():
        return None
    return match[1], "." if "." in match[2] else ":"


def labelled_values(block: Block, known: frozenset[str]) -> tuple[list[Labelled], bool]:
    """Return the block's pairs, and whether they are all that it says."""
    if block.shape == "html":
        return [_pair(*row) for row in _HTML_ROW.findall(block.markdown)], False
    if (
        block.shape == "table"
        and len(block.lines) == 3
        and not _PIPE_ROW.match(block.lines[0].text)
    ):
        titles, _, values = (cells_of(line.text) for line in block.lines)
        return [_pair(unmark(x), value) for x, value in zip(titles, values, strict=False)], False
    if block.shape == "table":
        rows = (_PIPE_ROW.match(line.text) for line in block.lines)
        return [_pair(unmark(row[1]), row[2]) for row in rows if row], False
    if block.shape == "code" or (
        len(block.lines) == 1 and not _may_hold_label(block.lines[0].text)
    ):
        return [], False
    by_line = [_pairs_of_line(line.text, known) for line in block.lines]
    return [pair for pairs in by_line for pair in pairs], all(by_line)


def _may_hold_label(line: str) -> bool:
    start = line[:40]
    return ":" in start or "：" in start or "**" in start[:6] or "__" in start[:6]


@lru_cache(4096)  # a stat line is read more than once, and many entries share it
def _pairs_of_line(line: str, known: frozenset[str]) -> list[Labelled]:
    if line[:1] in " >-*+•" and (bullet := _BULLET.match(line)):
        line = line[bullet.end() :]
    if _BOLD_LABEL.match(line):
        _, *cells = _BOLD_LABEL.split(line)
        pairs = [_pair(*cell) for cell in zip(cells[::2], cells[1::2], strict=True)]
        # Bold words inside a value are not labels.
        is_separate = (value.rstrip().endswith(_SEPARATORS) for value in cells[1:-1:2])
        if all(apart or x.key in known for x, apart in zip(pairs[1:], is_separate, strict=True)):
            return [pair for pair in pairs if pair.value]
        return [_pair(cells[0], _BOLD_LABEL.sub("", line, count=1))]
    if match := _PLAIN_LABEL.match(line):
        return [pair] if (pair := _pair(match[1], line[match.end() :])).value else []
    return []


def _pair(label: str, value: str) -> Labelled:
    label = label.strip(" :：")
    return Labelled(fold(label), label, unmark(value).rstrip(" \\|;,·"))
