"""What `--fix` would change, as a unified diff."""

import os
from collections.abc import Iterator, Mapping
from difflib import diff_bytes, unified_diff
from io import BytesIO
from pathlib import Path

from rulebinder.errors import shown_path
from rulebinder.files import encoding_of


def render(files: Mapping[Path, tuple[bytes, bytes]]) -> bytes:
    """The patch is in each file's own bytes, so that it applies; UTF-16 is shown as UTF-8."""
    return b"".join(line for file, versions in files.items() for line in _lines(file, *versions))


def _lines(file: Path, before: bytes, after: bytes) -> Iterator[bytes]:
    name, versions = os.fsencode(shown_path(file)), [before, after]
    if b"\0" in after:
        versions = [data.decode(encoding_of(file, after)).encode() for data in versions]
    old, new = (BytesIO(data).readlines() for data in versions)
    for line in diff_bytes(unified_diff, old, new, b"a/" + name, b"b/" + name):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
