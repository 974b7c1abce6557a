"""These signals show what a series is as a whole, beside those of each member."""

from collections.abc import Container, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from rulebinder.model.document import Block, Paragraph, Table
from rulebinder.split.kinds.signals import Signals, amounts, is_in_order
from rulebinder.split.labels import FEWEST_NUMBERS, is_number
from rulebinder.split.names import SHORTEST_PASSAGE, Style, bare_name
from rulebinder.split.outline import Outline
from rulebinder.split.segment import Segment, length
from rulebinder.support.config.knowledge import DEFAULT_KIND, TABLE_KIND, Knowledge
from rulebinder.support.text.names import fold, sort_key

FEWEST_SENTENCES, FEWEST_IN_ALPHABET, SEVERAL, MANY = 4, 6, 7, 10
SHORTEST_SENTENCE, LONG_TEXT = 25, 400
MOST_OF_HOST = 2 / 3
NEAR = 8
"""Only so many blocks on each side of a series have a say."""
SIDEBAR = "a sidebar"

Facts = Mapping[str, object]
"""A fact holds if its value is true."""


class Series(NamedTuple):
    """Some paragraphs, items or rows of an entry each name something and explain it."""

    host: Segment
    members: list[Segment]
    """Those whose stats or names prove a kind have it, and the others have none yet."""
    form: str
    start: int
    end: int
    """The series stands in these blocks of its host."""
    heading: str = ""
    """A table's column of names has this heading."""


def signals_of(series: Series, outline: Outline) -> Signals:
    host, knowledge = series.host, outline.knowledge
    by_field = knowledge.kinds_with_field_in(host.title)
    listed = knowledge.listed_kind(host.title) or next(by_field, "")
    named = [("listing", listed), ("column of names", knowledge.listed_kind(series.heading))]
    if host.parent and not isinstance(host.blocks[series.start], Paragraph):
        named.append(("listing above", knowledge.listed_kind(host.parent.title)))
    if is_collection(series, knowledge):
        named.append(("collection", DEFAULT_KIND))
    names = [fold(bare_name(member.title)) for member in series.members]
    facts = {
        **_of_members(series, names, outline),
        **_of_surroundings(series, names, listed, outline),
    }
    return Signals(set(), set(), {name for name, holds in facts.items() if holds}, amounts(named))


def _of_members(series: Series, names: Sequence[str], outline: Outline) -> Facts:
    knowledge = outline.knowledge
    size = median(length(member.blocks) for member in series.members)
    is_alphabet = len(names) >= FEWEST_IN_ALPHABET and is_in_order([*map(sort_key, names)])
    return {
        series.form: True,
        "headed as names": fold(series.heading) == "name",
        "several members": len(names) >= SEVERAL,
        "many members": len(names) >= MANY,
        "an alphabet": is_alphabet or is_interrupted(series, outline),
        "whole sentences": size >= SHORTEST_SENTENCE,
        "whole passages": size >= SHORTEST_PASSAGE,
        "long texts": size >= LONG_TEXT,
        "numbered names": sum(name[-1:].isdigit() for name in names) * 2 > len(names),
        "names of entries": _are_most_in(names, outline.uses),
        "names of fields": _are_most_in(names, knowledge.labels),
        "names of steps": not knowledge.words["steps"].isdisjoint(names),
    }


def _of_surroundings(series: Series, names: Sequence[str], listed: str, outline: Outline) -> Facts:
    """`listed` is the kind that the host's title announces, if any."""
    host, members, _, start, end, _ = series
    above, below = host.blocks[max(start - NEAR, 0) : start], host.blocks[end : end + NEAR]
    rows = (row for x in above + below if isinstance(x, Table) for row in x.rows if row.cells)
    size, is_few = sum(length(member.blocks) for member in members), len(members) < MANY
    total, is_prose = size + length(above + below), isinstance(host.blocks[start], Paragraph)
    has_headings = any(child.heading for child in host.children)
    return {
        "names in a table": _are_most_in(names, {fold(x.cells[0].text) for x in rows}),
        "most of its host": size >= MOST_OF_HOST * total,
        "after a colon": above and above[-1].text.endswith(":"),
        "a short entry": is_prose and total <= outline.limit,
        "above sub-headings": has_headings,
        "a legend": is_few and is_prose and has_headings and outline.knowledge.is_record(listed),
        "traits of a thing": is_few and not listed and _is_one_thing(host, above, outline),
    }


def is_interrupted(series: Series, outline: Outline) -> bool:
    """A heading that an editor adds amid an alphabet of paragraphs does not end it."""
    first, last = series.members[0].at, series.members[-1].at
    if not first:  # Only named paragraphs have positions.
        return False
    near = [at for at in range(first - NEAR, last + NEAR) if at in outline.names]
    near = [at for at in near if outline.names[at].style.value == series.form]
    hosts = list(dict.fromkeys(outline.owners[at] for at in near))
    if len(hosts) != 2 or hosts[0].is_tagged:
        return False
    keys = [sort_key(outline.names[at].words) for at in near]
    if series.form == Style.FULL_STOP.value:
        is_list = len(keys) >= FEWEST_SENTENCES and _gathers_rules(hosts[0], outline.knowledge)
    else:
        is_list = len(keys) >= FEWEST_IN_ALPHABET
    return is_list and keys == sorted(set(keys))


def is_collection(series: Series, knowledge: Knowledge) -> bool:
    """Under a heading such as "House Rules", short sentences are names, unless they are steps."""
    host = series.host
    return (
        series.form == Style.FULL_STOP.value
        and _gathers_rules(host, knowledge)
        and not (series.start and host.blocks[series.start - 1].text.endswith(":"))
    )


def _gathers_rules(host: Segment, knowledge: Knowledge) -> bool:
    return not knowledge.words["collections"].isdisjoint(fold(host.title).split())


def _are_most_in(names: Sequence[str], known: Container[str]) -> bool:
    return sum(name in known for name in names) * 2 > len(names)


def _is_one_thing(host: Segment, above: Sequence[Block], outline: Outline) -> bool:
    """A thing has a description or stats above its traits. A table or a bare list has neither."""
    knowledge = outline.knowledge
    if not above or host.kind == TABLE_KIND or (host.kind and knowledge.clues[host.kind].contains):
        return False
    values = (pair.value for block in above for pair in outline.labels.of(block))
    return knowledge.is_record(host.kind) or sum(map(is_number, values)) >= FEWEST_NUMBERS
