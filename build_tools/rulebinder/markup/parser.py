"""The one configured markdown-it parser."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis

from rulebinder.text.scan import holds_any

WIKILINK = re.compile(r"(!?)\[\[([^\[\]\n]{1,300})\]\]")
INLINE_SYNTAX = re.compile(r"[\n!&*<\[\]\\_`~]")


class _Parser(MarkdownIt):
    """Leaves addresses as typed. They are judged when links are resolved."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link


@cache
def parser() -> MarkdownIt:
    """CommonMark with tables, strikethrough and wikilinks. In a book, indented text is prose."""
    markdown = _Parser("commonmark", {"maxNesting": 50})
    markdown.enable(["table", "strikethrough"]).disable("code")
    # No other rule claims * or _, and these are what most paragraphs stop for.
    markdown.disable("emphasis").inline.ruler.after("text", "early_emphasis", emphasis.tokenize)
    markdown.inline.ruler2.enable("emphasis")
    markdown.inline.ruler.before("link", "wikilink", _wikilink)
    markdown.inline.terminator_re = INLINE_SYNTAX  # the default also stops for plugins' syntax
    return markdown


def stretches(markdown: str) -> Iterator[tuple[int, str, bool]]:
    """Yield each stretch's first line, its text, and whether it can only be one paragraph.

    That is a line between blank ones that opens with a word. It needs no block parser, unless
    it might stand in a fence or in HTML, or use a link's definition.
    """
    if holds_any(markdown, "```", "~~~", "<", "]:"):
        yield 0, markdown, False
        return
    row = 0
    for is_paragraph, found in groupby(markdown.split("\n\n"), _is_lone_line):
        for text in found if is_paragraph else ["\n\n".join(found)]:
            yield row, text, is_paragraph
            row += 2 if is_paragraph else text.count("\n") + 2


def _is_lone_line(text: str) -> bool:
    return text[:4].lstrip("*_")[:1].isalpha() and "\n" not in text


def _wikilink(state: StateInline, silent: bool) -> bool:
    found = WIKILINK.match(state.src, state.pos, state.posMax)
    # Silent means that a link's label is being scanned, and links do not nest.
    if not found or silent or state.linkLevel > 0 or not found[2].strip():
        return False
    token = state.push("wikilink", "", 0)
    token.markup, token.content = found[1], found[2]
    state.pos = found.end()
    return True
