"""Raw HTML. Its words become text, and each tag that we know is written afresh without its
attributes, so nothing that an author typed is ever copied into a page as markup."""

import re
from collections.abc import Callable
from html import unescape

from rulebinder.markup.body import Wants
from rulebinder.markup.sanitise import BLOCKS, HEADINGS, INLINES
from rulebinder.markup.writer import Writer

SECRET_TAG = "secret-words"
MAX_NESTING = 20
_TAG = re.compile(r"""<(/?)([a-zA-Z][\w-]*+)((?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)>|<[!?][^<>]*+>""")
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++)))?""")
_SPACE = re.compile(r"[ \t\n\f]+")
_NOT_PROSE = frozenset(["script", "style", "template", "title", "svg", "iframe", "noscript"])
_END_IS_OPTIONAL = frozenset(["p", "li", "thead", "tbody", "tfoot", "tr"])
_UNWRAPPED_BLOCKS = frozenset(
    ["html", "head", "body", "main", "section", "article", "header", "footer", "nav", "center"]
) | {"form", "fieldset", "address", "textarea", "dialog"}
_UNWRAPPED_INLINES = frozenset(
    ["font", "big", "tt", "strike", "wbr", "nobr", "label", "input", "button", "select", "option"]
) | {"meta", "link", "base", "col", "colgroup", "object", "embed", "video", "audio", "source"}


class RawHtml:
    def __init__(self, writer: Writer, write_words: Callable[[str], None]) -> None:
        self._writer, self._write_words = writer, write_words
        self._open: dict[str, int] = {}
        self._in_header_cell = False
        self.muted_by = ""
        """The element, such as `script`, whose content is being skipped."""
        self.needs_balancing = False

    def feed(self, html: str) -> None:
        done = 0
        for found in _TAG.finditer(html):
            self._words(html[done : found.start()])
            done = found.end()
            if found[2] and not self._tag(found[2].lower(), bool(found[1]), found[3]):
                self._words(found[0])  # a placeholder in prose, such as <name>
            elif "\n" in found[0]:
                self._writer.go_to(self._writer.row + found[0].count("\n"))
        self._words(html[done:])

    def end_block(self) -> None:
        """A link or a script that was left open does not swallow the paragraphs after it."""
        self.muted_by = ""
        while self._writer.open_references:
            self._writer.end_reference()

    def _words(self, words: str) -> None:
        writer = self._writer
        for number, line in enumerate(words.split("\n") if words else ()):
            if number:
                writer.go_to(writer.row + 1)
            if self.muted_by:
                continue
            if self._open.get("pre"):
                if number:
                    writer.end_line()
                writer.verbatim(unescape(line).replace("\n", " "))
            else:
                self._write_words(_SPACE.sub(" ", unescape(" " + line if number else line)))

    def _tag(self, name: str, closing: bool, attributes: str) -> bool:
        """Write one tag. Return False if it is not HTML at all."""
        if self.muted_by:
            self.muted_by = "" if closing and name == self.muted_by else self.muted_by
        elif name in _NOT_PROSE:
            self.muted_by = "" if closing or attributes.endswith("/") else name
        elif name in ("td", "th"):
            self._cell(name, closing, attributes)
        elif name in ("a", "img"):
            self._reference(name, closing, _attributes(attributes))
        elif name == "br":
            self._writer.line_break()
        elif name in HEADINGS:
            self._heading(name, closing)
        elif name in BLOCKS or name in INLINES or name in ("table", SECRET_TAG):
            self._element(name, closing)
        elif name in _UNWRAPPED_BLOCKS:
            self._writer.end_line()
        else:
            return name in _UNWRAPPED_INLINES
        return True

    def _heading(self, name: str, closing: bool) -> None:
        self.needs_balancing = True
        if closing:
            self._writer.end_heading()
        else:
            self._writer.start_heading(int(name[1]))

    def _reference(self, name: str, closing: bool, attributes: dict[str, str]) -> None:
        self.needs_balancing = True
        if name == "img":
            words = " ".join(attributes.get("alt", "").split())
            self._writer.reference(Wants.IMAGE, attributes.get("src", ""), words)
        elif closing:
            self._writer.end_reference()
        elif "href" in attributes:
            self._writer.start_reference(Wants.ADDRESS, attributes["href"])

    def _cell(self, name: str, closing: bool, attributes: str) -> None:
        self.needs_balancing = True
        self._end_header_cell()
        if closing:
            self._writer.tag(f"</{name}>")
            return
        spans = "".join(
            f' {key}="{value}"'
            for key, value in _attributes(attributes).items()
            if key in ("colspan", "rowspan") and re.fullmatch("[0-9]{1,2}", value)
        )
        self._writer.start_cell(f"<{name}{spans}>")
        if name == "th":
            self._in_header_cell = True
            self._writer.closed.enter(self._writer.size)

    def _end_header_cell(self) -> None:
        if self._in_header_cell:
            self._in_header_cell = False
            self._writer.closed.leave(self._writer.size)

    def _element(self, name: str, closing: bool) -> None:
        writer = self._writer
        if not self._count(name, closing):
            if name in BLOCKS:
                writer.end_line()
            return
        if name == "table":
            self._end_header_cell()
            writer.table(opens=not closing)
        elif name == SECRET_TAG:
            writer.tag("</span>" if closing else '<span class="secret" tabindex="0">')
        else:
            writer.tag(f"</{name}>" if closing else f"<{name}>")
        if name == "tr":
            writer.end_row()
        elif name in BLOCKS:
            writer.end_line()
        writer.style(name, opens=not closing)

    def _count(self, name: str, closing: bool) -> bool:
        """Refuse a stray end tag, and nesting so deep that balancing it would be slow."""
        self.needs_balancing = True
        if name in _END_IS_OPTIONAL or name == "hr":
            return True
        depth = self._open.get(name, 0) + (-1 if closing else 1)
        if allowed := 0 <= depth <= MAX_NESTING:
            self._open[name] = depth
        return allowed


def _attributes(source: str) -> dict[str, str]:
    pairs = _ATTRIBUTE.findall(source)
    return {key.lower(): unescape("".join(value)) for key, *value in reversed(pairs)}
