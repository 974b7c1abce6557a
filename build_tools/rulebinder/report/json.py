"""Findings as a JSON array."""

from collections.abc import Sequence

import orjson

from rulebinder.errors import shown_path
from rulebinder.lint import Finding


def render(findings: Sequence[Finding]) -> str:
    records = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            "path": shown_path(finding.fault.place.file),
            "line": finding.fault.place.line,
            "message": finding.fault.message,
        }
        for finding in findings
    ]
    return orjson.dumps(records, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE).decode()
