"""The headings, file and folders above an entry may name its kind."""

from collections.abc import Iterator

from rulebinder.split.outline import Outline
from rulebinder.split.segment import Segment


def naming_titles(parent: Segment | None, outline: Outline) -> Iterator[str]:
    """Yield the names above an entry, the nearest first, through headings that merely group.

    From a heading that recurs, as "Level 1" does, go on past those with text too.
    """
    recurs = False
    for ancestor in (parent, *parent.ancestors()) if parent else ():
        yield ancestor.title
        recurs = recurs or outline.uses[ancestor.name] > 1
        if ancestor.blocks and not recurs:
            return
    yield from outline.places


def kind_named_by(chapter: Segment | None, outline: Outline) -> str:
    return outline.knowledge.chapter_kind(chapter.title) if chapter else ""


def kind_under(parent: Segment | None, outline: Outline) -> str:
    """Return the kind of the entries under `parent`, by the chapter that it is in."""
    titles = naming_titles(parent, outline)
    return next(filter(None, map(outline.knowledge.chapter_kind, titles)), "")
