"""A source file as readers hand it to the splitter: blocks of Markdown that know their lines."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulebinder.model import NO_LINE, Dropped, Span, Tag

Shape = Literal["heading", "paragraph", "list", "table", "quote", "code", "html"]
NumberedRow = tuple[int, list[str]]
"""The number of a table row's first line, and its cells."""

_BRACKETED = re.compile(r"\[([^\[\]]+)\]")
_HAS_MARKUP = re.compile(r"[*_`\[\\&<]")
_MARKUP = re.compile(
    r"(?=[*_`\[\\&<!])(?:"  # lets the engine skip ordinary letters quickly
    r"\\(?P<escaped>[^\w\s]|_)"
    r"|(?P<entity>&#?\w{1,30};)"
    r"|\[\[(?:[^\[\]|]*\|)?!?(?P<name>[^\[\]]+)\]\]"
    r"|!?\[(?P<label>[^\[\]]*)\]\([^()]*\)"
    r"|(?<![\w*])[*_]{1,3}(?=[^\s*_])|(?<=[^\s*_])[*_]{1,3}(?![\w*])|`"
    r"|<br\s*/?>|<a [^<>]*></a>)"
)


class Line(NamedTuple):
    number: int
    text: str


class Block(NamedTuple):
    """A heading, or a run of lines between blank ones. A heading's line has no `#`."""

    shape: Shape
    lines: Sequence[Line]
    level: int = 0

    @property
    def markdown(self) -> str:
        return self.lines[0].text if len(self.lines) == 1 else "\n".join(x.text for x in self.lines)

    @property
    def text(self) -> str:
        return unmark(self.markdown)


@dataclass(frozen=True, slots=True)
class Document:
    path: str
    """POSIX, and relative to the book's root."""
    blocks: Sequence[Block]
    plain: bool = False
    """Whether the file has no markup for headings, so that they must be recognised."""
    front_matter: Sequence[Tag] = ()
    """A tag for each value of each key. The items of a list are joined by newlines."""
    definitions: Mapping[str, Line] = field(default_factory=dict)
    """Markdown link definitions, which any entry of the document may use."""
    dropped: list[Dropped] = field(default_factory=list)
    numbered: bool = True
    """Whether its lines are the file's own, and not those of a conversion."""
    withheld_lines: Sequence[int] = ()
    """Where secret passages stood that were taken out, in order."""
    is_note: bool = False
    """Whether it is one entry named after its file, as in an Obsidian vault."""

    def drop(self, blocks: Sequence[Block], reason: str) -> None:
        span = Span(self.path, blocks[0].lines[0].number, blocks[-1].lines[-1].number)
        self.dropped.append(
            Dropped(span if self.numbered else Span(self.path, NO_LINE, NO_LINE), reason)
        )


def link_labels(markdown: str) -> list[str]:
    """Whatever stands in square brackets, and so may refer to a link definition."""
    return _BRACKETED.findall(markdown.casefold()) if "[" in markdown else []


def unmark(markdown: str) -> str:
    """Read a title or stat line without emphasis or links. Any other markup stays as text."""
    if _HAS_MARKUP.search(markdown):
        markdown = _MARKUP.sub(_words_of, markdown)
    return markdown.strip()


def _words_of(match: re.Match[str]) -> str:
    if match["entity"]:
        return html.unescape(match["entity"])
    return match["escaped"] or unmark(match["name"] or match["label"] or "")
