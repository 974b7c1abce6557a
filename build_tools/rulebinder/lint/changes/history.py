"""This module gets the sources as Git had them at an earlier commit."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from rulebinder.corrections.file import is_corrections_file
from rulebinder.support.config.settings import Settings, read_settings
from rulebinder.support.errors import RulebinderError, source_error

_NO_LISTING = "git cannot list the files"
_VAULT_MARK = ".obsidian"


@contextmanager
def settings_at_fork(ref: str, settings: Settings) -> Iterator[Settings]:
    """Give settings for copies of the sources that existed where the current branch left `ref`."""
    top = _top_of(settings.sources[0])
    commit = _fork(top, ref)
    with tempfile.TemporaryDirectory(prefix="rulebinder-") as temporary:
        copy = Path(temporary, top.name).resolve()  # A book takes its id from its folder.
        paths, limits = [_inside(top, source) for source in settings.sources], settings.limits
        with suppress(RulebinderError):  # Today's settings stand in for any that cannot be read.
            if files := [_inside(top, file) for file in settings.files]:
                _extract(top, commit, files, copy)
                earlier = read_settings(copy / files[0])
                paths, limits = [_inside(copy, x) for x in earlier.sources], earlier.limits
        _extract(top, commit, [*paths, *_companions(top, commit, paths)], copy)
        sources = tuple(copy / path for path in paths if (copy / path).exists())
        _mark_vaults(top, copy)
        yield replace(settings, sources=sources, limits=limits, is_cached=False)


def is_companion(file: Path, source: Path) -> bool:
    """Tell whether a file beside a one-file source may hold its scenes or its corrections."""
    is_scenes = file.name in (f"{source.stem}.scenes.yml", f"{source.stem}.scenes.yaml")
    return file.parent == source.parent and (is_scenes or is_corrections_file(file))


def _companions(top: Path, commit: str, sources: Sequence[Path]) -> list[Path]:
    folders = {f"{source.parent.as_posix()}/" for source in sources}
    listing = _git(top, _NO_LISTING, "ls-tree", "--name-only", "-z", commit, "--", *folders)
    files = (Path(os.fsdecode(name)) for name in listing.split(b"\0"))
    settings = (file for file in files if file.suffix.lower() in (".yml", ".yaml"))
    return [file for file in settings if any(is_companion(file, x) for x in sources)]


def _top_of(source: Path) -> Path:
    folder = source if source.is_dir() else source.parent
    found = _git(folder, "--since needs a git repository", "rev-parse", "--show-toplevel")
    return Path(os.fsdecode(found).strip("\n")).resolve()


def _fork(top: Path, ref: str) -> str:
    unknown = f"git has no commit called {ref!r}; in CI, check out the whole history"
    commit = _git(top, unknown, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    apart = f"{ref!r} and HEAD have no commit in common here; in CI, check out the whole history"
    return _git(top, apart, "merge-base", "--", commit.decode().strip(), "HEAD").decode().strip()


def _mark_vaults(top: Path, copy: Path) -> None:
    """Obsidian's own folder decides how notes are read, and is seldom committed."""
    for folder in [Path(name) for name, _, _ in os.walk(copy)]:
        if (top / folder.relative_to(copy) / _VAULT_MARK).is_dir():
            (folder / _VAULT_MARK).mkdir(exist_ok=True)
    if any((folder / _VAULT_MARK).is_dir() for folder in top.parents):
        (copy.parent / _VAULT_MARK).mkdir(exist_ok=True)


def _inside(top: Path, source: Path) -> Path:
    if not source.resolve().is_relative_to(top):
        raise source_error(source, None, "is outside the git repository, so --since cannot tell")
    return source.resolve().relative_to(top)


def _extract(top: Path, commit: str, paths: Sequence[Path], copy: Path) -> None:
    names = [path.as_posix() for path in paths]
    listing = _git(top, _NO_LISTING, "ls-tree", "-r", "-z", commit, "--", *names)
    rows = [row.split(maxsplit=3) for row in listing.split(b"\0") if row.startswith(b"100")]
    hashes = b"".join(row[2] + b"\n" for row in rows)
    contents = BytesIO(_git(top, "git cannot read the files", "cat-file", "--batch", feed=hashes))
    for *_, name in rows:
        content = contents.read(int(contents.readline().split()[2]) + 1)[:-1]
        if (file := (copy / os.fsdecode(name)).resolve()).is_relative_to(copy):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


def _git(folder: Path, problem: str, *arguments: str, feed: bytes = b"") -> bytes:
    command = ["git", "--literal-pathspecs", "-C", str(folder), *arguments]
    try:
        done = subprocess.run(command, input=feed, capture_output=True, check=False)
    except OSError as error:
        raise RulebinderError(f"--since needs git, which cannot run: {error.strerror}") from error
    if done.returncode:
        raise RulebinderError(problem)
    return done.stdout
