"""Every file that we add to what MkDocs builds: written all at once, or made when asked for."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from urllib.parse import unquote

from rulebinder.export.world import SCHEMA_FILE, world_json
from rulebinder.files import content_of
from rulebinder.model import World
from rulebinder.search import browser
from rulebinder.staging import StagingWriter
from rulebinder.wiki.offline import Checksums, write_files
from rulebinder.workers import in_background

WORLD_FILE = "world.json"
WORLD_SCHEMA_FILE = "world.schema.json"

Makers = Mapping[str, Callable[[], bytes]]
"""By each file's path in the site."""


class Generated:
    def __init__(self, world: World, pages: Makers) -> None:
        self._world = world
        images = (image for entry in world.entries for image in entry.images)
        self._makers: Makers = {
            **pages,
            WORLD_SCHEMA_FILE: SCHEMA_FILE.read_bytes,
            **{unquote(url): partial(content_of, source) for source, url in images},
        }

    def write(self, writer: StagingWriter) -> Checksums:
        world = self._world
        with in_background(partial(_write_index, world, writer), len(world.entries)) as index:
            checksums = write_files(writer, ((x, make()) for x, make in self._makers.items()))
            writer.write_parts(WORLD_FILE, world_json(world))
            return checksums | index()

    def get(self, name: str) -> bytes | None:
        if name == WORLD_FILE:
            return b"".join(world_json(self._world))
        if name.startswith(f"{browser.FOLDER}/"):
            return self._index.get(name)
        return self._makers[name]() if name in self._makers else None

    @cached_property
    def _index(self) -> dict[str, bytes]:
        return dict(browser.index_files(self._world))


def _write_index(world: World, writer: StagingWriter) -> Checksums:
    return write_files(writer, browser.index_files(world))
