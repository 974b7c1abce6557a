"""A document may be split again with other corrections, so its Markdown is cached."""

from collections.abc import Sequence

from rulebinder.markup.to_markdown import markdown_of
from rulebinder.model.document import Block

_Markdown = tuple[str, tuple[int, ...]]


class MarkdownCache:
    def __init__(self) -> None:
        self._cache: dict[tuple[int, ...], tuple[Sequence[Block], _Markdown]] = {}

    def of(self, blocks: Sequence[Block]) -> _Markdown:
        if (key := tuple(map(id, blocks))) not in self._cache:
            # Holding the blocks keeps their ids from reuse.
            self._cache[key] = tuple(blocks), markdown_of(blocks)
        return self._cache[key][1]
