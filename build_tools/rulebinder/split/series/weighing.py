"""The members of a series are entries if they read more like entries than like mere parts."""

from rulebinder.split.kinds.judge import Judge
from rulebinder.split.kinds.signals import Signals
from rulebinder.split.names import Style
from rulebinder.split.outline import Outline
from rulebinder.split.series.signals import SIDEBAR, Series, is_interrupted, signals_of
from rulebinder.support.config.knowledge import DEFAULT_KIND

FEWEST_MEMBERS = 3
PATTERNS = (
    {"an alphabet", "whole sentences"},
    {"many members", "whole passages"},
    {"several members", "items with bullets"},
    {SIDEBAR},
)
"""A series with one of these sets of facts is plainly a list of entries."""
NEVER = frozenset(
    ["names of entries", "names of fields", "a legend", "numbered names", "traits of a thing"]
)
"""A series with one of these facts is an index, a legend, a scale or a part of one thing."""
STEPS = frozenset([Style.FULL_STOP.value, "items with numbers", "names of steps"])
"""A series with one of these facts is a procedure or mere prose, unless it is announced."""
SURELY_PARTS, LIKELY_ENTRIES = 300, -50
"""A plain list of entries may read so much more like parts. Any other must read like entries."""


def kind_of(series: Series, judge: Judge, outline: Outline) -> str:
    """Return the kind of the members that prove none, or nothing if they are parts."""
    unknown = [x for x in series.members if not x.kind]
    goes_on = is_interrupted(series, outline)
    if len(unknown) < (1 if goes_on or series.form == SIDEBAR else FEWEST_MEMBERS):
        return ""
    signals = signals_of(series, outline)
    if signals.facts & NEVER:
        return ""
    kind, _, part_lead, is_english = next(judge.verdicts(unknown, signals))
    if series.form == SIDEBAR and outline.knowledge.is_record(kind):
        kind = DEFAULT_KIND  # Without stats, a sidebar among things is a rule about them.
    is_announced = goes_on or any(kind == named for _, named in signals.pointers)
    if signals.facts & STEPS and not is_announced:
        return ""
    if is_announced or has_pattern(signals):
        return "" if is_english and part_lead >= SURELY_PARTS else kind
    if kind == DEFAULT_KIND and "a short entry" in signals.facts:
        return ""  # An entry that fits in a briefing is read at a glance.
    return kind if part_lead < LIKELY_ENTRIES else ""


def has_pattern(signals: Signals) -> bool:
    return any(map(signals.facts.issuperset, PATTERNS))
