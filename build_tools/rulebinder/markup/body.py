"""A `Body` is an entry's plain text, with its HTML as marks at offsets in that text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import Enum
from html import escape
from operator import itemgetter
from typing import NamedTuple

from rulebinder.model import Term
from rulebinder.model.named_struct import NamedStruct

Range = tuple[int, int]
Mark = tuple[int, int, int, str]
"""A mark has a start, a layer, an end and HTML. The HTML replaces `text[start:end]`, if any."""

# Layers order the marks at one offset, so that links nest in terms and terms in the author's tags.
TERM_CLOSE, AUTHORED, TERM_OPEN, LINK = range(4)


class Wants(Enum):
    NAME = "[[Name]]"
    ADDRESS = "[text](address)"
    IMAGE = "![text](address)"
    IMAGE_IN_LINK = "[![text](address)](address)"
    NO_LINK = "[[!Name]]"


PICTURES = (Wants.IMAGE, Wants.IMAGE_IN_LINK)


class Reference(NamedTuple):
    """A reference is something that the author pointed at, which only the world can resolve."""

    wants: Wants
    target: str
    start: int
    end: int
    line: int
    slots: tuple[int, int] | None
    """These index the empty marks around its words, and are None where the page omits the words."""


class Body(NamedStruct, frozen=True):
    text: str
    marks: list[Mark]
    closed: list[Range]
    """No link may be added in these ranges: code, headings, links and what the page omits."""
    tables: list[Range]
    secrets: list[Range]
    italics: dict[int, int]
    """This maps the start of each italic run to its end."""
    line_offsets: list[int]
    line_numbers: list[int]
    references: list[Reference]
    terms: list[Term]
    passing_terms: list[str]
    """These are the anchors of the terms that stand in mid-paragraph."""
    labels: list[Range]
    """The run-in terms stand here."""

    def line_at(self, offset: int) -> int:
        return self.line_numbers[bisect_right(self.line_offsets, offset) - 1]

    def html(self, marks: list[Mark]) -> str:
        """Weave `marks`, which are the body's own with links added, into the text."""
        text, parts, done = self.text, [], 0
        plain = "&" not in text and "<" not in text and ">" not in text
        for start, _, end, html in sorted(marks, key=itemgetter(0, 1)):
            if start > done:
                parts.append(text[done:start] if plain else escape(text[done:start], quote=False))
            if end > done:
                done = end
            parts.append(html)
        parts.append(text[done:] if plain else escape(text[done:], quote=False))
        return "".join(parts)


def overlaps(ranges: Sequence[Range], start: int, end: int) -> bool:
    """Return whether any of the sorted, disjoint `ranges` shares a character with `start:end`."""
    before = bisect_left(ranges, (end,))
    return before > 0 and ranges[before - 1][1] > start


def is_cut(cuts: Sequence[int], start: int, end: int) -> bool:
    """Return whether one of the sorted offsets `cuts` lies strictly inside `start:end`."""
    after = bisect_right(cuts, start)
    return after < len(cuts) and cuts[after] < end
