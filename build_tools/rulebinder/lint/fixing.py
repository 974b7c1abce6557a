"""Applying the fixes of findings, round by round, until none is left."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from rulebinder.lint.finding import Finding
from rulebinder.model import World


class Fixed(NamedTuple):
    files: dict[Path, tuple[bytes, bytes]]
    """Each changed file, before and after."""
    world: World
    findings: list[Finding]
    """What is left to report once the files are written."""
    count: int
    """How many findings were fixed."""
    notices: list[str]
    """Why a fix was not made, for standard error."""


def fixed_files(
    compile_with: Callable[[Mapping[Path, str]], World], check: Callable[[World], list[Finding]]
) -> Fixed:
    """Work out the converged result in memory. Nothing is written.

    `compile_with(texts)` is `compile_world(settings, automatic_links=False, texts=texts)`, and
    `check` returns the findings that are not suppressed. `--diff` shows `Fixed.files`; `--fix`
    hands them to `write_files` and reports `Fixed.findings`.
    """
    raise NotImplementedError


def write_files(files: Mapping[Path, tuple[bytes, bytes]]) -> None:
    raise NotImplementedError
