"""The search index needs only the world, so a worker makes it while MkDocs loads and runs."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from rulebinder.model import World
from rulebinder.search import browser
from rulebinder.search.indexing import vectors_for
from rulebinder.support.config.settings import Settings
from rulebinder.support.workers import stream_in_background

IndexFiles = Callable[[], Iterator[tuple[str, bytes]]]
"""This gives each file of the index with its path in the site."""


def started(
    settings: Settings, world: World, *, is_live: bool = False
) -> AbstractContextManager[IndexFiles]:
    """A live site makes its index only when somebody searches."""
    files = partial(browser.index_files, world, settings.cache(), vectors_for(world, settings))
    return nullcontext(files) if is_live else stream_in_background(files, len(world.entries))


def has_file(name: str) -> bool:
    return name.startswith(f"{browser.FOLDER}/")
