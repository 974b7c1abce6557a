"""What players type at the table, from `data/keywords.yml`."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from rulebinder import yamlio

_CHOICES = re.compile(r"\(([^()]*)\)")


class Topic(NamedTuple):
    names: tuple[str, ...]
    says: tuple[str, ...]
    priority: int | None


class Habits(NamedTuple):
    priority: int
    phrases: tuple[str, ...]


class Vocabulary(NamedTuple):
    kinds: Mapping[str, Habits]
    labelled_phrases: tuple[str, ...]
    words: Mapping[str, frozenset[str]]
    endings: Mapping[str, tuple[str, ...]]
    topics: tuple[Topic, ...]
    said: frozenset[str]
    """Everything that any topic says."""

    def habits(self, kind: str) -> Habits:
        return self.kinds.get(kind) or self.kinds["rule"]


@cache
def vocabulary() -> Vocabulary:
    data = yamlio.built_in("keywords")
    lists = {name: _expanded(value) for name, value in data["words"].mapping().items()}
    topics = tuple(_topic(item.mapping()) for item in data["topics"].items())
    return Vocabulary(
        kinds={name: _habits(value.mapping()) for name, value in data["kinds"].mapping().items()},
        labelled_phrases=_expanded(data["labelled_phrases"]),
        words={name: frozenset(words) for name, words in lists.items()},
        endings=lists,
        topics=topics,
        said=frozenset(phrase for topic in topics for phrase in topic.says),
    )


def _habits(given: Mapping[str, yamlio.Value]) -> Habits:
    return Habits(given["priority"].count(), _expanded(given["phrases"]))


def _topic(given: Mapping[str, yamlio.Value]) -> Topic:
    priority = given["priority"].count() if "priority" in given else None
    return Topic(_expanded(given["names"]), _expanded(given["says"]), priority)


def _expanded(value: yamlio.Value) -> tuple[str, ...]:
    """Read "elf, crit(|s)" as "elf", "crit" and "crits"."""
    return tuple(
        "".join(choice)
        for item in value.text().split(", ")
        for choice in product(*(part.split("|") for part in _CHOICES.split(item)))
    )
