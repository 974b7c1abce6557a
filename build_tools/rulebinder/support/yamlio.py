"""This is the only YAML reader. Scalars stay strings, and every value knows its file and line."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Self

import yaml

from rulebinder.support.errors import RulebinderError, source_error
from rulebinder.support.text.names import fold
from rulebinder.support.text.wordlists import DATA

MAX_DEPTH = 50
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_TOO_DEEP = f"YAML nested deeper than {MAX_DEPTH} levels"
_SLIPS = {
    r"^[ -]*(?:[\w -]+:)?[\xa0\u3000]": "a no-break or wide space must be a plain one",
    r"^ *\t": "it is indented with a tab; use spaces",
    r"^```": "remove the ``` lines around it",
    r"^[ -]*[\w -]+：": "a wide colon must be a plain one",
    r"^ *[\w-]+:[^\s/]": "a colon needs a space after it",
}
"""People type or paste these mistakes, and the parser's own words hide the cause."""


@dataclass(frozen=True, slots=True)
class Value:
    """A value converts itself to the type that its reader expects, or says why it cannot."""

    node: yaml.Node
    path: Path
    first_line: int = 1
    """The YAML text starts on this line of the file."""

    @property
    def line(self) -> int:
        return self.first_line + (self.node.start_mark.line if self.node.start_mark else 0)

    @property
    def is_text(self) -> bool:
        return isinstance(self.node, yaml.ScalarNode)

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, yaml.SequenceNode)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    @property
    def is_empty(self) -> bool:
        return not self.node.value

    def error(self, problem: str) -> RulebinderError:
        return source_error(self.path, self.line, problem)

    def text(self) -> str:
        if not self.is_text:
            raise self.error("expected text here; put it in quotes if it holds [ ] or ': '")
        return str(self.node.value).strip()

    def count(self) -> int:
        digits = self.text().replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 10 and int(digits) > 0):
            raise self.error(f"expected a whole number above 0, not {self.text()!r}")
        return int(digits)

    def flag(self) -> bool:
        return BOOLEANS[self.choice(BOOLEANS)]

    def choice(self, options: Collection[str]) -> str:
        if (chosen := fold(self.text()).removesuffix(".")) not in options:
            raise self.error(f"expected one of {', '.join(options)}, not {self.text()!r}")
        return chosen

    def items(self) -> list["Value"]:
        """Return a list's items. A lone value counts as a list of one."""
        if self.is_list:
            return [self._child(node) for node in self.node.value]
        return [] if self.is_empty else [self]

    def texts(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self.items())

    def pairs(self) -> list[tuple["Value", "Value"]]:
        if self.is_empty:
            return []
        if not isinstance(self.node, yaml.MappingNode):
            slip = _slip(self.text()) if self.is_text else ""
            raise self.error(slip or "expected lines of the form 'key: value' here")
        return [(self._child(key), self._child(value)) for key, value in self.node.value]

    def mapping(self, allowed: Collection[str] | None = None) -> dict[str, "Value"]:
        """Return values by lower-case key.

        A key outside `allowed` is an error, and so is one that is repeated with another value.
        """
        values: dict[str, Value] = {}
        for key, value in self.pairs():
            name = key.text().lower()
            if allowed is not None and name not in allowed:
                name = name.replace("-", "_").replace(" ", "_")
                if name not in allowed:
                    known = ", ".join(allowed)
                    raise key.error(f"unknown key {key.text()!r}; the keys here are {known}")
            if name in values and not _are_equal(value.node, values[name].node, set()):
                raise key.error(f"{key.text()!r} is already set on line {values[name].line}")
            values[name] = value
        return values

    def with_text(self, text: str) -> Self:
        """Return a value that stands in the same place and says `text`."""
        return replace(self, node=yaml.ScalarNode("", text, self.node.start_mark))

    def _child(self, node: yaml.Node) -> "Value":
        return Value(node, self.path, self.first_line)


def parse(text: str, path: Path, first_line: int = 1, *, aliases: bool = False) -> Value:
    """Read one YAML document that starts on `first_line` of `path`.

    Only a caller that never walks the whole document may allow `aliases`.
    """
    try:
        _refuse_explosions(text, path, first_line, aliases)
        node = yaml.compose(text, Loader=_LOADER)
    except yaml.MarkedYAMLError as error:
        line, problem = _cause(error, text)
        raise source_error(path, first_line + line, problem) from error
    except yaml.YAMLError as error:
        raise source_error(path, first_line, "broken YAML: it holds a control character") from error
    return Value(node or yaml.ScalarNode("", ""), path, first_line)


@cache
def built_in(name: str) -> Mapping[str, Value]:
    """Read one of the package's own files."""
    file = DATA / f"{name}.yml"
    return parse(file.read_text(encoding="utf-8"), file).mapping()


def _are_equal(one: yaml.Node, other: yaml.Node, met: set[tuple[yaml.Node, yaml.Node]]) -> bool:
    """Aliases can repeat a node or put it inside itself, so no pair is compared twice."""
    if (one, other) in met:
        return True
    met.add((one, other))
    if (type(one), one.tag, len(one.value)) != (type(other), other.tag, len(other.value)):
        return False
    if isinstance(one, yaml.ScalarNode):
        return bool(one.value == other.value)
    return all(_are_equal(x, y, met) for x, y in zip(_parts(one), _parts(other), strict=True))


def _parts(node: yaml.Node) -> list[yaml.Node]:
    """Return a list's items, or a mapping's keys and values in the order of the keys."""
    if isinstance(node, yaml.SequenceNode):
        return list(node.value)
    pairs = sorted(node.value, key=lambda x: x[0].value if isinstance(x[0].value, str) else "")
    return [part for pair in pairs for part in pair]


def _cause(error: yaml.MarkedYAMLError, text: str) -> tuple[int, str]:
    """Return the line, from 0, and the fault. A slip often shows only on the line below it."""
    marks = [mark.line for mark in (error.context_mark, error.problem_mark) if mark] or [0]
    if "nesting depth" in str(error.problem):
        return marks[0], _TOO_DEEP
    for number, line in enumerate(text.split("\n")):
        is_near = number in (marks[0], marks[-1] - 1, marks[-1])
        if is_near and (slip := _slip(line)):
            return number, slip
    return marks[0], f"broken YAML: {error.problem}; a value with ': ' or a leading * needs quotes"


def _slip(line: str) -> str:
    return next((f"broken YAML: {x}" for sign, x in _SLIPS.items() if re.match(sign, line)), "")


def _refuse_explosions(text: str, path: Path, first_line: int, aliases: bool) -> None:
    """Aliases and deep nesting load at once and then exhaust memory or the stack."""
    depth = 0
    for event in yaml.parse(text, Loader=_LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent) and not aliases:
            problem = "YAML aliases are not read; put a value that starts with * in quotes"
        elif depth > MAX_DEPTH:
            problem = _TOO_DEEP
        else:
            continue
        raise source_error(path, first_line + getattr(event.start_mark, "line", 0), problem)
