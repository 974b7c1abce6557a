"""What is timed. A new command or format is a row here."""

import sysconfig
from pathlib import Path

from benchmark.measure import Case
from rulebinder.export.formats import FORMATS

RULEBINDER = str(Path(sysconfig.get_path("scripts"), "rulebinder"))


def cases(book: str) -> list[Case]:
    """Return the cases for a source named `book` in the working folder."""
    search = [RULEBINDER, "search", "fire damage", "--source", book]
    return [
        Case("build", [[RULEBINDER, "build", book, "--out", "built"]]),
        Case("lint", [[RULEBINDER, "lint", book]], statuses=(0, 1)),
        Case("brief", [[RULEBINDER, "brief", "I cast a fire spell.", "--source", book]]),
        *(Case(f"export {to}", [_export(book, to)]) for to in FORMATS),
        *(_import_case(book, to) for to in FORMATS if to != "foundry"),
        Case("search, first", [search]),
        Case("search, again", [search], before=[search]),
    ]


def _export(book: str, to: str) -> list[str]:
    return [RULEBINDER, "export", book, "--to", to, "--out", f"{to}{FORMATS[to].suffix}"]


def _import_case(book: str, to: str) -> Case:
    """Read an exported file, link its entries and write them as world.json."""
    export = _export(book, to)
    read = [RULEBINDER, "export", export[-1], "--to", "world", "--out", "read.json"]
    return Case(f"import {to}", [read], before=[export])
