"""Changes made to Markdown before it is parsed, because they ignore the edges of its blocks."""

import re
from collections.abc import Iterator

from rulebinder.markup.parser import WIKILINK
from rulebinder.markup.raw import SECRET_TAG

CODE = (
    r"^[ >]*+(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:^[ >]*+(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`++)(?:[^`\n]++|(?!(?P=ticks)(?!`))`++){1,20}+(?P=ticks)"
    r"|\\."
)
SECRET_CALLOUTS = frozenset({"secret", "secrets", "gm", "dm", "spoiler", "spoilers"})
_SECRET = r"\|\|(?P<secret>(?!\|)(?:[^|\n]|\|(?!\|)|\n(?![ \t]*+\n))++)\|\|"
_PIPES = re.compile(rf"{CODE}|(?P<link>{WIKILINK.pattern})|{_SECRET}", re.MULTILINE)
_BARE_PIPE = re.compile(r"(?<!\\)\|")


def without_secret_spans(markdown: str) -> tuple[str, list[str]]:
    """Remove exactly what a page would show as `||secret||`, keeping the number of lines."""
    secrets: list[str] = []

    def remove(found: re.Match[str]) -> str:
        if not found["secret"]:
            return found[0]
        secrets.append(found["secret"])
        return "\n" * found[0].count("\n")

    spaced = "\n".join(_with_empty_cells_spaced(markdown.split("\n")))
    return _PIPES.sub(remove, spaced), secrets


def with_pipes_settled(markdown: str) -> str:
    """Keep the pipes of `[[Name|text]]` and `||secret||` from being read as a table's."""
    if "||" not in markdown and "[[" not in markdown:
        return markdown
    if "||" in markdown:
        markdown = "\n".join(_with_empty_cells_spaced(markdown.split("\n")))
    return _PIPES.sub(_settled, markdown)


def _with_empty_cells_spaced(lines: list[str]) -> Iterator[str]:
    """In a table, `||` is an empty cell if its row has as many pipes as the table."""
    pipes = 0
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if "|" not in line:
            pipes = 0
        elif "-" in following and not following.strip(" >|:-"):
            pipes = following.count("|")
        yield line.replace("||", "| |").replace("||", "| |") if line.count("|") == pipes else line


def _settled(found: re.Match[str]) -> str:
    if found["link"]:
        return _BARE_PIPE.sub(r"\\|", found[0])
    if found["secret"] and found["secret"].strip():
        return f"<{SECRET_TAG}>{with_pipes_settled(found['secret'])}</{SECRET_TAG}>"
    return found[0]
