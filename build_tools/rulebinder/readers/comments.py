"""Comments are notes to the author, so they leave the text before anything else reads it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rulebinder.document import Line
from rulebinder.errors import source_error
from rulebinder.markup.source import CODE
from rulebinder.model import Dropped, Span
from rulebinder.text.scan import holds_any

_COMMENT = (
    r"(?P<comment>(?s:<!--.*?-->|^%%.*?%%)|(?<!\w)%%(?:.|\n(?!\s*\n))*?%%)|(?P<unclosed><!--|^%%)"
)
_IN_PLAIN_TEXT = re.compile(_COMMENT, re.MULTILINE)
_IN_MARKDOWN = re.compile(f"{CODE}|{_COMMENT}", re.MULTILINE)
_NEW_LINE: Callable[[tuple[int, str]], Line] = partial(tuple.__new__, Line)  # twice as fast
_GONE = "\0"


def lines_without_comments(
    text: str, file: Path, path: str, plain: bool, dropped: list[Dropped]
) -> list[Line]:
    """Number the lines of `text`, and report in `dropped` those that were only comment."""
    if _GONE in text:
        raise source_error(file, text.count("\n", 0, text.index(_GONE)) + 1, "holds binary data")
    if not holds_any(text, "<!--", "%%"):
        return list(map(_NEW_LINE, enumerate(text.split("\n"), 1)))

    def blank_out(match: re.Match[str]) -> str:
        if match["unclosed"]:
            line = text.count("\n", 0, match.start()) + 1
            raise source_error(file, line, "a comment starts here but is never closed")
        return "\n".join([_GONE] * (match[0].count("\n") + 1)) if match["comment"] else match[0]

    lines = []
    blanked = (_IN_PLAIN_TEXT if plain else _IN_MARKDOWN).sub(blank_out, text)
    for number, line in enumerate(blanked.split("\n"), 1):
        if _GONE not in line or line.strip(f"{_GONE} \t"):
            lines.append(Line(number, line.replace(_GONE, "")))
        else:
            follows = dropped and dropped[-1].source.last_line == number - 1
            first = dropped.pop().source.first_line if follows else number
            dropped.append(Dropped(Span(path, first, number), "comment"))
    return lines
