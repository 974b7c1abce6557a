"""In text that has lost its headings, a line that recurs opens or closes each record.

Closing lines are found across headings, so a heading that an editor adds ends only its own record.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import mode
from typing import NamedTuple

from rulebinder.model.document import Block, Paragraph, Table
from rulebinder.split.kinds.proof import proven_kind, stats_at
from rulebinder.split.labels import opening_label
from rulebinder.split.outline import Outline
from rulebinder.split.proposals import INSIDE, RECORD, Proposal, Strength
from rulebinder.split.segment import Segment
from rulebinder.support.config.knowledge import Knowledge
from rulebinder.support.text.names import fold

FEWEST_RECORDS = 3
FEWEST_LOOSE = 8
"""So many paragraphs in a row among records are entries of one paragraph each."""
PROSE, TABLE = "", "|"


class _Place(NamedTuple):
    at: int
    block: Block
    segment: Segment

    @property
    def is_under_heading(self) -> bool:
        return bool(self.segment.title) and self.at == self.segment.positions[0]


@dataclass(slots=True)
class _Record:
    prose: list[_Place] = field(default_factory=list)
    closing: list[_Place] = field(default_factory=list)
    closer: str = PROSE

    @property
    def is_whole(self) -> bool:
        """Tell whether it has a sentence before its closing lines, and no heading."""
        opening = self.prose[0].block.text if self.prose else ""
        return opening.endswith((".", "。")) and not self.has_heading

    @property
    def has_heading(self) -> bool:
        return any(place.is_under_heading for place in (*self.prose, *self.closing))


def opening_lines(outline: Outline) -> Iterator[Proposal]:
    """Where the same stats start again and again, each time above prose, each starts an entry."""
    for segment in outline.segments:
        blocks = segment.blocks
        if len(blocks) < 2 * FEWEST_RECORDS or segment.is_tagged:
            continue
        if not (first := stats_at(blocks, 0, outline) or stats_at(blocks, 1, outline)):
            continue
        starts = [at for at in range(len(blocks)) if stats_at(blocks, at, outline) == first]
        if len(starts) >= FEWEST_RECORDS and not outline.labels.of(blocks[-1]):
            level = segment.level if starts[0] == 0 and segment.title else INSIDE
            cuts = (segment.positions[at] for at in starts if at)
            yield from (Proposal(at, Strength.LIKELY, "opening stat line", level) for at in cuts)


def closing_lines(outline: Outline) -> Iterator[Proposal]:
    """Prose that ends in the same lines again and again is cut after each such ending."""
    flat = (x for x in outline.segments if outline.document.plain or not x.title)
    segments = [x for x in flat if x.title or not (x.blocks and stats_at(x.blocks, 0, outline))]
    places = [
        _Place(*each, x) for x in segments for each in zip(x.positions, x.blocks, strict=True)
    ]
    found = _records(places, outline.knowledge)
    runs = [list(run) for _, run in groupby(found, lambda record: record.closer)]
    headless = _headless(runs, segments)
    for run in runs if headless else ():
        for entries in _entries(run):
            yield from _cuts([x for x in entries if x[0].segment in headless], outline)


def _records(places: Sequence[_Place], knowledge: Knowledge) -> list[_Record]:
    texts = [x.block.text if isinstance(x.block, Paragraph) else "" for x in places]
    labels = [fold(opening_label(text)) for text in texts]
    uses = Counter(label for label in labels if label not in knowledge.words["prose_labels"])
    found = [_Record()]
    for place, text, label in zip(places, texts, labels, strict=True):
        closer = f"{label}:" if label and uses[label] > 1 else _closing_kind(text, knowledge)
        closer = TABLE if isinstance(place.block, Table) else closer
        if found[-1].closing and (closer in (PROSE, TABLE) or found[-1].closer == TABLE):
            found.append(_Record())
        (found[-1].closing if closer else found[-1].prose).append(place)
        found[-1].closer = closer
    return found


def _closing_kind(text: str, knowledge: Knowledge) -> str:
    kinds = knowledge.clues.items()
    return next((kind for kind, x in kinds if any(y.fullmatch(text) for y in x.closing_lines)), "")


def _headless(runs: Sequence[Sequence[_Record]], segments: Sequence[Segment]) -> set[Segment]:
    """Return the segments that hold records. In a text with no headings, that is all of it."""
    found: set[Segment] = set()
    for run in (x for x in runs if x[0].closer not in (PROSE, TABLE)):
        bare = [list(group) for is_whole, group in groupby(run, lambda x: x.is_whole) if is_whole]
        if any(len(records) >= FEWEST_RECORDS for records in bare):
            found.update(record.closing[0].segment for records in bare for record in records)
    # The few headings that an editor adds each stand above a long stretch.
    loose = [x for x in segments if not x.title or len(x.blocks) >= FEWEST_LOOSE]
    is_flat = found and (segments[0] in loose or segments[0].is_tagged)
    return found.union(loose) if is_flat else found


def _entries(run: Sequence[_Record]) -> tuple[list[list[_Place]], list[list[_Place]]]:
    """Return the loose paragraphs before a run of like records, and the records."""
    first = run[0]
    usual = 0 if first.closer in (TABLE, PROSE) else mode(len(x.prose) for x in run[1:] or run)
    usual = usual if run[1:] else min(usual, 1)
    loose: list[list[_Place]] = []
    own = []
    for record in run:
        extra = max(len(record.prose) - usual, 0) if record is first or record.has_heading else 0
        for before, place in zip([None, *record.prose], record.prose[:extra], strict=False):
            if not before or _opens_entry(place.block, before.block):
                loose.append([])
            loose[-1].append(place)
        if record.closing:
            own.append([*record.prose[extra:], *record.closing])
    return loose, own


def _opens_entry(block: Block, before: Block) -> bool:
    """A paragraph stands alone unless it finishes what the line above began."""
    is_finished = before.text.endswith(tuple('.!?)"”')) or not isinstance(before, Paragraph)
    return isinstance(block, Paragraph) and is_finished


def _cuts(entries: Sequence[Sequence[_Place]], outline: Outline) -> Iterator[Proposal]:
    """Records of one shape are of one kind, even those that lack the line that proves it."""
    knowledge = outline.knowledge
    bodies = [[place.block for place in entry] for entry in entries]
    kinds = (proven_kind(x, "", outline) or _closing_kind(x[-1].text, knowledge) for x in bodies)
    votes = Counter(filter(None, kinds))
    kind = max(votes, key=votes.__getitem__, default="")
    kind = kind if votes[kind] * 2 >= len(bodies) else ""
    for first, *_ in entries:
        found = Proposal(first.at, Strength.LIKELY, RECORD, kind=kind)
        if first.at == first.segment.positions[0]:
            yield found._replace(at=first.segment.at)
        else:
            yield found._replace(level=first.segment.level)
