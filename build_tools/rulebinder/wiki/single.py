"""A site's files go into one HTML file, which the scripts in `single/` unpack page by page."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.resources import files as package_files
from mimetypes import MimeTypes

import jinja2

from rulebinder.wiki import downloads, offline

FOLDER = "single/"
SCRIPTS = ("files.js", "page.js", "navigation.js")
BLOCK_CHARACTERS = 250_000
"""Neighbouring pages compress well together, but a whole block is unpacked to read one."""
LARGEST_DOWNLOAD = 1_000_000
"""An export that is larger repeats the pictures, and the browser reads past it for every page."""
_TEXT_SUFFIXES = (".html", ".js", ".css", ".json", ".lorebook")
_FOR_A_HOST = ("offline/", offline.WORKER, offline.MANIFEST)


def single_file(files: Iterable[tuple[str, bytes]], title: str) -> bytes:
    texts: dict[str, str] = {}
    others: dict[str, bytes] = {}
    for name, content in files:
        if not _is_packed(name, content):
            continue
        if (text := _as_text(name, content)) is None:
            others[name] = content
        else:
            texts[name] = text
    blocks = list(_blocks(texts))
    types = MimeTypes()  # Unlike the module's functions, it ignores this computer's own table.
    directory = {
        "firsts": [next(iter(block)) for block in blocks],
        "others": [(name, types.guess_type(f"/{name}", strict=False)[0] or "") for name in others],
    }
    parts = [*map(_compressed, blocks), *others.values()]
    template = (package_files("rulebinder") / "data/single.html").read_text("utf-8")
    scripts = package_files("rulebinder.site_src") / FOLDER
    page: str = jinja2.Template(template, autoescape=True, keep_trailing_newline=True).render(
        title=title,
        scripts=[(scripts / name).read_text("utf-8") for name in SCRIPTS],
        directory=directory,
        parts=(b64encode(part).decode() for part in parts),
    )
    return page.encode()


def _is_packed(name: str, content: bytes) -> bool:
    if name.startswith(downloads.FOLDER):
        return len(content) <= LARGEST_DOWNLOAD
    return not name.startswith(_FOR_A_HOST)


def _as_text(name: str, content: bytes) -> str | None:
    if name.endswith(_TEXT_SUFFIXES):
        with suppress(UnicodeDecodeError):
            return content.decode()
    return None


def _blocks(texts: dict[str, str]) -> Iterator[dict[str, str]]:
    """The paths are in JavaScript's order, so the first of each block is all the index it needs."""
    block: dict[str, str] = {}
    size = 0
    for name in sorted(texts, key=lambda name: name.encode("utf-16-be", "replace")):
        if block and size + len(texts[name]) > BLOCK_CHARACTERS:
            yield block
            block, size = {}, 0
        block[name] = texts[name]
        size += len(texts[name])
    if block:
        yield block


def _compressed(block: dict[str, str]) -> bytes:
    return zlib.compress(json.dumps(block, ensure_ascii=False).encode(errors="replace"))
