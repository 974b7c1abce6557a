"""An archive is a site as one file to hand round. It is written beside the site's folder."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from rulebinder.model import Audience, World
from rulebinder.support.errors import source_error
from rulebinder.support.files import replace_file, writing, zipped
from rulebinder.support.staging import our_files

COMMENT = b"A Rulebinder site. Unpack it and open index.html."
ENDING = b"<!-- A Rulebinder site in one file. -->\n"

Files = Iterable[tuple[str, bytes]]


class Archive(NamedTuple):
    suffix: str
    ending: bytes
    """A file that ends with these bytes is ours to replace."""
    pack: Callable[[Files, Path, World], bytes]

    def beside(self, site: Path, audience: Audience) -> Path:
        return site.resolve().with_name(edition_name(site.resolve().name, audience) + self.suffix)


def edition_name(name: str, audience: Audience) -> str:
    """The game master's files are marked, so that nobody hands one to the players."""
    return f"{name}-gm" if audience == "gm" else name


def _single(files: Files, _: Path, world: World) -> bytes:
    from rulebinder.wiki.single import single_file  # Jinja would hold up the start of a build.

    return single_file(files, world.title) + ENDING


ZIP = Archive(".zip", COMMENT, lambda files, file, _: zipped(files, file.stem, COMMENT))
SINGLE = Archive(".html", ENDING, _single)


def write_archives(site: Path, archives: Sequence[Archive], world: World) -> None:
    """Pack only what the build wrote.

    The caller holds the site's lock, or a build of the other edition could swap the files.
    """
    for archive in archives:
        file = archive.beside(site, world.audience)
        with writing(file):
            if file.exists() and not _ends_with(file, archive.ending):
                problem = "is in the way, and Rulebinder did not write it; move it"
                raise source_error(file, None, problem)
            files = ((name, (site / name).read_bytes()) for name in sorted(our_files(site)))
            replace_file(file, archive.pack(files, file, world))


def _ends_with(file: Path, ending: bytes) -> bool:
    """Git may have changed the last line's end."""
    return file.is_file() and file.read_bytes().rstrip().endswith(ending.rstrip())
