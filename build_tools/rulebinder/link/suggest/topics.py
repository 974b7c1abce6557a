"""This module finds the entries that explain each topic of `data/keywords.yml`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from rulebinder.link.matcher import Matcher, key_of
from rulebinder.link.suggest.vocabulary import Topic, vocabulary
from rulebinder.model import Entry

MOST_OWNERS = 2
FEWEST_PHRASES = 2
"""An entry that does not name a topic must use this many of its phrases."""
IN_TITLE, AS_TERM, IN_TEXT = range(3)


class Owner(NamedTuple):
    evidence: int
    is_specific: bool
    """A general rule comes before a class's feature of the same name."""
    entry: int


def topics_by_entry(
    entries: Sequence[Entry],
    titles: Sequence[Sequence[str]],
    terms: Sequence[Sequence[str]],
    briefed: int,
) -> Mapping[int, list[tuple[Topic, int]]]:
    """Return the topics of each entry, by its position, each with where the entry shows it."""
    owners: dict[Topic, list[Owner]] = defaultdict(list)
    named = _topics_by_name()
    for number, entry in enumerate(entries):
        if _concerns_everyone(entry) or entry.behaviour.is_ability:
            for evidence, names in ((IN_TITLE, titles[number]), (AS_TERM, terms[number])):
                if named.keys().isdisjoint(names):
                    continue
                for topic in {topic for name in names for topic in named.get(name, ())}:
                    owners[topic].append(Owner(evidence, entry.behaviour.is_ability, number))
    unowned = [topic for topic in vocabulary().topics if topic not in owners]
    for topic, number in _most_frequent_users(entries, unowned, briefed):
        owners[topic].append(Owner(IN_TEXT, False, number))
    owned = defaultdict(list)
    for topic in vocabulary().topics:
        best = sorted(owners[topic])[:MOST_OWNERS]
        for owner in best:
            if owner[:2] == best[0][:2]:
                owned[owner.entry].append((topic, owner.evidence))
    return owned


def _concerns_everyone(entry: Entry) -> bool:
    return entry.behaviour.is_general or entry.behaviour.is_goods or entry.behaviour.is_lore


@cache
def _topics_by_name() -> Mapping[str, list[Topic]]:
    named = defaultdict(list)
    for topic in vocabulary().topics:
        for name in topic.names:
            named[name].append(topic)
    return named


def _most_frequent_users(
    entries: Sequence[Entry], topics: Sequence[Topic], briefed: int
) -> Iterator[tuple[Topic, int]]:
    """Pair each topic with the entry that uses most of its phrases. One in a title counts twice."""
    meanings = defaultdict(list)
    for position, topic in enumerate(topics):
        for key in {key_of(phrase) for phrase in (*topic.names, *topic.says)}:
            meanings[key].append(position)
    matcher = Matcher(meanings)
    best: dict[int, tuple[int, int]] = {}
    for number, entry in enumerate(entries if topics else ()):
        if not _concerns_everyone(entry):
            continue
        hits = matcher.find(f"{entry.title}\n{entry.text[:briefed]}")
        if not hits:
            continue
        # "has advantage" and "advantage" are one use of the topic, not two.
        ends = [0, *accumulate((end for _, end, _ in hits), max)]
        keys = [*{key for (_, end, key), reached in zip(hits, ends, strict=False) if end > reached}]
        if entry.behaviour.is_subject:
            keys += [key for start, _, key in hits if start < len(entry.title)]
        for position, uses in Counter(x for key in keys for x in meanings[key]).items():
            if uses > best.get(position, (FEWEST_PHRASES - 1,))[0]:
                best[position] = uses, number
    return ((topics[position], number) for position, (_, number) in best.items())
