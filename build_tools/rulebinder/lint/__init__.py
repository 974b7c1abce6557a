"""Checking a world. Faults are values: all of them are reported, in order of place."""

from rulebinder.lint import rules
from rulebinder.lint.finding import Finding
from rulebinder.lint.registry import RULES
from rulebinder.model import World

__all__ = ["Finding", "check", "fails", "rules"]


def check(world: World) -> list[Finding]:
    return sorted(
        Finding(world.book[entry.book].root / entry.source.path, line, r.name, r.severity, message)
        for r in RULES
        for entry, line, message in r.check(world)
    )


def fails(findings: list[Finding], strict: bool) -> bool:
    failing = ("error", "warning") if strict else ("error",)
    return any(finding.severity in failing for finding in findings)
