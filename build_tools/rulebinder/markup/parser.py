"""This module sets markdown-it up with the rules by which books are really typed."""

import re
from collections.abc import Callable
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from rulebinder.markup.dispatch import dispatch_by_first_character
from rulebinder.markup.elements import BLOCKS
from rulebinder.markup.pipe_tables import pipe_table, source_line
from rulebinder.markup.plain_prose import PLAIN_BLOCKS, plain_blocks
from rulebinder.markup.wikilinks import WIKILINK

Plugin = Callable[[MarkdownIt], None]
DEEPEST = 100
INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
"""A block rule that is an alternative for these may start straight under a line of text."""
TAG = re.compile(
    r"""<(?P<end>/?)(?P<name>[a-zA-Z][\w:-]*+)(?=[\s/>])"""
    r"""(?P<attributes>(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)>"""
    r"|<!--(?P<comment>(?s:(?!<!--).)*?)-->|<[!?][a-zA-Z][^<>]*+>"
)
_TAG_NAME = re.compile(r"</?([a-zA-Z][a-zA-Z0-9]*+)(?=[\s/>]|$)")
_VERBATIM = re.compile(r"<!--|<(script|style|pre)(?=[\s>])", re.IGNORECASE)
_UNDERLINE = re.compile(r"(?:=+|-{2,})\s*$")
_DEFINITION = re.compile(r"\[([^\[\]]+)\]:")


class _Parser(MarkdownIt):
    """This parser leaves addresses as typed. They are judged when links are resolved."""

    def validateLink(self, url: str) -> bool:  # noqa: N802
        return True

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        return link


@cache
def parser(*plugins: Plugin) -> MarkdownIt:
    """Return CommonMark with tables, strikethrough, footnotes, wikilinks and `plugins`."""
    markdown = _Parser("commonmark", {"maxNesting": DEEPEST})
    markdown.enable(["table", "strikethrough"]).disable("code")  # Indented text is prose in a book.
    blocks, inlines = markdown.block.ruler, markdown.inline.ruler
    blocks.at("table", pipe_table, {"alt": ["paragraph", "reference"]})
    blocks.at("html_block", _html_lines, {"alt": INTERRUPTS[:3]})
    blocks.at("heading", _heading, {"alt": INTERRUPTS[:3]})
    blocks.at("lheading", _underlined_heading)
    blocks.at("reference", _link_definition)
    inlines.at("html_inline", _inline_tag)
    inlines.before("link", "wikilink", _wikilink)
    footnote_plugin(markdown, move_to_end=False)
    markdown.inline.terminator_re = re.compile(r"[\n!&*<\[\]\\^_`~]")
    markdown.core.ruler.at("block", _read_blocks)
    markdown.core.ruler.enableOnly(["block"])  # Inline text is parsed as the tree is built.
    for plugin in plugins:
        plugin(markdown)
    if not plugins:  # A dialect may give the lines around a paragraph a say in it.
        blocks.before("table", PLAIN_BLOCKS, plain_blocks)
    dispatch_by_first_character(blocks, INTERRUPTS)
    return markdown


def stop_at(markdown: MarkdownIt, characters: str) -> None:
    """Let a plugin's inline rules see these characters, which are otherwise passed over as text."""
    known = markdown.inline.terminator_re.pattern
    markdown.inline.terminator_re = re.compile(f"{known[:-1]}{re.escape(characters)}]")


def _read_blocks(core: StateCore) -> None:
    state = block_state(core)
    core.md.block.tokenize(state, 0, state.lineMax)


def block_state(core: StateCore) -> StateBlock:
    """Return what `StateBlock(core.src, ...)` does, which a property test holds it to.

    The library measures lines letter by letter, which adds up to 1% to a build.
    """
    lines = core.src.split("\n")
    if not lines[-1].strip(" \t"):
        lines.pop()
    state, size = StateBlock("", core.md, core.env, core.tokens), len(core.src)
    state.src, state.lineMax = core.src, len(lines)
    # Each list ends with an item for a line after the last.
    starts = list(accumulate([len(line) + 1 for line in lines], initial=0))
    state.bMarks = [*starts[:-1], size]
    state.eMarks = [start - 1 for start in starts[1:]] + [size]
    state.tShift = [len(line) - len(line.lstrip(" \t")) for line in lines] + [0]
    state.sCount, state.bsCount = state.tShift.copy(), [0] * len(starts)
    for at, line in enumerate(lines if "\t" in core.src else ()):
        state.sCount[at] = len(line[: state.tShift[at]].expandtabs(4))
    return state


def _heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_indented = state.sCount[start] - state.blkIndent >= 4
    return not is_indented and rules_block.heading(state, start, end, silent)


def _underlined_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Dashes under a sentence, or under several lines, are a divider."""
    if start + 1 >= end or not _UNDERLINE.match(below := source_line(state, start + 1)):
        return False
    is_sentence = source_line(state, start).rstrip().endswith((".", ",", ";"))
    return not (is_sentence and "-" in below) and rules_block.lheading(
        state, start, start + 2, silent
    )


def _link_definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line such as "[Errata]: none" is text unless something links by its label."""
    found = _DEFINITION.match(state.src, state.bMarks[start] + state.tShift[start])
    is_used = found is not None and state.env["bracketed"]()[found[1].casefold()] > 1
    return is_used and rules_block.reference(state, start, end, silent)


def _html_lines(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Only the lines that open with a tag are HTML, so Markdown goes on inside an element."""
    line = source_line(state, start)
    last = _last_verbatim_line(state, start, end, line)
    if last is None and not _opens_block(line):
        return False
    if silent:
        return last is None or last > start or not line.startswith("<!--")
    if last is None:
        last = _last_html_line(state, start, end, line)
    token = state.push("html_block", "", 0)
    token.map, state.line = [start, last + 1], last + 1
    token.content = state.getLines(start, last + 1, state.blkIndent, False)
    token.meta = {"is_last": last + 1 >= end or state.isEmpty(last + 1)}
    return True


def _opens_block(line: str) -> bool:
    return bool((found := _TAG_NAME.match(line)) and found[1].lower() in BLOCKS)


def _last_html_line(state: StateBlock, start: int, end: int, line: str) -> int:
    for at in range(start + 1, end):
        above, line = line, source_line(state, at)
        if not line or state.sCount[at] < state.blkIndent:
            return at - 1
        if not _opens_block(line) and (line[0] == "#" or above.rfind(">") > above.rfind("<")):
            return at - 1
    return end - 1


def _last_verbatim_line(state: StateBlock, start: int, end: int, line: str) -> int | None:
    """A comment, a script or preformatted text runs to its end mark, over any blank lines."""
    if not (found := _VERBATIM.match(line)):
        return None
    closing = f"</{found[1].lower()}>" if found[1] else "-->"
    for at in range(start, end):
        text = source_line(state, at).lower()
        if closing in text:
            return at
        if at > start and text.startswith(found[0].lower()):
            break
    return None


def _inline_tag(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "<" or not (found := TAG.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = found[0]
    state.pos = found.end()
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
