"""The site's files other than pages: world JSON, the search index and pictures."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from rulebinder.config.settings import Settings
from rulebinder.export.world import SCHEMA_FILE, world_json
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
    """Whether our own server will serve the site."""


@contextmanager
def start_job(settings: Settings, world: World) -> Iterator[Job]:
    with in_background(partial(index_files, world), len(world.entries)) as search_index:
        yield Job(settings, world, search_index)


def write_data(job: Job, site: Path) -> None:
    (site / WORLD_FILE).write_bytes(world_json(job.world))
    shutil.copyfile(SCHEMA_FILE, site / WORLD_SCHEMA_FILE)
    for image in {image for entry in job.world.entries for image in entry.images}:
        shutil.copyfile(image.file, _place(site / unquote(image.url)))
    for name, data in job.search_index().items():
        _place(site / name).write_bytes(data)


def _place(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file
