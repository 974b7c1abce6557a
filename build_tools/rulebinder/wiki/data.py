"""The site's files other than pages: world JSON, the search index and pictures."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from rulebinder.config.settings import Settings
from rulebinder.export.world import SCHEMA_FILE, world_json
from rulebinder.files import content_of
from rulebinder.model import World
from rulebinder.search.browser import index_files
from rulebinder.workers import in_background

WORLD_FILE = "world.json"
WORLD_SCHEMA_FILE = "world.schema.json"


class Job(NamedTuple):
    """A world on its way to becoming a site."""

    settings: Settings
    world: World
    search_index: Callable[[], dict[str, bytes]]
    """Waits for the index, which another process builds while pages are written."""
    live: bool = False
    """Whether our own server will serve the site, and so answer its briefing page."""


@contextmanager
def start_job(settings: Settings, world: World) -> Iterator[Job]:
    with in_background(partial(index_files, world), len(world.entries)) as search_index:
        yield Job(settings, world, search_index)


def data_files(job: Job) -> Iterator[tuple[str, bytes | Iterator[bytes]]]:
    yield WORLD_FILE, world_json(job.world)
    yield WORLD_SCHEMA_FILE, SCHEMA_FILE.read_bytes()
    for image in {image for entry in job.world.entries for image in entry.images}:
        yield unquote(image.url), content_of(image.source)
    yield from job.search_index().items()
