"""A proposal is what one kind of evidence says about one place in a document."""

import math
from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from rulebinder.model.named_struct import NamedStruct

INSIDE = 99
"""An entry that starts at this level stands under the heading above it, whatever its rank."""
CORRECTION = "correction"
"""Every proposal of the strength `CORRECTED` gives this reason."""
RECORD = "record"
"""Text with no headings is cut for this reason, where its lines recur."""
WEIGHED = "wording and place"
"""A kind that nothing proves is chosen for this reason."""


class Strength(IntEnum):
    GUESS = 1
    """The signs lean that way, and no more."""
    WEAK = 2
    """The wording, the chapter or the neighbours clearly suggest it."""
    LIKELY = 3
    """The text fits a pattern that the book repeats."""
    MARKED = 4
    """A heading or a stat line shows it."""
    STRONG = 5
    """The evidence is plain enough to outweigh a heading or a stat line."""
    STATED = 6
    """An editor said so in a tag."""
    CORRECTED = 7
    """The owner said so in a correction."""


class Shape(NamedTuple):
    """Entries that share most of their labels or sub-headings have one shape."""

    at: int
    """The first of them starts at this position."""
    fields: tuple[str, ...]
    """These of their labels are fields."""
    is_stat_block: bool


class Proposal(NamedStruct, frozen=True):
    """A proposal may say several things. Each competes only with others of the same place."""

    at: int
    """The proposal speaks of the block at this position of the outline."""
    strength: Strength
    reason: str
    level: int | None = None
    """An entry starts here, with this rank."""
    joins: int | None = None
    """The text from here on belongs to the entry that holds this earlier position."""
    title: str = ""
    is_title_line: bool = False
    """If so, the block's first line is only the title, and no part of the text."""
    kind: str = ""
    facts: Mapping[str, str] = {}
    """The entry has these fields, by label, though its own text does not state them."""
    shape: Shape | None = None
    part_lead: float = -math.inf
    """The text reads this much more like a mere part of an entry than like one of its kind."""
    aliases: tuple[str, ...] = ()

    @property
    def places_text(self) -> bool:
        """Tell whether it starts an entry or joins one, so that the outline must be cut again."""
        return self.level is not None or self.joins is not None
