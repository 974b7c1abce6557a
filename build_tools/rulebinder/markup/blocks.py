"""Walking the blocks of a body, once, to get both its text and its marks."""

import json
import re
import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from html import escape

from markdown_it.token import Token

from rulebinder import play
from rulebinder.errors import SourceError
from rulebinder.markup.body import Body
from rulebinder.markup.inline import Inlines
from rulebinder.markup.parser import parser, stretches
from rulebinder.markup.source import (
    SECRET_CALLOUTS,
    with_emphasis_as_tags,
    with_pipes_settled,
    with_placeholders_as_text,
)
from rulebinder.markup.terms import add_terms
from rulebinder.markup.writer import Writer

_CALLOUT = re.compile(r"\[!([\w-]+)(?:\|[^\]]*)?\][+-]?[ \t]*(.*)\n?")


def parse_body(
    markdown: str,
    lines: Sequence[int],
    omitted_lines: Collection[int] = (),
    book_ids: Collection[str] = (),
) -> Body:
    """Parse an entry. Blocks that start on `omitted_lines` are in its text but not on its page.

    `lines` number the rows of `markdown`, and every line in the result is one of those numbers.
    """
    markdown = unicodedata.normalize("NFC", markdown).replace("\0", "\N{REPLACEMENT CHARACTER}")
    walk = _Walk(lines, omitted_lines, book_ids)
    walk.write(with_pipes_settled(with_placeholders_as_text(markdown)))
    return walk.body()


class _Walk:
    def __init__(
        self, lines: Sequence[int], omitted_lines: Collection[int], book_ids: Collection[str]
    ) -> None:
        self._writer = Writer(lines)
        self._inlines = Inlines(self._writer, book_ids)
        self._raw = self._inlines.raw
        self._omitted_lines = omitted_lines
        self._quote_ends: list[str] = []
        self._first_row = 0

    def write(self, markdown: str) -> None:
        for row, text, is_paragraph in stretches(markdown):
            self._first_row = row
            if is_paragraph:
                self._go_to(0)
                self._paragraph(text.rstrip(" \t"), is_bare=False)
            else:
                self._blocks(text)
        self._writer.end_heading()

    def _blocks(self, markdown: str) -> None:
        tokens: list[Token] = []
        parser().block.parse(markdown, parser(), self._inlines.env, tokens)
        for index, token in enumerate(tokens):
            kind = token.type
            if kind == "inline":
                self._inline(token, tokens[index - 1])
            elif kind == "blockquote_open":
                self._start_quote(tokens[index + 1 : index + 3])
            elif kind == "html_block":
                self._html_block(token)
            elif token.tag != "p":
                self._structure(token)

    def body(self) -> Body:
        writer = self._writer
        italics = writer.italics.finish(writer.size)
        body = Body(
            text="".join(writer.parts).rstrip(),
            marks=writer.marks,
            closed=writer.closed.finish(writer.size),
            tables=writer.tables.finish(writer.size),
            italics=dict(italics),
            line_offsets=writer.line_offsets,
            line_numbers=writer.line_numbers,
            references=writer.references,
            terms=[],
            passing_terms=[],
            has_raw_html=self._raw.needs_balancing,
        )
        add_terms(body, writer.headings, [*italics, *writer.bolds.finish(writer.size)])
        return body

    def _go_to(self, row: int) -> None:
        """`row` counts from the start of the stretch."""
        if self._first_row + row != self._writer.row:
            self._writer.go_to(self._first_row + row)

    def _inline(self, token: Token, parent: Token) -> None:
        if token.map:
            self._go_to(token.map[0])
        if parent.tag != "p":
            self._inlines.write(token.content)
        elif token.content:
            self._paragraph(token.content, is_bare=parent.hidden)

    def _paragraph(self, source: str, *, is_bare: bool) -> None:
        writer = self._writer
        omitted = writer.line_numbers[-1] in self._omitted_lines and writer.start_omitting()
        if not is_bare:
            writer.tag("<p>")
        self._inlines.write(source)
        if not is_bare:
            writer.tag("</p>")
        writer.end_line()
        if omitted:
            writer.end_omitting(omitted)

    def _html_block(self, token: Token) -> None:
        writer = self._writer
        self._go_to(token.map[0] if token.map else 0)
        omitted = writer.line_numbers[-1] in self._omitted_lines and writer.start_omitting()
        self._raw.feed(with_emphasis_as_tags(token.content.rstrip("\n")))
        self._raw.end_block()
        writer.end_line()
        if omitted:
            writer.end_omitting(omitted)

    def _start_quote(self, following: Sequence[Token]) -> None:
        writer, first = self._writer, following[-1]
        callout = _CALLOUT.match(first.content) if following[0].tag == "p" else None
        if not callout or not first.map:
            writer.tag("<blockquote>")
            self._quote_ends.append("</blockquote>")
            return
        secret = callout[1].lower() in SECRET_CALLOUTS
        writer.tag('<details class="secret"><summary>Secret</summary>' if secret else "<aside>")
        self._quote_ends.append("</details>" if secret else "</aside>")
        if callout[2]:
            self._go_to(first.map[0])
            writer.tag('<p class="callout-title"><strong>')
            self._inlines.write(callout[2])
            writer.tag("</strong></p>")
            writer.end_line()
        first.content = first.content[callout.end() :]
        first.map = [first.map[0] + 1, first.map[1]]

    def _structure(self, token: Token) -> None:
        writer, tag = self._writer, token.tag
        if tag in ("td", "th", "tr", "table"):
            self._table_part(token)
        elif token.type == "heading_open":
            writer.start_heading(int(tag[1]))
        elif token.type == "heading_close":
            writer.end_heading()
        elif token.type == "blockquote_close":
            writer.tag(self._quote_ends.pop())
        elif token.type == "fence":
            self._fence(token)
        elif token.nesting < 0:
            writer.tag(f"</{tag}>")
        elif "start" in token.attrs:
            writer.tag(f'<ol start="{token.attrs["start"]}">')
        else:
            writer.tag(f"<{tag}>")

    def _fence(self, token: Token) -> None:
        """A widget is data for the page's scripts, and no part of the entry's text."""
        kind = token.info.strip().lower()
        if kind in play.WIDGETS:
            with suppress(SourceError):  # lint reports it, and the page shows it as written
                data = escape(json.dumps(play.declared(kind, token.content), ensure_ascii=False))
                self._writer.tag(f'<div class="{kind}" data-play="{data}"></div>')
                return
        self._code(token.content)

    def _table_part(self, token: Token) -> None:
        writer, tag, opens = self._writer, token.tag, token.nesting > 0
        if tag == "table":
            writer.table(opens=opens)
        elif tag == "tr":
            writer.tag("<tr>" if opens else "</tr>")
            writer.end_row()
        elif opens:
            style = token.attrs.get("style")
            writer.start_cell(f'<{tag} style="{style}">' if style else f"<{tag}>")
        else:
            writer.tag(f"</{tag}>")
        if tag == "th":
            writer.closed.cross(writer.size, opens)

    def _code(self, code: str) -> None:
        writer = self._writer
        writer.closed.enter(writer.size)
        writer.tag("<pre><code>")
        for line in code.removesuffix("\n").split("\n"):
            if line.strip():
                writer.verbatim(line.rstrip() + "\n")
            else:
                writer.tag("\n")
        writer.tag("</code></pre>")
        writer.closed.leave(writer.size)
