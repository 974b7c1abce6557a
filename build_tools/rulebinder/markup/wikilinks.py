"""Writing `[[Name]]`, `[[Name|words]]` and `![[picture.png]]`."""

import re
from collections.abc import Collection

from rulebinder.markup.body import Wants
from rulebinder.markup.parser import WIKILINK
from rulebinder.markup.source import PICTURE_SUFFIX
from rulebinder.markup.writer import Writer

_PICTURE = re.compile(rf"(?:{PICTURE_SUFFIX}|\.svg)$", re.IGNORECASE)


class Wikilinks:
    def __init__(self, writer: Writer, book_ids: Collection[str]) -> None:
        self._writer, self._book_ids = writer, book_ids

    def write_text(self, words: str) -> None:
        """Inside raw HTML there is no Markdown, but links can still be asked for."""
        first, *rest = WIKILINK.split(words)
        self._writer.text(first)
        for bang, inside, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            self.write(bang, inside)
            self._writer.text(after)

    def write(self, bang: str, inside: str) -> None:
        target, _, words = (part.strip() for part in inside.replace("\\|", "|").partition("|"))
        if bang and _PICTURE.search(target):
            is_size = words.replace("x", "").isdecimal()
            self._writer.reference(Wants.IMAGE, target, "" if is_size else words)
        elif target.startswith("!"):
            self._writer.reference(Wants.NO_LINK, target[1:], words or target[1:].strip())
        else:
            self._writer.reference(Wants.NAME, target, words or self._shown(target))

    def _shown(self, target: str) -> str:
        name, _, term = target.partition("#")
        if term.strip() and not term.startswith("^") and not name.endswith(" "):
            return term.strip()
        book, _, rest = target.partition("/")
        return rest if rest and book in self._book_ids else target
