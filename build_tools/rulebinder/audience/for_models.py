"""This module marks the secrets in the text that a model is sent, so that it keeps them."""

import re
from collections.abc import Iterable
from itertools import accumulate

from rulebinder.model import SECRET_MARK, Entry

_MARK = re.compile(r"\[GM secret: ([^\[\]]*)\]")
_WORDS_OF_A_LINE = re.compile(r"\S(?:.*\S)?")


def marked_briefing(entry: Entry, sent: str) -> str:
    """`sent` is the start of the entry's briefing. Marks are added after it is cut."""
    if not entry.short_briefing:
        return marked_text(entry, sent)
    typed = [tag.value.strip() for tag in entry.tags if tag.key == "Briefing"]
    is_as_typed = typed and typed[-1].replace(SECRET_MARK, "") == entry.short_briefing
    return _marked(entry, sent, _between_bars(typed[-1]) if is_as_typed else ())


def marked_text(entry: Entry, sent: str) -> str:
    """`sent` is the start of the entry's text. A lorebook's own text keeps its own marks."""
    is_as_imported = entry.origin and not entry.origin.is_edited
    is_public = not (entry.secret or entry.secret_spans)
    return sent if is_public or is_as_imported else _marked(entry, sent, entry.secret_spans)


def with_bars(marked: str) -> str:
    """Spell a briefing's marks as an editor types them in a tag."""
    return _MARK.sub(rf"{SECRET_MARK}\1{SECRET_MARK}", marked)


def _marked(entry: Entry, text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Each line has its own mark, which a later import reads as a secret again."""
    parts, done = list[str](), 0
    for start, end in [(0, len(text))] if entry.secret else spans:
        parts += text[done:start], _WORDS_OF_A_LINE.sub(_mark, text[start:end])
        done = end
    return "".join([*parts, text[done:]])


def _mark(words: re.Match[str]) -> str:
    """A bracket in the secret could seem to close the mark."""
    return f"[GM secret: {words[0].replace('[', '(').replace(']', ')')}]"


def _between_bars(typed: str) -> list[tuple[int, int]]:
    edges = [0, *accumulate(map(len, typed.split(SECRET_MARK)))]
    return list(zip(edges[1::2], edges[2::2], strict=False))
