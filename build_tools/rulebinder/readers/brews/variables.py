"""In a brew, `[name]: value` or `$[name](value)` sets a variable, and `$[name]` shows it."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from rulebinder.readers.brews.maths import calculate
from rulebinder.readers.dialects.rules import Found, block_rule
from rulebinder.support.text.scan import holds_any

MOST_ADDED_CHARACTERS = 5_000_000
MOST_PASSES = 10
"""Each pass resolves one more variable in a chain of those that are defined further down."""
PAGE_NUMBER = "HB_pageNumber"
_NAME = r"\[(?!\^)(?P<name>(?:\\.|[^\[\]\\\n]){1,200}+)\]"
_DEFINITION = rf"[!$]?{_NAME}:(?P<value>.*+(?:\n(?![!$]?\[[^\[\]\n]++\]:|\\page|\}}\}}) *+\S.*+)*+)"
_USE = re.compile(
    rf"`[^`]*+`|\\.|(?P<prefix>\$?){_NAME}(?:\((?P<value>(?:[^()\n]|\([^()\n]*+\))++)\))?"
)
_LINK = re.compile(r"""(?:<([^<>]*+)>|(\S++))(?: ["'(].*["')])?""")
_WORDS = ("inline", "html_block")


def are_used(text: str) -> bool:
    if not holds_any(text, "$["):
        return False
    defined = re.findall(rf"^\$?{_NAME}:|\$\[([^\[\]\n]++)\]\(", text, re.MULTILINE)
    shown = set(re.findall(r"\$\[([^\[\]\n]++)\](?![:(])", text))
    return any(name in shown for names in defined for name in names)


def variables(markdown: MarkdownIt) -> None:
    block_rule(markdown, _DEFINITION, _definition)
    markdown.core.ruler.push("variables", _fill_in)


def _definition(state: StateBlock, found: Found, start: int, end: int) -> int | None:
    if not found["value"].strip():
        return None
    following = min(start + found[0].count("\n") + 1, end)
    token = state.push("variable", "", 0)
    token.map, token.meta = [start, following], found.groupdict()
    return following


class _Pass:
    """A name has the value last set above it, or else the last that the pass before found."""

    def __init__(self, hoisted: dict[str, str]) -> None:
        self.values = hoisted | {PAGE_NUMBER: "1"}
        self.room = MOST_ADDED_CHARACTERS

    def expand(self, tokens: list[Token]) -> Iterator[tuple[Token, str]]:
        for token in tokens:
            if token.type == "page" and self.values[PAGE_NUMBER].isdecimal():
                self.values[PAGE_NUMBER] = calculate(f"{PAGE_NUMBER} + 1", self.values) or ""
            elif token.type == "variable":
                self._set(token.meta["name"], token.meta["value"])
            elif token.type in _WORDS and "[" in token.content:
                yield token, _USE.sub(self._shown, token.content)

    def _set(self, name: str, value: str) -> None:
        self.values[" ".join(name.split())] = _USE.sub(self._shown, value.strip())

    def _shown(self, found: Found) -> str:
        if not found["name"]:
            return found[0]
        name = " ".join(found["name"].split())
        if found["value"]:
            self._set(name, found["value"])
        if found["prefix"]:
            value = self.values.get(name) or calculate(name, self.values) or found[0]
        else:
            value = f"[{found['name']}]({self.values[name]})" if found["value"] else found[0]
        self.room -= max(len(value) - len(found[0]), 0)
        return value if self.room >= 0 else ""


def _fill_in(state: StateCore) -> None:
    values: dict[str, str] = {}
    for _ in range(MOST_PASSES if "$[" in state.src else 1):
        latest = _Pass(values)
        expanded = list(latest.expand(state.tokens))
        if latest.room < 0:
            problem = f"its variables add more than {MOST_ADDED_CHARACTERS:,} characters"
            state.env["faults"].append((0, problem))
            return
        is_settled, values = latest.values == values, latest.values
        if is_settled:
            break
    for name, value in values.items():
        if link := _LINK.fullmatch(value):
            reference = {"href": link[1] or link[2] or "", "title": ""}
            state.env.setdefault("references", {})[normalizeReference(name)] = reference
    _report_unused(state)
    paragraphs = {id(x) for x in state.tokens if x.content.startswith("$[") and x.level == 1}
    for token, text in expanded:
        token.content = text
    state.tokens[:] = _with_blocks(state, paragraphs)


def _report_unused(state: StateCore) -> None:
    named = state.env["bracketed"]()
    in_sums = {word for name in named if not name.isalnum() for word in re.findall(r"\w+", name)}
    for token in state.tokens:
        name = token.meta["name"].casefold() if token.type == "variable" else ""
        if name and token.map and named[name] < 2 and name not in in_sums:
            state.env["dropped"].append((*token.map, "unused variable"))


def _with_blocks(state: StateCore, opened_by_variable: set[int]) -> list[Token]:
    """A variable that opens a paragraph may hold a heading, a list or a table."""
    tokens: list[Token] = []
    for token in state.tokens:
        if id(token) in opened_by_variable and tokens[-1].type == "paragraph_open":
            inside: list[Token] = []
            state.md.block.parse(token.content, state.md, {**state.env, "dropped": []}, inside)
            for each in inside:
                each.map = each.map and token.map
                if each.type == "pipe_table" and token.map:
                    each.meta["rows"] = [(token.map[0], row) for _, row in each.meta["rows"]]
            tokens += inside
        else:
            tokens.append(token)
    return tokens
