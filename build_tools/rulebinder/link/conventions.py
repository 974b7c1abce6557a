"""How rule books write names, from `data/linking.yml`."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rulebinder import yamlio


class Conventions(NamedTuple):
    plain_kinds: tuple[str, ...]
    proper_kinds: tuple[str, ...]
    italic_kinds: tuple[str, ...]
    self_contained_kinds: tuple[str, ...]
    preference: tuple[str, ...]
    nouns: Mapping[str, str]
    """The kind that each noun announces; empty for a sort of thing that is no kind."""
    verbs: Mapping[str, str]
    other_senses: Mapping[str, tuple[str, ...]]
    ranks: frozenset[str]
    short_endings: Mapping[str, str]


@cache
def conventions() -> Conventions:
    data = yamlio.built_in("linking")

    def lists(key: str) -> dict[str, tuple[str, ...]]:
        return {name: value.texts() for name, value in data[key].mapping().items()}

    def kind_by_word(key: str) -> dict[str, str]:
        return {word: kind for kind, words in lists(key).items() for word in words}

    return Conventions(
        plain_kinds=data["plain_kinds"].texts(),
        proper_kinds=data["proper_kinds"].texts(),
        italic_kinds=data["italic_kinds"].texts(),
        self_contained_kinds=data["self_contained_kinds"].texts(),
        preference=data["preference"].texts(),
        nouns=dict.fromkeys(data["other_nouns"].texts(), "") | kind_by_word("nouns"),
        verbs=kind_by_word("verbs"),
        other_senses=lists("other_senses"),
        ranks=frozenset(data["ranks"].texts()),
        short_endings={long: short for long, (short,) in lists("short_endings").items()},
    )
