"""Every lint rule, by name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rulebinder.lint.finding import Severity
from rulebinder.model import Entry, World

Check = Callable[[World], Iterator[tuple[Entry, int, str]]]
"""Yields an entry, a source line and a message for each fault."""


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    severity: Severity
    check: Check


RULES: list[Rule] = []


def rule(severity: Severity) -> Callable[[Check], Check]:
    """Register a check under the name of its function."""

    def register(check: Check) -> Check:
        RULES.append(Rule(check.__name__.replace("_", "-"), severity, check))
        return check

    return register
