"""What `--fix` would change, as a unified diff."""

from collections.abc import Iterator, Mapping
from difflib import unified_diff
from pathlib import Path

from rulebinder.errors import shown_path
from rulebinder.files import encoding_of


def render(files: Mapping[Path, tuple[bytes, bytes]]) -> str:
    return "".join(line for file, versions in files.items() for line in _lines(file, *versions))


def _lines(file: Path, before: bytes, after: bytes) -> Iterator[str]:
    encoding, name = encoding_of(file, after), shown_path(file)
    old, new = (data.decode(encoding).splitlines(keepends=True) for data in (before, after))
    for line in unified_diff(old, new, f"a/{name}", f"b/{name}"):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
