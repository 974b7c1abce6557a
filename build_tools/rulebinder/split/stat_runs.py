"""Evidence: a stat block pasted as plain text, whose labels have lost their bold."""

import re
from collections.abc import Sequence

from rulebinder.config.knowledge import Knowledge
from rulebinder.document import Block
from rulebinder.split.fields import is_stat_line

LONGEST_LINE = 160
WIDEST_GAP = 14
"""Ability scores can stand between two stat lines, a name or a number on each line."""
_NUMERIC = re.compile(r"[\d+−-]")
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\blb)[.:!?]$")


def mark_stat_runs(blocks: Sequence[Block], knowledge: Knowledge) -> tuple[list[Block], set[int]]:
    """Put the labels of "Armor Class 13" and its neighbours in bold, and say where runs stand."""
    blocks = [_unwrapped(block, knowledge) if block.lines[1:] else block for block in blocks]
    runs: list[dict[int, str]] = [{}]
    for position, block in enumerate(blocks):
        line = block.lines[0].text if block.shape == "paragraph" and len(block.lines) == 1 else ""
        if (label := _bare_label(line, knowledge)) and not is_stat_line(line, knowledge):
            if (
                position - max(runs[-1], default=position) > WIDEST_GAP
                or label in runs[-1].values()
            ):
                runs.append({})
            runs[-1][position] = label
        elif runs[-1] and not _may_be_ability_scores(line):
            runs.append({})
    marked, inside = list(blocks), set[int]()
    for run in runs:
        values = {n: blocks[n].markdown[len(label) + 1 :] for n, label in run.items()}
        if len(run) >= 2 and any(map(_NUMERIC.match, values.values())):
            inside.update(range(min(run), max(run) + 1))
            for n, value in values.items():
                line_in_bold = blocks[n].lines[0]._replace(text=f"**{run[n]}** {value}")
                marked[n] = blocks[n]._replace(lines=[line_in_bold])
    return marked, inside


def _unwrapped(block: Block, knowledge: Knowledge) -> Block:
    """A stat line that was too long for a wrapped file is made one line again."""
    if block.shape != "paragraph" or len(line := block.markdown.replace("\n", " ")) > LONGEST_LINE:
        return block
    is_whole = not _SENTENCE_END.search(line) and is_stat_line(line, knowledge)
    return block._replace(lines=[block.lines[0]._replace(text=line)]) if is_whole else block


def _bare_label(line: str, knowledge: Knowledge) -> str:
    if len(line) > LONGEST_LINE or not line[:1].isupper() or _SENTENCE_END.search(line):
        return ""
    words = line.split(" ", 3)
    labels = (" ".join(words[:count]) for count in range(len(words) - 1, 0, -1))
    return next((label for label in labels if label.lower() in knowledge.labels), "")


def _may_be_ability_scores(line: str) -> bool:
    return bool(line) and not any(map(str.islower, line)) and max(map(len, line.split())) <= 5
