"""All that rendering and linking may read of a draft."""

from typing import NamedTuple

from rulebinder.model import Draft


class Wording(NamedTuple):
    """It counts rows of its own Markdown, so an edit above the entry changes nothing in it."""

    id: str
    url: str
    book: str
    path: str
    section: tuple[str, ...]
    kind: str
    title: str
    has_title: bool
    aliases: tuple[str, ...]
    keywords: tuple[str, ...]
    """Only those that an editor wrote."""
    amends: tuple[str, ...]
    no_link: tuple[str, ...]
    markdown: str
    rows: int
    stat_rows: tuple[int, ...]


def wording_of(x: Draft) -> Wording:
    stats = x.stat_lines
    stat_rows = tuple([row for row, line in enumerate(x.lines) if line in stats]) if stats else ()
    return Wording(
        x.id,
        x.url,
        x.book,
        x.source.path,
        x.section,
        x.kind,
        x.title,
        x.has_title,
        x.aliases,
        () if "keywords" in x.inferred else x.keywords,
        x.amends,
        x.no_link,
        x.markdown,
        len(x.lines),
        stat_rows,
    )
