"""Changes made to Markdown before it is parsed, because they ignore the edges of its blocks."""

import re
from collections.abc import Iterable, Iterator

from rulebinder.markup.parser import WIKILINK
from rulebinder.markup.raw import SECRET_TAG
from rulebinder.markup.sanitise import BLOCKS
from rulebinder.text.scan import holds_any

CODE = (
    r"^[ >]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:^[ >]*+(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`++)(?:[^`\n]++|(?!(?P=ticks)(?!`))`++){1,20}+(?P=ticks)"
    r"|\\."
)
CALLOUT = r"\[!\s*(?P<callout>\w+)"
"""The opening of one, read loosely, so that no slip lets a secret through."""
SECRET_CALLOUTS = frozenset(
    {"secret", "secrets", "gm", "dm", "spoiler", "spoilers", "hidden", "private"}
)
PICTURE_SUFFIX = r"\.(?:png|jpe?g|gif|webp|avif|bmp)"
"""Those that a page may show. Not SVG: opened by itself, it can run script and fetch."""
_CALLOUT = re.compile(CALLOUT)
_SECRET = r"\|\|(?P<secret>(?!\|)(?:`[^`\n]++`|[^|\n]|\|(?!\|)|\n(?![ \t]*+\n))++)\|\|"
_PIPES = re.compile(rf"{CODE}|(?P<link>{WIKILINK.pattern})|{_SECRET}", re.MULTILINE)
_CODE_OR_BARE_TAG = re.compile(rf"{CODE}|(?<!\()<(?P<tag>[a-zA-Z]+)(?: [\w ]*+)?>", re.MULTILINE)
_CLOSING_TAG = re.compile(r"</([a-zA-Z]+)")
_NEVER_PLACEHOLDERS = BLOCKS | {"br", "wbr", "col", "table", "td", "th", "center"}
_GAP = re.compile(r" \0(?=[ .,;:!?]|$)|\0", re.MULTILINE)
_BARE_PIPE = re.compile(r"(?<!\\)\|")
_CELL = re.compile(rf"(?:\\.|{WIKILINK.pattern}|\|\|(?=[^\s|]).{{1,2000}}?\|\||[^|])*+")
_STARRED = re.compile(r"(?<![\w*\\])(\*\*?)(?=\w)([^*<>\n]{1,200})(?<=\S)\1(?![\w*])")
_MARKUP = re.compile(r"[\\*_`~\[\]<>|%{#]|&(?=#?\w+;)")


def secret_callout(text: str) -> re.Match[str] | None:
    """Find the opening of the first secret callout, wherever it stands."""
    return next((x for x in _CALLOUT.finditer(text) if x[1].lower() in SECRET_CALLOUTS), None)


def as_markdown(text: str) -> str:
    """Spell plain text so that nothing in it is markup, a comment or a secret."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("<!", "<\\!")


def without_secret_spans(markdown: str) -> tuple[str, list[str]]:
    """Remove exactly what a page would show as `||secret||`, keeping the number of lines."""
    secrets: list[str] = []

    def remove(found: re.Match[str]) -> str:
        if not found["secret"]:
            return found[0]
        secrets.append(found["secret"])
        return "\0" + "\n" * found[0].count("\n")

    spaced = "\n".join(_with_empty_cells_spaced(markdown.split("\n")))
    return _GAP.sub("", _PIPES.sub(remove, spaced)), secrets


def with_placeholders_as_text(markdown: str) -> str:
    """`<title>` with no attribute and no closing tag is a blank to fill in, not an element."""
    if "<" not in markdown:
        return markdown
    closed = {name.lower() for name in _CLOSING_TAG.findall(markdown)} | _NEVER_PLACEHOLDERS

    def escape(found: re.Match[str]) -> str:
        is_placeholder = found["tag"] and found["tag"].lower() not in closed
        is_placeholder = is_placeholder and found[0] not in ("<b>", "<i>", "<em>", "<strong>")
        return f"&lt;{found[0][1:]}" if is_placeholder else found[0]

    return _CODE_OR_BARE_TAG.sub(escape, markdown)


def with_emphasis_as_tags(html: str) -> str:
    """Authors write `**bold**` inside an HTML table, where CommonMark would leave the stars."""
    if "*" not in html or "<pre" in html or "<code" in html:
        return html
    return _STARRED.sub(
        lambda x: "<{0}>{1}</{0}>".format("strong" if x[1][1:] else "em", x[2]), html
    )


def with_pipes_settled(markdown: str) -> str:
    """Keep the pipes of `[[Name|text]]` and `||secret||` from being read as a table's."""
    if not holds_any(markdown, "||", "[["):
        return markdown
    if "||" in markdown:
        markdown = "\n".join(_with_empty_cells_spaced(markdown.split("\n")))
    return _PIPES.sub(_settled, markdown)


def _with_empty_cells_spaced(lines: list[str]) -> Iterator[str]:
    """In a table, `||` is an empty cell if its row then has as many cells as the table."""
    cells = 0
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if "|" not in line:
            cells = 0
        elif "-" in following and not following.strip(" >|:-"):
            cells = cells_in(following)
        spaced = line.replace("||", "| |").replace("||", "| |")
        is_one_secret = line.count("|") == 4 and line.strip().startswith("||")
        yield spaced if cells_in(spaced) == cells and not is_one_secret else line


def cells_in(row: str) -> int:
    """Count a table row's cells, with or without its outer pipes."""
    return len(_BARE_PIPE.findall(row.strip(" >").removeprefix("|").removesuffix("|"))) + 1


def cells_of(row: str) -> list[str]:
    """A table row's cells. A secret or a link stays whole, even one that holds a pipe."""
    row = row.strip()
    cells, at = [], int(row.startswith("|"))
    while at < len(row) and (cell := _CELL.match(row, at)):
        cells.append(cell[0].strip())
        at = cell.end() + 1
    return cells


def pipe_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _settled(found: re.Match[str]) -> str:
    if found["link"]:
        return _BARE_PIPE.sub(r"\\|", found[0])
    if found["secret"] and found["secret"].strip():
        return f"<{SECRET_TAG}>{with_pipes_settled(found['secret'])}</{SECRET_TAG}>"
    return found[0]
