"""An entry that has no title gets one in its own words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rulebinder.model.document import Block, Table
from rulebinder.split.kinds.proof import proven_kind, stats_at
from rulebinder.split.labels import cell_text, opening_label, run_in_heading
from rulebinder.split.outline import Outline
from rulebinder.split.proposals import Proposal, Strength
from rulebinder.support.config.knowledge import PREFACE_KIND

MOST_WORDS = 7
_CLAUSE_END = re.compile(r"[.:;!?](?: |$)| [—–(]")
_INNER_LABEL = re.compile(r"(?:^|(?<=\. ))([A-Z]\w+(?: \w+){0,2}): ")
_DANGLING = re.compile(
    r"(?:,? (?:a|an|the|and|or|of|to|in|on|at|by|for|with"
    r"|your|who|that|is|are|when|whose|where|it|you|into|from))*,?$"
)


def opening_words(outline: Outline) -> Iterator[Proposal]:
    """Such an entry is new, so its stat lines are read here too. They are no part of its title."""
    segments, name = outline.segments, outline.places[0]
    untitled = [segment for segment in segments if not segment.title and segment.blocks]
    openings = Counter(segment.blocks[0].text.partition(". ")[0] for segment in untitled)
    for segment in untitled:
        found = Proposal(segment.at, Strength.GUESS, "opening words")
        if len(segments) == 1:
            yield Proposal(segment.at, Strength.LIKELY, "file name", title=name)
        elif not (
            "cut" in segment.inferred or segment.is_proven or stats_at(segment.blocks, 0, outline)
        ):
            yield found._replace(title=f"About {name}")
            yield Proposal(segment.at, Strength.LIKELY, "preface", kind=PREFACE_KIND)
        else:
            if kind := proven_kind(segment.blocks, "", outline):
                yield Proposal(segment.at, Strength.MARKED, "stat lines", kind=kind)
            blocks = segment.blocks
            if outline.knowledge.is_record(kind or segment.kind):
                blocks = [x for x in blocks if not _is_stat_line(x, outline)] or blocks
            title = _from_table(blocks[0]) or _from_labels(blocks)
            yield found._replace(title=title or _opening_words(blocks[0].text, openings))


def _is_stat_line(block: Block, outline: Outline) -> bool:
    is_stats = opening_label(block.text) or outline.knowledge.stat_line_kinds(block.text)
    return bool(is_stats) and not block.text.endswith(".")


def _from_table(block: Block) -> str:
    if not isinstance(block, Table):
        return ""
    columns = [text for cell in block.rows[0].cells if (text := cell_text(cell))]
    if not columns or columns[0].lower() == "name":
        return _first_few([cell_text(row.cells[0]) for row in block.rows[1:]])
    return f"{columns[0]} table"


def _from_labels(blocks: Sequence[Block]) -> str:
    """Paragraphs that open "Restrained:" and "Prone:" are "Restrained and Prone"."""
    openings = [opening for block in blocks if (opening := run_in_heading(block))]
    labels = [name for name, mark in openings if mark == ":"]
    if opening_label(blocks[0].text) not in labels or len(labels) * 2 < len(blocks):
        return ""
    if len(blocks) == 1:
        labels = _INNER_LABEL.findall(blocks[0].text)
    if len(labels) > 3:
        return _first_few(labels)
    return f"{', '.join(labels[:-1])} and {labels[-1]}" if len(labels) > 1 else ""


def _first_few(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + "…"


def _opening_words(text: str, stock_openings: Counter[str]) -> str:
    """Skip a first sentence that many entries share, as it tells none of them apart."""
    first, _, rest = text.partition(". ")
    text = rest if rest and stock_openings[first] > 1 else text
    text = " ".join(text.split())
    ends = (end.start() for end in _CLAUSE_END.finditer(text, 0, 400) if " " in text[: end.start()])
    words = text[: next(ends, 400)].split()[:MOST_WORDS]
    opening = _DANGLING.sub("", " ".join(words))[:80]
    return f"{opening}…" if opening else "Untitled"
