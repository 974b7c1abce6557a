"""Faults that end a run. Faults in a book's content are lint findings instead."""

import os
from pathlib import Path


class RulebinderError(Exception):
    """The command cannot go on. The message is all that the user sees, and the exit status is 2."""


class SourceError(RulebinderError):
    def __init__(self, message: str, line: int | None = None, problem: str = "") -> None:
        super().__init__(message)
        self.line, self.problem = line, problem


def source_error(path: Path, line: int | None, problem: str) -> SourceError:
    """Build the error for a place in a file."""
    place = shown_path(path) if line is None else f"{shown_path(path)}:{line}"
    return SourceError(f"{place}: {problem}", line, problem)


def shown_path(path: Path) -> str:
    """Spell a path from the working folder, so that terminals and CI can open it."""
    try:
        return Path(os.path.relpath(path)).as_posix()
    except ValueError:  # on another Windows drive
        return path.as_posix()
