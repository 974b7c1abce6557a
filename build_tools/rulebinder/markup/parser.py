"""The one configured markdown-it parser."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, emphasis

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
    markdown.block.ruler.before("table", "lone_line", _lone_line)
    # No other rule claims * or _, and these are what most paragraphs stop for.
    markdown.disable("emphasis").inline.ruler.after("text", "early_emphasis", emphasis.tokenize)
    markdown.inline.ruler2.enable("emphasis")
    markdown.inline.ruler.before("link", "wikilink", _wikilink)
    markdown.inline.terminator_re = INLINE_SYNTAX  # the default also stops for plugins' syntax
    return markdown


def _lone_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A lone line that opens with a letter can only be a paragraph: one token is enough."""
    is_lone = line + 1 >= state.lineMax or state.isEmpty(line + 1)
    start = state.bMarks[line] + state.tShift[line]
    if not is_lone or state.level or not state.src[start].isalpha():
        return False
    token = state.push("lone_line", "p", 0)
    token.content, token.map = state.src[start : state.eMarks[line]].strip(), [line, line + 1]
    state.line = line + 1
    return True


def _wikilink(state: StateInline, silent: bool) -> bool:
    found = WIKILINK.match(state.src, state.pos, state.posMax)
    # Silent means that a link's label is being scanned, and links do not nest.
    if not found or silent or state.linkLevel > 0 or not found[2].strip():
        return False
    token = state.push("wikilink", "", 0)
    token.markup, token.content = found[1], found[2]
    state.pos = found.end()
    return True
