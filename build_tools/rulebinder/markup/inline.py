"""Writing the inside of a paragraph, heading or table cell."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from markdown_it.token import Token

from rulebinder.markup.body import Wants
from rulebinder.markup.parser import INLINE_SYNTAX, parser
from rulebinder.markup.raw import RawHtml
from rulebinder.markup.wikilinks import Wikilinks
from rulebinder.markup.writer import Writer

_SIMPLE_STYLE = re.compile(
    r"([*_])(?<![^ (].)(\1?)([^\W_][^\n!&*<\[\]\\_`~]*+)(?<!\s)\1\2(?![^ .,;:?)])"
)
"""Emphasis that no other reading fits. It is most of a book's markup, and the parser's slowest."""
_OWN_LINE = ("•", "\N{EM SPACE}")


class Inlines:
    def __init__(self, writer: Writer, book_ids: Collection[str]) -> None:
        self._writer, self._wikilinks = writer, Wikilinks(writer, book_ids)
        self.raw = RawHtml(writer, self._wikilinks.write_text)
        self.env: dict[str, Any] = {}
        """Where the block parser leaves link reference definitions."""

    def write(self, source: str) -> None:
        if not INLINE_SYNTAX.search(source):
            self._writer.text(source)
            return
        parts = _SIMPLE_STYLE.split(source)
        if self.raw.muted_by or any(map(INLINE_SYNTAX.search, parts[::4])):
            self._write_parsed(source)
            return
        self._writer.text(parts[0])
        for is_double, words, after in zip(parts[2::4], parts[3::4], parts[4::4], strict=True):
            tag = "strong" if is_double else "em"
            self._style(tag, opens=True)
            self._writer.text(words)
            self._style(tag, opens=False)
            self._writer.text(after)
        self.raw.end_block()

    def _write_parsed(self, source: str) -> None:
        writer, raw = self._writer, self.raw
        tokens = parser().inline.parse(source, parser(), self.env, [])
        for index, token in enumerate(tokens):
            kind = token.type
            if kind == "html_inline":
                raw.feed(token.content)
            elif kind in ("softbreak", "hardbreak"):
                self._newline(kind == "hardbreak" or _starts_own_line(tokens, index + 1))
            elif raw.muted_by:
                continue
            elif kind == "text":
                writer.text(token.content)
            elif token.tag in ("em", "strong", "s"):
                self._style(token.tag, opens=token.nesting > 0)
            else:
                self._other(token)
        raw.end_block()

    def _newline(self, breaks: bool) -> None:
        writer = self._writer
        if breaks and writer.last != "\n":
            writer.line_break()
        else:
            writer.text(" ")
        writer.go_to(writer.row + 1)

    def _style(self, tag: str, *, opens: bool) -> None:
        self._writer.tag(f"<{tag}>" if opens else f"</{tag}>")
        self._writer.style(tag, opens=opens)

    def _other(self, token: Token) -> None:
        writer = self._writer
        match token.type:
            case "code_inline":
                writer.closed.enter(writer.size)
                writer.tag("<code>")
                writer.text(token.content)
                writer.tag("</code>")
                writer.closed.leave(writer.size)
            case "link_open":
                writer.start_reference(Wants.ADDRESS, str(token.attrs["href"]))
            case "link_close":
                writer.end_reference()
            case "image":
                writer.reference(Wants.IMAGE, str(token.attrs["src"]), _words(token))
            case "wikilink":
                self._wikilinks.write(token.markup, token.content)
            case _:  # an escape or an entity
                writer.text(token.content.replace("\n", " "))


def _starts_own_line(tokens: Sequence[Token], index: int) -> bool:
    """Stat blocks and typed bullets put each item on a line, without Markdown's two spaces."""
    for token in tokens[index : index + 4]:
        if token.type == "strong_open" or token.content == "<strong>":
            return _is_label(tokens[index : index + 8])
        if token.content:
            return token.content.startswith(_OWN_LINE)
    return False


def _is_label(tokens: Sequence[Token]) -> bool:
    """Bold words that wrapping happened to put first on a line do not start with a capital."""
    words = (token.content for token in tokens if token.type == "text" and token.content)
    return not next(words, "")[:1].islower()


def _words(image: Token) -> str:
    words = (child.content or " " * (child.tag == "br") for child in image.children or ())
    return " ".join("".join(words).split())
