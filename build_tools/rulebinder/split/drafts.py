"""Turning finished pieces into drafts."""

import re

from rulebinder.config.knowledge import Knowledge
from rulebinder.document import Document, Line, link_labels
from rulebinder.model import Draft, Span
from rulebinder.split import tags
from rulebinder.split.fields import read_header
from rulebinder.split.headings import kind_called
from rulebinder.split.piece import Piece
from rulebinder.text.names import fold, slug

_PRIORITY = re.compile(r"([1-5])(?:\.0?)?(?:\s+\(.*\))?$")
_NO_LINES = frozenset[int]()
"""Shared, since even an empty set takes as much memory as the rest of a draft."""


def draft_of(piece: Piece, document: Document, book: str, game: Knowledge) -> Draft:
    lines = _body(piece, document)
    numbers = [
        line.number for line in (*lines[:1], *(piece.heading.lines if piece.heading else ()))
    ]
    numbers += [tag.line for tag in piece.tags]
    numbers += [block.lines[-1].number for block in piece.blocks[-1:]]
    piece.facts |= tags.stated_fields(piece.tags)
    header = read_header(piece, game.clues[piece.kind], game)
    priority = _PRIORITY.match(tags.last_value(piece.tags, "Priority"))
    chapters = [piece] * piece.has_children + list(piece.ancestors())
    has_kind_tag = bool(piece.tags and kind_called(fold(tags.last_value(piece.tags, "Kind")), game))
    name = tags.last_value(piece.tags, "Id").rpartition("/")[2] or piece.title
    return Draft(
        id=f"{book}/{slug(name)}",
        book=book,
        section=tags.listed_values(piece.tags, "Filed-under")
        or tuple(chapter.title for chapter in reversed(chapters) if chapter.title),
        kind=piece.kind,
        title=piece.title,
        source=Span(document.path, min(numbers, default=1), max(numbers, default=1)),
        markdown="\n".join(line.text for line in lines),
        lines=tuple(line.number for line in lines),
        aliases=tuple(dict.fromkeys([*tags.listed_values(piece.tags, "Aliases"), *piece.aliases])),
        priority=int(priority[1]) if priority else None,
        keywords=tags.listed_values(piece.tags, "Keywords"),
        fields=header.fields,
        stats=tuple(header.stats),
        stat_lines=frozenset(header.lines) or _NO_LINES,
        tags=tuple(piece.tags),
        short_briefing=tags.last_value(piece.tags, "Briefing").replace("||", "") or None,
        amends=tags.listed_values(piece.tags, "Amends"),
        no_link=tags.listed_values(piece.tags, "No-link"),
        secret=piece.secret,
        numbered=document.numbered,
        has_secret_tags="||" in f"{piece.heading and piece.heading.markdown}{piece.title}"
        or any("||" in tag.value for tag in piece.tags),
        inferred=tuple(sorted(piece.inferred if has_kind_tag else piece.inferred | {"kind"})),
    )


def _body(piece: Piece, document: Document) -> list[Line]:
    lines: list[Line] = []
    for block in piece.blocks:
        if lines:
            lines.append(Line(lines[-1].number, ""))
        if block.shape == "heading":
            lines.append(
                Line(block.lines[0].number, f"{'#' * min(block.level, 6)} {block.markdown}")
            )
        else:
            lines += block.lines
    if document.definitions and lines:
        labels = dict.fromkeys(label for line in lines for label in link_labels(line.text))
        used = [document.definitions[label] for label in labels if label in document.definitions]
        lines += [Line(lines[-1].number, ""), *used] if used else []
    return lines
