"""Keeping Whoosh indexes between searches, each as one zip file in the user's cache folder.

The name is a digest of all that went into the index, so no index is ever stale. A zip file is
put in place whole and has checksums, so neither a race nor damage can give a wrong answer.
"""

import hashlib
import os
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from rulebinder.config.settings import Settings
from rulebinder.files import read_bytes
from rulebinder.readers import source_files
from rulebinder.search.store import Store, write_store

KEPT = 12
PACKAGE = Path(__file__).parent.parent


def open_store(settings: Settings) -> Store:
    key = _digest(settings)
    file = _folder() / f"{key}.zip"
    if files := _load(file):
        return Store(files)
    from rulebinder.pipeline import compile_world

    files = write_store(compile_world(settings, automatic_links=False))
    if _digest(settings) == key:  # else a book was saved meanwhile
        with suppress(OSError):  # without a cache, search is only slower
            _save(file, files)
    return Store(files)


def _folder() -> Path:
    chosen = Path(os.environ.get("XDG_CACHE_HOME", ""))
    ours = chosen / "rulebinder" if chosen.is_absolute() else None
    return (ours or platformdirs.user_cache_path("rulebinder", appauthor=False)) / "search"


def _digest(settings: Settings) -> str:
    ours = (file for file in PACKAGE.rglob("*.*") if "__pycache__" not in file.parts)
    libraries = Path(platformdirs.__file__).parent.parent  # any install or upgrade touches it
    code = sorted((str(x), x.stat().st_size, x.stat().st_mtime_ns) for x in (*ours, libraries))
    digest = hashlib.sha256(repr((sys.version, code, Path.cwd(), settings)).encode())
    for source in settings.sources:
        for file in source_files(source):
            data = read_bytes(file)
            digest.update(repr((file.resolve(), file, len(data))).encode() + data)
    return digest.hexdigest()[:32]


def _load(file: Path) -> dict[str, bytes] | None:
    try:
        with zipfile.ZipFile(file) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
            whole = archive.comment == _listing(files)
    except Exception:  # damage shows as any of half a dozen errors
        return None
    with suppress(OSError):
        file.touch()  # marks it as in use
    return files if whole else None


def _listing(files: dict[str, bytes]) -> bytes:
    """A zip file's checksums cover each member, but not the list of members."""
    return " ".join(files).encode()


def _save(file: Path, files: dict[str, bytes]) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (
        tempfile.NamedTemporaryFile(dir=file.parent, suffix=".part", delete=False) as part,
        zipfile.ZipFile(part, "w") as archive,
    ):
        archive.comment = _listing(files)
        for name, data in files.items():
            archive.writestr(name, data)
    Path(part.name).replace(file)
    ours = [*file.parent.glob("*.zip"), *file.parent.glob("*.part")]
    for old in sorted(ours, key=lambda each: each.stat().st_mtime_ns)[:-KEPT]:
        old.unlink()
