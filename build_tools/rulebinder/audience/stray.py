"""An editor who tried to hide something, and missed, must not find out from the players."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rulebinder.audience.passages import public_lines
from rulebinder.errors import source_error
from rulebinder.markup.source import CODE, SECRET_CALLOUTS
from rulebinder.model import Draft
from rulebinder.text.scan import holds_any

_STRAY_MARK = re.compile(
    r"(?P<widget>^[ >]*+(?:```|~~~)[`~ ]*+(?:calculator|status)\b(?:(?!```|~~~)(?s:.))*?\|\|)|"
    rf"{CODE}|(?P<span>\|\|(?=[^\s|]))|"
    r"(?P<callout>\[! ?s[ecr]{3,5}t|^[> ]*(?:\[secret\](?![(:])|!+ ?secret\b)"
    rf"|^[-*> ]*\[! ?(?:{'|'.join(sorted(SECRET_CALLOUTS))})\](?!\())"
    r"|(?P<tag>\b(?:audience|visibility)[*_\"]* ?[:=][*_\" ]*(?:gm|dm)\b"
    r"|^audience[ -]+(?:gm|dm)\b)",
    re.MULTILINE | re.IGNORECASE,
)
_ADVICE = {
    "span": "a secret opens with || but its paragraph never closes it",
    "widget": "|| hides nothing in this block; put the whole block in a '> [!secret]' quote",
    "callout": "this hides nothing; write exactly '> [!secret]', with no blank line below it",
    "tag": "'Audience: gm' hides nothing here; give it its own line, straight under a heading",
}


def stray_mark(text: str) -> re.Match[str] | None:
    """Find a mark of secrecy, outside code, in text that is about to be published."""
    if not holds_any(text, "||", "[!", "udience", "UDIENCE", "isibility", "ecret", "ECRET"):
        return None
    return next((mark for mark in _STRAY_MARK.finditer(text) if mark.lastgroup in _ADVICE), None)


def stray_marks(draft: Draft, *, has_secrets: bool = False) -> Iterator[tuple[int, str]]:
    """Yield each line with a mark, and what to do. If it `has_secrets`, sound marks are passed."""
    if draft.secret:
        return
    texts = [(draft.markdown, draft.lines), (draft.title, (draft.source.first_line,))]
    for text, numbers in (*texts, *((tag.value, (tag.line,)) for tag in draft.tags)):
        if has_secrets and stray_mark(text):
            lines = public_lines(text)
            text = "\n".join(line.text for line in lines)
            numbers = tuple(_nth(numbers, line.number) for line in lines)
        if mark := stray_mark(text):
            yield _nth(numbers, text.count("\n", 0, mark.start())), _ADVICE[mark.lastgroup or ""]


def _nth(numbers: Sequence[int], row: int) -> int:
    return numbers[min(row, len(numbers) - 1)]


def refuse_stray_marks(draft: Draft, root: Path) -> None:
    for line, advice in stray_marks(draft):
        if not draft.numbered:
            raise source_error(root / draft.source.path, None, f"in {draft.title!r}, {advice}")
        raise source_error(root / draft.source.path, line, advice)
