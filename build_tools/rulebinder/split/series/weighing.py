"""The members of a series are entries if they read more like entries than like mere parts."""

from collections.abc import Container, Sequence
from statistics import median
from typing import NamedTuple

from rulebinder.model.document import Block, Paragraph, Table
from rulebinder.split.kinds.judge import Judge
from rulebinder.split.kinds.signals import Signals, amounts, is_in_order
from rulebinder.split.labels import FEWEST_NUMBERS, is_number
from rulebinder.split.names import SHORTEST_PASSAGE, Style, bare_name
from rulebinder.split.outline import Outline
from rulebinder.split.segment import Segment, length
from rulebinder.support.config.knowledge import DEFAULT_KIND, TABLE_KIND, Knowledge
from rulebinder.support.text.names import fold, sort_key

FEWEST_MEMBERS, FEWEST_IN_ALPHABET, SEVERAL, MANY = 3, 6, 7, 10
SHORTEST_SENTENCE, LONG_TEXT = 25, 400
MOST_OF_HOST = 2 / 3
NEAR = 8
"""Only so many blocks on each side of a series have a say."""
SIDEBAR = "a sidebar"

PATTERNS = (
    {"an alphabet", "whole sentences"},
    {"many members", "whole passages"},
    {"several members", "items with bullets"},
    {SIDEBAR},
)
"""A series with one of these sets of facts is plainly a list of entries."""
NEVER = frozenset(
    [
        "names of entries",
        "names of fields",
        "legend of a chapter",
        "numbered names",
        "traits of a thing",
    ]
)
"""A series with one of these facts is an index, a legend, a scale or a part of one thing."""
STEPS = frozenset([Style.FULL_STOP.value, "items with numbers", "names of steps"])
"""A series with one of these facts is a procedure or mere prose, unless it is announced."""
SURELY_PARTS, LIKELY_ENTRIES = 300, -50
"""A plain list of entries may read so much more like parts. Any other must read like entries."""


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


def kind_of(series: Series, judge: Judge, outline: Outline) -> str:
    """Return the kind of the members that prove none, or nothing if they are parts."""
    unknown = [x for x in series.members if not x.kind]
    if len(unknown) < (1 if series.form == SIDEBAR else FEWEST_MEMBERS):
        return ""
    signals = signals_of(series, outline)
    if signals.facts & NEVER:
        return ""
    kind, _, part_lead, is_english = next(judge.verdicts(unknown, signals))
    if series.form == SIDEBAR and outline.knowledge.is_record(kind):
        kind = DEFAULT_KIND  # Without stats, a sidebar among things is a rule about them.
    is_announced = any(kind == named for _, named in signals.pointers)
    if signals.facts & STEPS and not is_announced:
        return ""
    if is_announced or has_pattern(signals):
        return "" if is_english and part_lead >= SURELY_PARTS else kind
    return kind if part_lead < LIKELY_ENTRIES else ""


def has_pattern(signals: Signals) -> bool:
    return any(map(signals.facts.issuperset, PATTERNS))


def signals_of(series: Series, outline: Outline) -> Signals:
    """Return what shows of the series as a whole."""
    host, members, form, start, end, heading = series
    knowledge, first = outline.knowledge, host.blocks[start]
    above, below = host.blocks[max(start - NEAR, 0) : start], host.blocks[end : end + NEAR]
    names, sizes = [fold(bare_name(x.title)) for x in members], [length(x.blocks) for x in members]
    tables = (x for x in above + below if isinstance(x, Table))
    in_tables = {fold(row.cells[0].text) for x in tables for row in x.rows if row.cells}
    listed = knowledge.listed_kind(host.title) or next(
        knowledge.kinds_with_field_in(host.title), ""
    )
    is_alphabet = len(names) >= FEWEST_IN_ALPHABET and is_in_order([*map(sort_key, names)])
    has_headings = any(x.heading for x in host.children)
    is_short_preamble = has_headings and isinstance(first, Paragraph) and len(members) < MANY
    facts = {
        form: True,
        "several members": len(members) >= SEVERAL,
        "many members": len(members) >= MANY,
        "an alphabet": is_alphabet or is_interrupted(series, outline),
        "whole sentences": median(sizes) >= SHORTEST_SENTENCE,
        "whole passages": median(sizes) >= SHORTEST_PASSAGE,
        "long texts": median(sizes) >= LONG_TEXT,
        "numbered names": sum(x[-1:].isdigit() for x in names) * 2 > len(names),
        "names in a table": _are_most_in(names, in_tables),
        "names of entries": _are_most_in(names, outline.uses),
        "names of steps": not knowledge.words["steps"].isdisjoint(names),
        "names of fields": _are_most_in(names, knowledge.labels),
        "most of its host": sum(sizes) >= MOST_OF_HOST * (sum(sizes) + length(above + below)),
        "after a colon": above and above[-1].text.endswith(":"),
        "above sub-headings": has_headings,
        "legend of a chapter": is_short_preamble and knowledge.is_record(listed),
        "traits of a thing": not listed
        and len(members) < MANY
        and _is_one_thing(host, above, outline),
        "headed as names": fold(heading) == "name",
    }
    named = [
        ("column of names", knowledge.listed_kind(heading)),
        ("listing", listed),
    ]
    if host.parent and not isinstance(first, Paragraph):
        named.append(("listing above", knowledge.listed_kind(host.parent.title)))
    if is_collection(series, knowledge):
        named.append(("collection", DEFAULT_KIND))
    return Signals(set(), set(), {name for name, holds in facts.items() if holds}, amounts(named))


def is_interrupted(series: Series, outline: Outline) -> bool:
    """A heading that an editor adds amid an alphabet of paragraphs does not end it."""
    first, last = series.members[0].at, series.members[-1].at
    near = filter(None, map(outline.names.get, range(first - NEAR, last + NEAR) if first else ()))
    keys = [sort_key(name.words) for name in near if name.style.value == series.form]
    return len(keys) >= max(FEWEST_IN_ALPHABET, len(series.members) + 1) and keys == sorted(keys)


def is_collection(series: Series, knowledge: Knowledge) -> bool:
    """Under a heading such as "House Rules", short sentences are names, unless they are steps."""
    host = series.host
    return (
        series.form == Style.FULL_STOP.value
        and not knowledge.words["collections"].isdisjoint(fold(host.title).split())
        and not (series.start and host.blocks[series.start - 1].text.endswith(":"))
    )


def _are_most_in(names: Sequence[str], known: Container[str]) -> bool:
    return sum(name in known for name in names) * 2 > len(names)


def _is_one_thing(host: Segment, above: Sequence[Block], outline: Outline) -> bool:
    """A thing has a description or stats above its traits. A table or a bare list has neither."""
    knowledge = outline.knowledge
    if not above or host.kind == TABLE_KIND or (host.kind and knowledge.clues[host.kind].contains):
        return False
    values = (pair.value for block in above for pair in outline.labels.of(block))
    return knowledge.is_record(host.kind) or sum(map(is_number, values)) >= FEWEST_NUMBERS
