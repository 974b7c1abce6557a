"""Changes made to Markdown before it is parsed, because they ignore the edges of its blocks."""

import re
from collections.abc import Iterator, Sequence

from rulebinder.markup.parser import WIKILINK
from rulebinder.markup.raw import SECRET_TAG

_CODE = (
    r"^[ >]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:^[ >]*+(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`++)(?:[^`\n]++|(?!(?P=ticks)(?!`))`++){1,20}+(?P=ticks)"
    r"|\\."
)
_COMMENT_START = re.compile(rf"{_CODE}|(?P<comment><!--|%%)", re.MULTILINE)
_SECRET = r"\|\|(?P<secret>(?!\|)(?:[^|\n]|\|(?!\|)|\n(?![ \t]*+\n))++)\|\|"
_PIPES = re.compile(rf"{_CODE}|(?P<link>{WIKILINK.pattern})|{_SECRET}", re.MULTILINE)
_BARE_PIPE = re.compile(r"(?<!\\)\|")
_COMMENT_END = {"<!--": "-->", "%%": "%%"}


def without_comments(markdown: str, lines: Sequence[int]) -> tuple[str, Sequence[int]]:
    """Remove `<!-- -->` and `%% %%` outside code. Return the rest and its source lines."""
    if "<!--" not in markdown and "%%" not in markdown:
        return markdown, lines
    kept: list[str] = []
    lost_rows: set[int] = set()
    done = row = 0
    for start, end in _comments(markdown):
        kept.append(markdown[done:start])
        row += kept[-1].count("\n")
        inside = markdown.count("\n", start, end)
        lost_rows.update(range(row + 1, row + inside + 1))
        row, done = row + inside, end
    rest = [line for row, line in enumerate(lines) if row not in lost_rows]
    return "".join(kept) + markdown[done:], rest


def with_pipes_settled(markdown: str) -> str:
    """Keep the pipes of `[[Name|text]]` and `||secret||` from being read as a table's."""
    if "||" not in markdown and "[[" not in markdown:
        return markdown
    if "||" in markdown:
        markdown = "\n".join(_with_empty_cells_spaced(markdown.split("\n")))
    return _PIPES.sub(_settled, markdown)


def _with_empty_cells_spaced(lines: list[str]) -> Iterator[str]:
    """In a table, `||` is an empty cell unless its row has more pipes than the table."""
    pipes = 0
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if "|" not in line:
            pipes = 0
        elif "-" in following and not following.strip(" >|:-"):
            pipes = following.count("|")
        yield line.replace("||", "| |").replace("||", "| |") if line.count("|") <= pipes else line


def _settled(found: re.Match[str]) -> str:
    if found["link"]:
        return _BARE_PIPE.sub(r"\\|", found[0])
    if found["secret"] and found["secret"].strip():
        return f"<{SECRET_TAG}>{with_pipes_settled(found['secret'])}</{SECRET_TAG}>"
    return found[0]


def _comments(markdown: str) -> list[tuple[int, int]]:
    """A comment that never closes runs to the end if it opens a line, and is text otherwise."""
    last_end = {opener: markdown.rfind(closer) for opener, closer in _COMMENT_END.items()}
    comments = []
    position = 0
    while found := _COMMENT_START.search(markdown, position):
        position = found.end()
        if not (opener := found["comment"]):
            continue
        if last_end[opener] >= position:
            position = markdown.index(_COMMENT_END[opener], position) + len(_COMMENT_END[opener])
        elif markdown[found.start() - 1 : found.start()] in ("", "\n"):
            position = len(markdown)
        else:
            continue
        comments.append((found.start(), position))
    return comments
