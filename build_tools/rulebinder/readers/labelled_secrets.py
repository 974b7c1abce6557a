"""A line such as `GM note: he lies` is a secret, though its author used no mark of ours."""

import re
from collections.abc import Iterator, Sequence

from rulebinder.document import Block, Line
from rulebinder.markup.source import secret_callout
from rulebinder.text.scan import holds_any

_BULLET = re.compile(r"(\s*)(?:[-*+]|\d+[.)]) +")
_LABEL = re.compile(
    r"[>\s]*(?:(?:[-*+]|\d+[.)]) +)?[*_]{0,3}(?:secret|[gd]m(?:['’]s)? (?:notes?|only|secrets?))"
    r"(?::[*_]{0,3}|[*_]{1,3}:)(?!\W*(?:yes|no|none|true|false)\W*$)\s*",
    re.IGNORECASE,
)
_OTHER_LABEL = re.compile(r"\*\*|__|[A-Z][\w '’]{1,30}:")
_QUOTE_MARK = re.compile(r"^\s*> ?")


def with_labelled_secrets(blocks: list[Block]) -> list[Block]:
    """Move each into a secret callout below its block."""
    labelled = (line.text for block in blocks for line in block.lines if ":" in line.text)
    return list(_separated(blocks)) if any(map(_LABEL.match, labelled)) else blocks


def _separated(blocks: Sequence[Block]) -> Iterator[Block]:
    is_announced = False
    for block in blocks:
        secret = _secret_lines(block)
        if is_announced and block.shape != "heading":
            secret = list(block.lines)
        is_announced = secret[-1:] == [block.lines[-1]] and bool(_LABEL.fullmatch(secret[-1].text))
        if not secret:
            yield block
            continue
        hidden = set(secret)
        if public := [line for line in block.lines if line not in hidden]:
            yield block._replace(lines=public)
        quoted = [Line(x.number, "> " + _QUOTE_MARK.sub("", x.text)) for x in secret]
        yield Block("quote", [Line(secret[0].number, "> [!secret]"), *quoted])


def _secret_lines(block: Block) -> list[Line]:
    """Where its author has used `||` or a callout, that says what is secret."""
    if block.shape not in ("paragraph", "list", "quote"):
        return []
    secret: list[Line] = []
    label, in_span, in_code, in_callout = None, False, False, False
    for line in block.lines:
        if (item := _BULLET.match(line.text)) and not item[1] and block.shape == "list":
            in_callout = False
        in_callout |= bool(secret_callout(line.text))
        if label is not None and not in_span and _is_past(label, line.text):
            label = None
        is_marked = label or in_span or in_code or in_callout or "||" in line.text
        if not is_marked and _LABEL.match(line.text):
            label = line.text
        secret += [line] if label else []
        in_span ^= line.text.count("||") % 2 == 1
        in_code ^= holds_any(line.text, "```", "~~~")
    return secret


def _is_past(label: str, line: str) -> bool:
    """A list item takes the items under it, a quote runs to its end, prose to the next label."""
    if item := _BULLET.match(label):
        return bool((other := _BULLET.match(line)) and len(other[1]) <= len(item[1]))
    return not label.lstrip().startswith(">") and bool(_OTHER_LABEL.match(line))
