"""Every lint rule, by name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from rulebinder.lint.finding import Fault, Place, Severity
from rulebinder.model import NO_LINE, Entry, World

Check = Callable[[World], Iterator[Fault]]
"""Its docstring is the rule's page in the manual."""


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    severity: Severity
    check: Check
    _found: WeakKeyDictionary[World, list[Fault]] = field(default_factory=WeakKeyDictionary)

    def faults(self, world: World) -> list[Fault]:
        """Found once, though the rule about `Ignore` tags asks again."""
        if world not in self._found:
            self._found[world] = list(self.check(world))
        return self._found[world]


RULES: dict[str, Rule] = {}


def rule(severity: Severity) -> Callable[[Check], Check]:
    """Register a check under the name of its function."""

    def register(check: Check) -> Check:
        name = check.__name__.replace("_", "-")
        RULES[name] = Rule(name, severity, check)
        return check

    return register


def place_of(world: World, entry: Entry, line: int | None = None) -> Place:
    """A line of the entry's file; by default, its first."""
    has_lines = entry.numbered and world.book[entry.book].file is None
    return Place(world.file_of(entry), (line or entry.source.first_line) if has_lines else NO_LINE)
