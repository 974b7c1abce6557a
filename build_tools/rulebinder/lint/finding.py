"""A fault in a book's content."""

from pathlib import Path
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "notice"]


class Finding(NamedTuple):
    """Findings sort by place."""

    file: Path
    line: int
    rule: str
    severity: Severity
    message: str
