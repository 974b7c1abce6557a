"""What is timed. A new command or format is a row here."""

import sysconfig
from pathlib import Path

from benchmark.measure import Case

RULEBINDER = str(Path(sysconfig.get_path("scripts"), "rulebinder"))


def cases(book: str) -> list[Case]:
    """Return the cases for a source named `book` in the working folder."""
    search = [RULEBINDER, "search", "fire damage", "--source", book]
    return [
        Case("build", [[RULEBINDER, "build", book, "--out", "built"]]),
        Case("lint", [[RULEBINDER, "lint", book]], statuses=(0, 1)),
        Case("brief", [[RULEBINDER, "brief", "I cast a fire spell.", "--source", book]]),
        Case("export world", [[RULEBINDER, "export", book, "--to", "world", "--out", "out.json"]]),
        Case("search, first", [search]),
        Case("search, again", [search], before=[search]),
    ]
