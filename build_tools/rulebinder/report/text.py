"""Findings for a terminal."""

from collections.abc import Sequence

from rulebinder.errors import shown_path
from rulebinder.lint import Finding


def render(findings: Sequence[Finding]) -> str:
    return "".join(
        f"{shown_path(x.fault.place.file)}:{x.fault.place.line}: "
        f"{x.severity}[{x.rule}]: {x.fault.message}\n"
        for x in findings
    )
