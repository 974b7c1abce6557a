"""A part of an entry that readers look up by name gets a page, and the entry stays whole."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from rulebinder.split.kinds.judge import Judge
from rulebinder.split.names import FEWEST_AS_LABEL, Style, bare_name
from rulebinder.split.outline import Outline
from rulebinder.split.segment import Segment
from rulebinder.split.series.passages import item_series, paragraph_series, sidebar_series
from rulebinder.split.series.rows import row_series
from rulebinder.split.series.weighing import Series, kind_of
from rulebinder.support.text.names import fold


def with_copies(outline: Outline) -> list[Segment]:
    """Put after each segment its copies, unless the book has such an entry already."""
    is_record = outline.knowledge.is_record
    entries = {(x.kind, fold(x.title).partition(" (")[0]): x for x in outline.segments}
    subjects = {name for kind, name in entries if not is_record(kind)}
    copies = defaultdict[Segment, list[Segment]](list)
    for host, copy in _accepted(outline):
        key = copy.kind, fold(copy.title)
        if key not in entries and key[1] not in subjects:
            copies[host].append(copy)
            if not copy.secret:
                entries[key] = copy
    for copy in chain.from_iterable(copies.values()):
        if (bare := bare_name(copy.title)) != copy.title:
            copy.aliases.append(bare)
        if copy.parent:
            copy.parent.children.append(copy)
    return [x for segment in outline.segments for x in (segment, *copies.get(segment, ()))]


def _accepted(outline: Outline) -> list[tuple[Segment, Segment]]:
    """Return each member of a series that is an entry, after its host.

    A row with a price gives way to the paragraph that describes it, which takes over the price.
    """
    judge, found = Judge(outline), list(all_series(outline))
    for series in found:
        kind = kind_of(series, judge, outline)
        for member in series.members:
            member.kind = member.kind or kind
    members = [(series, x) for series in found for x in series.members]
    notes = {(fold(x.title), x.secret): x for y, x in members if y.form == Style.BOLD.value}
    for series, row in members:
        note = notes.get((fold(row.title), row.secret)) if row.facts else None
        if note and (note.kind == row.kind or note.parent is series.host):
            note.kind, note.facts, row.kind = row.kind, row.facts, ""
    return [(series.host, x) for series, x in members if x.kind]


def all_series(outline: Outline) -> Iterator[Series]:
    """A name that recurs is only a label."""
    found = list(_series(outline))
    uses = Counter(fold(x.title) for series in found for x in series.members)
    for series in found:
        own = [x for x in series.members if x.kind or uses[fold(x.title)] < FEWEST_AS_LABEL]
        if own := [x for x in own if x.blocks]:
            yield series._replace(members=own)


def _series(outline: Outline) -> Iterator[Series]:
    """In a thing with stats, names are its traits unless their own form shows a kind."""
    named = outline.named_blocks()
    for host in (x for x in outline.segments if not x.is_tagged):
        paragraphs = paragraph_series(host, named[host], outline) if host in named else ()
        if outline.has_traits(host):
            yield from (x for x in paragraphs if x.form == Style.TITLED.value)
        else:
            yield from (*item_series(host, outline), *paragraphs, *row_series(host, outline))
        yield from sidebar_series(host)
