"""Adding files to a folder: all of them or none, and never over an existing one."""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from rulebinder.errors import source_error


def add_files(folder: Path, files: Mapping[str, bytes]) -> None:
    with ExitStack() as undo:
        for name, content in files.items():
            file = folder / name
            try:
                for parent in reversed([x for x in file.parents if not x.exists()]):
                    parent.mkdir(exist_ok=True)
                    undo.callback(_remove_if_empty, parent)
                with file.open("xb") as stream:
                    undo.callback(file.unlink)
                    stream.write(content)
            except FileExistsError as error:
                problem = "already exists, so nothing was written; choose another folder"
                raise source_error(file, None, problem) from error
            except OSError as error:
                raise source_error(file, None, f"cannot be written: {error.strerror}") from error
        undo.pop_all()


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
