"""This module shares out a book's names and topics among its entries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import itemgetter

from rulebinder.audience import has_secret, public_blocks
from rulebinder.link.suggest import names
from rulebinder.link.suggest.common import safe_keywords
from rulebinder.link.suggest.forms import typed_forms
from rulebinder.link.suggest.names import Claim
from rulebinder.link.suggest.topics import AS_TERM, topics_by_entry
from rulebinder.markup.render import render
from rulebinder.model import Audience, Entry, Limits
from rulebinder.support.text.inflect import spellings

MOST_WEAK_CLAIMS = 2
"""A label or a name that more entries use than this belongs to none of them."""
CENTRAL_PRIORITY = 4
"""The entries of a setting that the others keep mentioning are central, and get this priority."""
MOST_CENTRAL = 4
LORE_ENTRIES_PER_CENTRAL = 4
FEWEST_MENTIONS = 3
DEFAULT_LIMITS = Limits()


class Suggester:
    """A suggester proposes tags for the entries of one book, whatever tags they already have."""

    def __init__(
        self, entries: Sequence[Entry], limits: Limits = DEFAULT_LIMITS, audience: Audience = "gm"
    ) -> None:
        briefed = [x for x in entries if not x.behaviour.is_page_only and x.text]
        self._entries = briefed if audience == "player" else list(map(_public, briefed))
        self._limits = limits
        self._numbers = {entry.id: number for number, entry in enumerate(self._entries)}
        self._titles = [names.own_names(entry) for entry in self._entries]
        self._terms = [names.term_names(entry) for entry in self._entries]
        self._proper = names.ProperNames(self._entries)
        self._topics = topics_by_entry(
            self._entries, self._titles, self._terms, limits.entry_characters
        )

    def keywords(self, entry: Entry) -> tuple[str, ...]:
        """Return the keywords. A page-only entry has none, nor has one with no safe name."""
        number = self._numbers.get(entry.id)
        return () if number is None else self._keywords[number]

    def priority(self, entry: Entry) -> int | None:
        """Return the priority, or None for an entry that has no keywords and gets none."""
        if not entry.keywords and not self.keywords(entry):
            return None
        if entry.id in self._central_lore:
            return CENTRAL_PRIORITY
        usual = entry.behaviour.priority
        topics = self._topics.get(self._numbers.get(entry.id, -1))
        if not topics or not entry.behaviour.is_prose:
            return usual
        subjects = [
            topic for topic, evidence in topics if evidence != AS_TERM or not entry.has_title
        ]
        return max((topic.priority or usual for topic in subjects), default=usual)

    @cached_property
    def _keywords(self) -> list[tuple[str, ...]]:
        """A word goes with all its forms or not at all, so that none is ever missing."""
        families = [
            typed_forms(won, entry, titles)
            for entry, titles, won in zip(self._entries, self._titles, self._won(), strict=True)
        ]
        keywords = list(map(_joined, families))
        holders = Counter(chain.from_iterable(keywords))
        crowded = {keyword for keyword, count in holders.items() if count > self._limits.entries}
        return [
            own if crowded.isdisjoint(own) else _joined([x for x in kin if crowded.isdisjoint(x)])
            for own, kin in zip(keywords, families, strict=True)
        ]

    def _won(self) -> list[list[str]]:
        """Return, for each entry, the keywords to which no other has a stronger claim."""
        claims = list(map(self._claims, range(len(self._entries))))
        rivals = Counter(chain.from_iterable(map(dict.items, claims)))
        strongest = dict(sorted(rivals, key=itemgetter(1), reverse=True))
        return [
            [
                keyword
                for keyword, claim in own.items()
                if claim == Claim.TITLE
                or (claim == strongest[keyword] and rivals[keyword, claim] <= MOST_WEAK_CLAIMS)
            ]
            for own in claims
        ]

    def _claims(self, number: int) -> dict[str, Claim]:
        """Return each safe keyword that an entry could have, with its strongest claim to it."""
        claims: dict[str, Claim] = {}
        for name, claim in self._names(number):
            for keyword in safe_keywords(name):
                if keyword not in claims or claim < claims[keyword]:
                    claims[keyword] = claim
        return claims

    def _names(self, number: int) -> Iterator[tuple[str, Claim]]:
        entry, titles, terms = self._entries[number], self._titles[number], self._terms[number]
        for keyword in names.title_keywords(entry, titles):
            for spelling in (keyword, *sorted(spellings(keyword) - {keyword})):
                yield spelling, Claim.TITLE
        for topic, _ in self._topics.get(number, ()):
            yield from ((phrase, Claim.TITLE) for phrase in topic.says)
        for term in names.term_keywords(entry, terms) if terms else ():
            yield term, Claim.TERM
        yield from self._proper.claims(entry, titles)

    @cached_property
    def _central_lore(self) -> set[str]:
        """Return the ids of the few entries that the rest of the setting keeps mentioning."""
        mentions = {
            entry.id: max(map(self._proper.mentions, titles), default=0)
            for entry, titles in zip(self._entries, self._titles, strict=True)
            if entry.behaviour.is_lore
        }
        wanted = min(MOST_CENTRAL, len(mentions) // LORE_ENTRIES_PER_CENTRAL)
        most = Counter(mentions).most_common(wanted)
        return {entry for entry, count in most if count >= FEWEST_MENTIONS}


def _public(entry: Entry) -> Entry:
    """Suggestions get written into sources and exports, so none may come from a secret passage."""
    if not has_secret(entry.blocks):
        return entry
    body = render(public_blocks(entry.blocks))
    return entry._replace(text=body.text, terms=tuple(body.terms))


def _joined(families: Sequence[Sequence[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(families)))
