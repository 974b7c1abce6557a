"""A footnote goes to the foot of the entry that calls it, wherever its document had it."""

from collections.abc import Sequence

from rulebinder.model.document import (
    SECRET,
    Block,
    Callout,
    Line,
    List,
    Paragraph,
    Run,
    first_line,
    lines_in,
    map_lines,
)

Note = tuple[Block, ...]


def with_footnotes(blocks: Sequence[Block], title: Line | None) -> tuple[Block, ...]:
    """Replace each call by a number in brackets, and add the notes below the text."""
    in_title = [run for run in title.runs if run.note] if title else []
    if not in_title and not any(run.note for line in lines_in(blocks) for run in line.runs):
        return tuple(blocks)
    notes = _Notes()
    for run in in_title:
        notes.call(run, is_secret=False)
    numbered = notes.numbered(blocks, is_secret=False)
    foot = list[Block]()
    for label, note, is_secret in notes.called:  # It grows where a note calls another.
        own = _labelled(notes.numbered(note, is_secret), label)
        foot += [Callout(first_line(own[0]), SECRET, own)] if is_secret else own
    return (*numbered, *foot)


class _Notes:
    def __init__(self) -> None:
        self.called: list[tuple[str, Note, bool]] = []
        self._labels: dict[tuple[Note, bool], str] = {}

    def call(self, run: Run, *, is_secret: bool) -> Run:
        key = run.note, is_secret or SECRET in run.styles
        if key not in self._labels:
            self._labels[key] = f"[{len(self._labels) + 1}]"
            self.called.append((self._labels[key], *key))
        return Run(self._labels[key], run.styles & {SECRET} | {"sup"})

    def numbered(self, blocks: Sequence[Block], is_secret: bool) -> Note:
        def with_labels(line: Line) -> Line:
            runs = [self.call(x, is_secret=is_secret) if x.note else x for x in line.runs]
            return line._replace(runs=tuple(runs))

        done: list[Block] = []
        for block in blocks:
            if isinstance(block, Callout):
                is_inside = is_secret or block.kind == SECRET
                title = block.title and self.numbered([Paragraph((block.title,))], is_inside)
                inner = self.numbered(block.blocks, is_inside)
                done.append(block._replace(title=next(lines_in(title or ()), None), blocks=inner))
            elif isinstance(block, List):
                items = tuple([self.numbered(item, is_secret) for item in block.items])
                done.append(block._replace(items=items))
            else:
                done += map_lines([block], with_labels)
        return tuple(done)


def _labelled(note: Note, label: str) -> Note:
    first, mark = note[0], Run(label, frozenset(["sup"]))
    if not isinstance(first, Paragraph):
        return (Paragraph((Line(first_line(first), (mark,)),)), *note)
    opening = first.lines[0]._replace(runs=(mark, Run(" "), *first.lines[0].runs))
    return (first._replace(lines=(opening, *first.lines[1:])), *note[1:])
