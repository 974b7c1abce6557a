"""The writer collects text and marks while a body's blocks are walked."""

from msgspec import Struct

from rulebinder.markup.body import AUTHORED, Mark, Range, Reference, Wants
from rulebinder.model.document import BOLD, CELL_SEPARATOR, CODE, ITALIC, SECRET

TABLE_OPEN = '<div class="table-scroll" tabindex="0"><table>'
TABLE_CLOSE = "</table></div>"
SECRET_OPEN = '<span class="secret" tabindex="0">'


class Regions(Struct, gc=False):
    """This class records the outermost of some nested ranges."""

    ranges: list[Range] = []
    depth: int = 0
    start: int = 0

    def enter(self, offset: int) -> None:
        if not self.depth:
            self.start = offset
        self.depth += 1

    def leave(self, offset: int) -> None:
        if self.depth == 1 and offset > self.start:
            self.ranges.append((self.start, offset))
        if self.depth:
            self.depth -= 1


class Writer:
    def __init__(self) -> None:
        self.parts: list[str] = []
        self.size = 0
        self.last = "\n"
        """This is the last character that was written."""
        self.marks: list[Mark] = []
        self.closed, self.tables, self.secrets = Regions(), Regions(), Regions()
        self.italics, self.bolds = Regions(), Regions()
        self._styled = {
            ITALIC: self.italics,
            BOLD: self.bolds,
            SECRET: self.secrets,
            CODE: self.closed,
        }
        self.line_offsets, self.line_numbers = [0], [0]
        self.references: list[Reference] = []
        self.open_references: list[Reference] = []
        self.headings: list[tuple[int, int, int, Range]] = []
        """Each has its level, the indexes of two empty marks for its tags, and its words' range."""
        self._heading: tuple[int, int, int] | None = None
        self._cells = 0

    def go_to(self, line: int) -> None:
        self.line_offsets.append(self.size)
        self.line_numbers.append(line)

    def text(self, text: str, *, is_verbatim: bool = False) -> None:
        if self.last in " \n" and not is_verbatim:
            text = text.lstrip()
        if text:
            self.parts.append(text)
            self.size += len(text)
            self.last = text[-1]

    def tag(self, html: str) -> None:
        self.marks.append((self.size, AUTHORED, self.size, html))

    def _slot(self) -> int:
        """Add an empty mark, which is filled in later, and return its index."""
        self.tag("")
        return len(self.marks) - 1

    def end_line(self) -> None:
        if self._cells:
            self.text(" ")
        elif self.last == " ":
            self.parts[-1] = self.parts[-1][:-1] + "\n"
            self.last = "\n"
        elif self.last != "\n":
            self.parts.append("\n")
            self.size, self.last = self.size + 1, "\n"

    def line_break(self) -> None:
        self.tag("<br>")
        self.end_line()

    def start_cell(self, html: str) -> None:
        """`html` ends any cell before this one too, and stands in for the text between them."""
        start = self.size
        if self._cells:
            self.text(CELL_SEPARATOR)
        self._cells += 1
        self.marks.append((start, AUTHORED, self.size, html))

    def end_row(self) -> None:
        self._cells = 0
        self.end_line()

    def table(self, *, opens: bool) -> None:
        self.end_row()
        self.tag(TABLE_OPEN if opens else TABLE_CLOSE)
        (self.tables.enter if opens else self.tables.leave)(self.size)

    def start_style(self, style: str) -> None:
        """Note where italics, bold, secrets and code lie, too."""
        self.tag(SECRET_OPEN if style == SECRET else f"<{style}>")
        if style in self._styled:
            self._styled[style].enter(self.size)

    def end_style(self, style: str) -> None:
        self.tag("</span>" if style == SECRET else f"</{style}>")
        if style in self._styled:
            self._styled[style].leave(self.size)

    def start_heading(self, level: int) -> None:
        self.end_heading()
        self.end_line()
        self.closed.enter(self.size)
        self._heading = level, self._slot(), self.size

    def end_heading(self) -> None:
        if self._heading:
            level, slot, start = self._heading
            self.headings.append((level, slot, self._slot(), (start, self.size)))
            self._heading = None
            self.closed.leave(self.size)
            self.end_line()

    def start_reference(self, wants: Wants, target: str) -> None:
        if self.open_references:
            wants = Wants.IMAGE_IN_LINK if wants is Wants.IMAGE else Wants.NO_LINK
        slot, line = self._slot(), self.line_numbers[-1]
        self.open_references.append(Reference(wants, target, self.size, 0, line, (slot, slot)))
        self.closed.enter(self.size)

    def end_reference(self) -> None:
        if self.open_references:
            opened = self.open_references.pop()
            slots = opened.slots and (opened.slots[0], self._slot())
            self.references.append(opened._replace(end=self.size, slots=slots))
            self.closed.leave(self.size)

    def reference(self, wants: Wants, target: str, words: str) -> None:
        self.start_reference(wants, target)
        self.text(words)
        self.end_reference()

    def start_omitting(self) -> tuple[int, int, int, int]:
        self.closed.enter(self.size)
        return self.size, len(self.marks), len(self.references), len(self.headings)

    def end_omitting(self, began: tuple[int, int, int, int]) -> None:
        """Keep what was written since `start_omitting` in the text, but off the page."""
        start, marks, references, headings = began
        self.end_heading()
        self.marks[marks:] = [(start, AUTHORED, self.size, "")]
        self.references[references:] = [
            reference._replace(slots=None) for reference in self.references[references:]
        ]
        del self.headings[headings:]
        self.closed.leave(self.size)
