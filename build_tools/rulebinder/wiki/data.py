"""The site's files other than pages: world JSON, the search index and pictures."""

from collections.abc import Iterator
from urllib.parse import unquote

from rulebinder.export.world import SCHEMA_FILE, world_json
from rulebinder.files import content_of
from rulebinder.model import World
from rulebinder.search.browser import index_files
from rulebinder.staging import StagingWriter
from rulebinder.wiki.offline import Checksums, write_files

WORLD_FILE = "world.json"
WORLD_SCHEMA_FILE = "world.schema.json"


def write_data(world: World, writer: StagingWriter) -> Checksums:
    """They need nothing of MkDocs, so another process can write them beside the pages."""
    writer.write_parts(WORLD_FILE, world_json(world))
    return write_files(writer, _files(world))


def _files(world: World) -> Iterator[tuple[str, bytes]]:
    yield WORLD_SCHEMA_FILE, SCHEMA_FILE.read_bytes()
    images = {image.url: image.source for entry in world.entries for image in entry.images}
    yield from ((unquote(url), content_of(source)) for url, source in images.items())
    yield from index_files(world)
