"""An entry's blocks become its plain text, with its HTML as marks in that text."""

import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache
from html import escape
from unicodedata import normalize

from rulebinder.markup import play
from rulebinder.markup.body import Body, Wants
from rulebinder.markup.label_lines import with_own_lines
from rulebinder.markup.terms import add_terms
from rulebinder.markup.writer import Writer
from rulebinder.model.document import (
    COMMENT,
    LITERAL,
    QUOTE,
    SECRET,
    STRUCK,
    Block,
    Callout,
    Code,
    Heading,
    Line,
    List,
    Paragraph,
    Run,
    Table,
    Target,
)
from rulebinder.support.errors import SourceError

_WANTS = {"name": Wants.NAME, "address": Wants.ADDRESS, "nowhere": Wants.NO_LINK}
_UNSHOWN = frozenset([LITERAL, COMMENT, STRUCK])


def render(
    blocks: Sequence[Block],
    omitted_lines: Collection[int] = (),
    book_ids: Collection[str] = (),
    top: int = 0,
) -> Body:
    """A paragraph that starts on one of `omitted_lines` is in the text, but not on the page.

    The body counts its lines from the source line `top`.
    """
    rendering = _Rendering(book_ids, top)
    for block in blocks:
        if omitted_lines and type(block) is Paragraph and block.lines[0].number in omitted_lines:
            rendering.omit(block)
        else:
            rendering.block(block)
    return rendering.body()


