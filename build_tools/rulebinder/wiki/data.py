"""The site's files that need no theme: the search index, pictures and world JSON's schema."""

from collections.abc import Iterator
from urllib.parse import unquote

from rulebinder.export.world import SCHEMA_FILE
from rulebinder.files import content_of
from rulebinder.model import World
from rulebinder.search.browser import index_files
from rulebinder.staging import StagingWriter
from rulebinder.wiki.offline import Checksums, write_files

WORLD_FILE = "world.json"
WORLD_SCHEMA_FILE = "world.schema.json"


def write_data(world: World, writer: StagingWriter) -> Checksums:
    """Another process runs this while the pages are written."""
    return write_files(writer, _files(world))


def _files(world: World) -> Iterator[tuple[str, bytes]]:
    yield WORLD_SCHEMA_FILE, SCHEMA_FILE.read_bytes()
    images = {image.url: image.source for entry in world.entries for image in entry.images}
    yield from ((unquote(url), content_of(source)) for url, source in images.items())
    yield from index_files(world)
