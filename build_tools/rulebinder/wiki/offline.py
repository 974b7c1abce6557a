"""What lets a served site be installed and used with no connection."""

import zlib
from collections.abc import Iterable

import orjson

from rulebinder.model import World
from rulebinder.staging import Staging
from rulebinder.wiki import downloads

WORKER = "service-worker.js"
MANIFEST = "manifest.webmanifest"
MOST_KEPT_UNASKED = 3000
"""A site with more entries is stored on a device only when its reader asks."""
NOT_FOR_READING = ("world.json", "world.schema.json", downloads.FOLDER)


class SiteWriter:
    """Writes a site's files, and remembers their checksums for the service worker."""

    def __init__(self, staging: Staging) -> None:
        self._staging = staging
        self._checksums = {
            file.relative_to(staging.folder).as_posix(): zlib.crc32(file.read_bytes())
            for file in staging.folder.rglob("*")
            if file.is_file()
        }

    def write(self, name: str, content: bytes | Iterable[bytes]) -> None:
        self._staging.write(name, content)
        if isinstance(content, bytes) and not name.startswith(NOT_FOR_READING):
            self._checksums[name] = zlib.crc32(content)

    def finish(self, world: World, *, keep: bool) -> None:
        """The worker lists every checksum, so any change makes browsers install it anew.

        Unless `keep`, it lists none, and so removes what an earlier site at the address stored.
        """
        self.write(MANIFEST, _manifest(world))
        kept = {name: value for name, value in self._checksums.items() if "/." not in f"/{name}"}
        files = orjson.dumps(kept if keep else {}, option=orjson.OPT_SORT_KEYS)
        self.write(WORKER, b'const SITE_FILES = %b;\nimportScripts("offline/worker.js");\n' % files)


def _manifest(world: World) -> bytes:
    icons = [
        {"src": f"assets/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    colours = {"background_color": "#fcfaf5", "theme_color": "#f3eee2"}
    app = {"name": world.title, "start_url": "index.html", "scope": ".", "display": "standalone"}
    return orjson.dumps(app | colours | {"icons": icons})