class _Rendering:
    def __init__(self, book_ids: Collection[str], top: int) -> None:
        self._writer, self._top, self._book_ids = Writer(), top, book_ids
        self._open: list[str | Target] = []
        """These styles and this link are in force, the outermost first."""

    def body(self) -> Body:
        writer = self._writer
        body = Body(
            text="".join(writer.parts).rstrip(),
            marks=writer.marks,
            closed=writer.closed.ranges,
            tables=writer.tables.ranges,
            secrets=writer.secrets.ranges,
            italics=dict(writer.italics.ranges),
            line_offsets=writer.line_offsets,
            line_numbers=writer.line_numbers,
            references=writer.references,
            terms=[],
            passing_terms=[],
            labels=[],
        )
        add_terms(body, writer.headings, writer.italics.ranges + writer.bolds.ranges)
        return body

    def omit(self, paragraph: Paragraph) -> None:
        began = self._writer.start_omitting()
        self.block(paragraph)
        self._writer.end_omitting(began)

    def block(self, block: Block) -> None:
        writer = self._writer
        if type(block) is Paragraph:
            self._element("<p>", with_own_lines(block.lines), "</p>")
        elif type(block) is List:
            self._list(block)
        elif type(block) is Table:
            self._table(block)
        elif type(block) is Heading:
            writer.start_heading(block.level)
            self._lines([block.line])
            writer.end_heading()
        elif type(block) is Callout:
            self._callout(block)
        elif type(block) is Code:
            self._code(block)
        else:
            writer.tag("<hr>")

    def _element(self, opener: str, lines: Sequence[Line], closer: str) -> None:
        writer = self._writer
        writer.tag(opener)
        self._lines(lines)
        writer.tag(closer)
        writer.end_line()

    def _list(self, block: List) -> None:
        writer, tag = self._writer, "ul" if block.start is None else "ol"
        writer.tag(f"<{tag}>" if block.start in (None, 1) else f'<ol start="{block.start}">')
        for first, *rest in block.items:
            writer.tag("<li>")
            if type(first) is Paragraph and all(type(x) is List for x in rest):
                self._lines(with_own_lines(first.lines))
                writer.end_line()
            else:
                self.block(first)
            for inner in rest:
                self.block(inner)
            writer.tag("</li>")
        writer.tag(f"</{tag}>")

    def _table(self, table: Table) -> None:
        writer, part = self._writer, ""
        writer.table(opens=True)
        for row in table.rows:
            is_head = part != "tbody" and all(cell.is_header for cell in row.cells)
            if part != (wanted := "thead" if is_head else "tbody"):
                writer.tag(f"</{part}><{wanted}>" if part else f"<{wanted}>")
                part = wanted
            pending = "<tr>"  # Tags in a row share one mark, since few marks weave faster.
            for cell in row.cells:
                tag = "th" if cell.is_header else "td"
                style = f' style="text-align:{cell.align}"' if cell.align else ""
                writer.start_cell(f"{pending}<{tag}{cell.span_attributes}{style}>")
                if cell.is_header:
                    writer.closed.enter(writer.size)
                self._lines(cell.lines)
                if cell.is_header:
                    writer.closed.leave(writer.size)
                pending = f"</{tag}>"
            writer.tag(f"{pending}</tr>")
            writer.end_row()
        writer.tag(f"</{part}>")
        writer.table(opens=False)

    def _callout(self, callout: Callout) -> None:
        tag = {QUOTE: "blockquote", SECRET: "details"}.get(callout.kind, "aside")
        secret = '<details class="secret"><summary>Secret</summary>'
        is_plain = callout.kind in (QUOTE, "note", "")
        kind = "" if is_plain else f' data-callout="{escape(callout.kind)}"'
        self._writer.tag(secret if callout.kind == SECRET else f"<{tag}{kind}>")
        if callout.kind == SECRET:
            self._writer.secrets.enter(self._writer.size)
        if callout.title:
            self._element('<p class="callout-title"><strong>', [callout.title], "</strong></p>")
        for block in callout.blocks:
            self.block(block)
        if callout.kind == SECRET:
            self._writer.secrets.leave(self._writer.size)
        self._writer.tag(f"</{tag}>")

    def _code(self, code: Code) -> None:
        """A widget is data for the page's scripts, and no part of the entry's text."""
        writer = self._writer
        if code.language in play.WIDGETS:
            with suppress(SourceError):  # Lint reports it, and the page shows it as written.
                declared = play.declared(code.language, code.text)
                data = escape(json.dumps(declared, ensure_ascii=False))
                writer.tag(f'<div class="{code.language}" data-play="{data}"></div>')
                return
        writer.closed.enter(writer.size)
        writer.tag("<pre><code>")
        for line in code.text.split("\n"):
            if line.strip():
                writer.text(line.rstrip() + "\n", is_verbatim=True)
            else:
                writer.tag("\n")
        writer.tag("</code></pre>")
        writer.closed.leave(writer.size)

    def _lines(self, lines: Sequence[Line]) -> None:
        writer, is_first = self._writer, True
        for line in lines:
            if is_first:
                is_first = False
            elif line.is_wrapped and line.runs:
                self._close_all_but(_wanted(line.runs[0].styles, line.runs[0].link))
                writer.text(" ")
            else:
                self._close_all_but(())
                writer.line_break()
            writer.go_to(line.number - self._top)
            for run in line.runs:
                words = run.text if run.text.isascii() else normalize("NFC", run.text)
                if run.styles or run.link or run.picture is not None:
                    self._marked_run(run, words)
                    continue
                if self._open:
                    self._close_all_but(())
                writer.text(words)
        if self._open:
            self._close_all_but(())

    def _marked_run(self, run: Run, words: str) -> None:
        writer, wanted = self._writer, _wanted(run.styles, run.link)
        if self._open:
            self._close_all_but(wanted)
        for edge in wanted:
            if edge not in self._open:
                self._open.append(edge)
                if isinstance(edge, str):
                    writer.start_style(edge)
                else:
                    writer.start_reference(_WANTS[edge.way], edge.address)
        if STRUCK in run.styles:  # An engine would be sent struck-out words as if they still held.
            writer.tag(f"<s>{escape(words)}</s>")
        elif run.picture is not None:
            writer.reference(Wants.IMAGE, run.picture, words)
        elif run.link and run.link.way == "name" and words == run.link.address:
            book, _, rest = words.partition("/")
            writer.text(rest if rest and book in self._book_ids else words)
        else:
            writer.text(words)

    def _close_all_but(self, wanted: Sequence[str | Target]) -> None:
        opened, staying = self._open, 0
        while wanted and staying < len(opened) and opened[staying] in wanted:
            staying += 1
        while len(opened) > staying:
            if isinstance(edge := opened.pop(), str):
                self._writer.end_style(edge)
            else:
                self._writer.end_reference()


@lru_cache
def _wanted(styles: frozenset[str], link: Target | None) -> tuple[str | Target, ...]:
    """Return the elements that stand around a run, the outermost first."""
    secret = [SECRET] if SECRET in styles else []
    links = [link] if link and STRUCK not in styles else []
    return (*secret, *links, *sorted(styles - _UNSHOWN - {SECRET}, reverse=True))
