"""Checking a world. Faults are values: all of them are reported, in order of place."""

from rulebinder.lint import rules
from rulebinder.lint.finding import Finding
from rulebinder.lint.registry import RULES
from rulebinder.model import World

__all__ = ["Finding", "check", "fails", "rules"]


def check(world: World) -> list[Finding]:
    findings = (
        Finding(r.name, r.severity, fault) for r in RULES.values() for fault in r.check(world)
    )
    return sorted(findings, key=lambda finding: (finding.fault.place, finding.rule))


def fails(findings: list[Finding], strict: bool) -> bool:
    failing = ("error", "warning") if strict else ("error",)
    return any(finding.severity in failing for finding in findings)
