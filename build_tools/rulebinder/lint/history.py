"""The sources as git had them at an earlier commit."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from rulebinder.errors import RulebinderError, source_error


@contextmanager
def sources_at_fork(ref: str, sources: Sequence[Path]) -> Iterator[tuple[Path, ...]]:
    """Give copies of those sources that existed where the current branch left `ref`."""
    folder = sources[0] if sources[0].is_dir() else sources[0].parent
    found = _git(folder, "--since needs a git repository", "rev-parse", "--show-toplevel")
    top = Path(os.fsdecode(found).strip("\n")).resolve()
    unknown = f"git has no commit called {ref!r}; in CI, check out the whole history"
    commit = _git(top, unknown, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    apart = f"{ref!r} and HEAD have no commit in common here; in CI, check out the whole history"
    fork = _git(top, apart, "merge-base", commit.decode().strip(), "HEAD").decode().strip()
    paths = [_inside(top, source) for source in sources]
    # A file's scenes stand beside it.
    wanted = [
        *paths,
        *(x.with_suffix(f".scenes.{y}") for x in paths if x.name for y in ("yml", "yaml")),
    ]
    with tempfile.TemporaryDirectory(prefix="rulebinder-") as temporary:
        copy = Path(temporary, top.name)  # a book takes its id from its folder
        for name, content in _files(top, fork, wanted):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(content)
        yield tuple(copy / path for path in paths if (copy / path).exists())


def _inside(top: Path, source: Path) -> Path:
    if not source.resolve().is_relative_to(top):
        raise source_error(source, None, "is outside the git repository, so --since cannot tell")
    return source.resolve().relative_to(top)


def _files(top: Path, commit: str, paths: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    names = [path.as_posix() for path in paths]
    listing = _git(top, "git cannot list the files", "ls-tree", "-r", "-z", commit, "--", *names)
    rows = [row.split(maxsplit=3) for row in listing.split(b"\0") if row.startswith(b"100")]
    hashes = b"".join(row[2] + b"\n" for row in rows)
    contents = BytesIO(_git(top, "git cannot read the files", "cat-file", "--batch", feed=hashes))
    for *_, name in rows:
        content = contents.read(int(contents.readline().split()[2]) + 1)[:-1]
        if ".." not in Path(os.fsdecode(name)).parts:
            yield os.fsdecode(name), content


def _git(folder: Path, problem: str, *arguments: str, feed: bytes = b"") -> bytes:
    command = ["git", "--literal-pathspecs", "-C", str(folder), *arguments]
    try:
        done = subprocess.run(command, input=feed, capture_output=True, check=False)
    except OSError as error:
        raise RulebinderError(f"--since needs git, which cannot run: {error.strerror}") from error
    if done.returncode:
        raise RulebinderError(problem)
    return done.stdout
