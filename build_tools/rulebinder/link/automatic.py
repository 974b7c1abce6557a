"""This module chooses the links that nobody asked for."""

from collections.abc import Iterator, Mapping
from operator import attrgetter

from rulebinder.link.index import Name, NameIndex, veto_keys
from rulebinder.link.inputs import EntryInput
from rulebinder.link.matcher import Hit
from rulebinder.link.mention import Mention
from rulebinder.link.names import TERMS, Form, Source
from rulebinder.link.sense import Cue, cue_for, is_marked, means, possible, without_mere_terms
from rulebinder.link.surroundings import Surroundings
from rulebinder.link.target import Target, stem
from rulebinder.markup.body import Body, is_cut, overlaps
from rulebinder.support.text.inflect import singular


class Mentions:
    """This finds the names in one entry that mean other entries."""

    def __init__(
        self, index: NameIndex, number: int, given: EntryInput, body: Body, hits: list[Hit]
    ) -> None:
        self._index, self._number = index, number
        self._input, self._body = given, body
        links_to = index.books[self._input.book].links_to
        self._reach = None if links_to is None else {self._input.book, *links_to}
        self._hits = without_mere_terms(index, body, hits)
        self._surroundings = Surroundings(body, self._hits)
        self._kinds: dict[str, set[str]] = {}

    def find(self, linked: set[tuple[int, str]]) -> Iterator[tuple[int, int, Name]]:
        """Yield the first mention of each target that is not in `linked`, and add it there."""
        index, body, text = self._index, self._body, self._body.text
        vetoes = self._vetoes()
        cuts = sorted([mark[0] for mark in body.marks])
        labels, closed, known, hits = body.labels, body.closed, index.known, self._hits
        done = 0
        for at, (start, end, key) in enumerate(hits, 1):
            if start < done:
                continue
            is_mere_word = known(key).is_mere_word and text[start].islower()
            if is_mere_word and not is_marked(index, body, start, end):
                continue
            names = self._candidates(key)
            hides_next = at < len(hits) and hits[at][0] < end
            if not hides_next and not self._has_new_target(names, linked):
                continue  # Whatever it means, it changes nothing.
            if is_cut(cuts, start, end) or "\n" in text[start:end]:
                continue
            is_label = bool(labels) and overlaps(labels, start, end)
            if is_label and (start, end) not in labels:
                continue
            if key in vetoes:
                done = end
            elif closed and overlaps(closed, start, end):
                continue
            elif name := self._choose(start, end, key, names):
                done = end
                if name.entry == self._number or name.destination in linked:
                    continue
                is_trait = is_label and self._is_own_trait(name)
                if not is_trait and not (len(names) > 1 and self._is_note_on_feature(name, names)):
                    linked.add(name.destination)
                    yield start, end, name

    def _vetoes(self) -> frozenset[str]:
        of_book, own = self._index.vetoes[self._input.book], self._input.no_link
        return of_book | veto_keys(own) if own else of_book

    def _candidates(self, key: str) -> list[Name]:
        names = self._index.candidates(key, self._number)
        if self._reach is None:
            return names
        return [name for name in names if name.target.book in self._reach]

    def _choose(self, start: int, end: int, key: str, names: list[Name]) -> Name | None:
        index = self._index
        if len(names) == 1 and names[0].is_unmistakable:
            return names[0]
        mention, own = Mention(self._body, start, end, key, index), None
        for name in names:
            if name.entry == self._number:
                own = name
        if not (names := possible(index, mention, names)):
            return own
        if mention.has_capitals:
            self._read_group(mention)
        cues, fitting = {}, []
        for name in names:
            cues[name.entry] = cue = cue_for(index, mention, name)
            if means(index, mention, name, cue) and self._may_link(name, mention, cue):
                fitting.append(name)
        if len(fitting) == 1 and not own:
            return fitting[0]
        if not (fitting and (best := self._best(self._without_special_cases(fitting), cues))):
            return own
        first = min(best, key=attrgetter("entry"))
        if own and not self._outranks_own(first, cues[first.entry], own, key):
            return own
        return self._itself(first) if len(best) > 1 and self._is_home(first) else first

    def _read_group(self, mention: Mention) -> None:
        group = self._surroundings.group_at(mention.start, mention.end)
        if group.header and self._title_ends_with(group.header):
            group = group._replace(header=self._input.title)  # "Type" in Damage Types
        others = group.others and [x for x in group.others if x and x != mention.key]
        mention.read_group(group, self._kinds_among(others) if others else ())

    def _title_ends_with(self, header: str) -> bool:
        return singular(self._input.title.lower().rpartition(" ")[2]) == header.lower()

    def _has_new_target(self, names: list[Name], linked: set[tuple[int, str]]) -> bool:
        for name in names:  # noqa: SIM110 (`any` takes three times as long on so few)
            if name.entry != self._number and name.destination not in linked:
                return True
        return False

    def _is_own_trait(self, name: Name) -> bool:
        """A stat block's label may be a rule, but only shares its name with a spell or a feat."""
        is_rule = name.target.behaviour.is_general and name.source not in TERMS
        return self._input.behaviour.is_stat_block and not is_rule

    def _itself(self, name: Name) -> Name:
        """An entry never links to itself, so this uses up a name's words and makes no link."""
        return name._replace(entry=self._number)

    def _outranks_own(self, name: Name, cue: Cue, own: Name, key: str) -> bool:
        """An entry's own name is its own, unless "the Shield spell" says otherwise.

        Its own label is weaker: "Prone:" in a list of conditions leads to that condition.
        """
        if cue != Cue.NONE:
            return True
        target = name.target.behaviour
        is_ordinary = self._index.known(key).is_ordinary
        is_clear = not is_ordinary or " " in key or target.has_ordinary_name
        is_stronger = name.source < own.source and name.source <= Source.TERM
        return own.source > Source.PART and is_stronger and (is_clear or name.form == Form.VERB)

    def _is_home(self, name: Name) -> bool:
        return name.target.book == self._input.book

    def _may_link(self, name: Name, mention: Mention, cue: Cue) -> bool:
        """Say whether a link to that entry makes sense from this one."""
        here, target = self._input.behaviour, name.target
        if target.book != self._input.book and not _is_clear_from_other_book(name, mention, target):
            return False
        if name.source in TERMS and here.has_features and target.behaviour.has_features:
            return False  # Each class has its own "Extra Attack".
        if cue == Cue.KIND_NAMED:
            return True
        if len(target.section) > 1 and self._is_local_heading(name, mention):
            return False
        if target.is_bare_table and not self._is_beside(target):
            return (name.source == Source.TITLE and mention.has_capitals) or mention.points_to_table
        if not mention.is_lower:
            return True
        if here.is_lore and target.behaviour.is_ability:
            return False  # "a famous fighter" in a story is no class
        are_things = target.behaviour.is_self_contained and here.is_self_contained
        is_thing = are_things or here.is_stat_block
        return not (is_thing and self._is_word_for_itself(mention.key))

    def _is_word_for_itself(self, key: str) -> bool:
        """In the Wand of Fear, "this wand" is not the entry called Wand."""
        return " " not in key and singular(key) in self._input.title.lower().split()

    def _is_local_heading(self, name: Name, mention: Mention) -> bool:
        """Say whether a sub-heading makes sense only under the headings above it.

        "Equipment" among the parts of a background is not what the rest of the book means.
        """
        target, key = name.target, mention.key
        if name.source > Source.PART or not target.behaviour.is_subject or target.opens_with_name:
            return False
        if self._is_beside(target) or name.form == Form.VERB:
            return False
        if (target.book, key) in self._index.chapters:
            return singular(key) not in target.section[0].lower()
        if self._index.is_in_glossary(target):
            return False
        if " " in key and mention.is_row_label and not _repeats_section(target):
            return target.section[:1] != self._input.section[:1]
        if name.source == Source.PART:
            return " " not in key and not mention.has_capitals and not _heads_section(target)
        if key not in target.unused_names:
            return False
        if target.opens_with_case:
            return not mention.has_telling_capitals or mention.is_label
        return " " not in key and not mention.has_capitals

    def _is_beside(self, target: Target) -> bool:
        """This entry is in the target's section, or below it unless that is a whole chapter."""
        section = self._input.section
        depth = len(target.section) if len(target.section) > 1 else len(section)
        return target.section == section[:depth]

    def _best(self, names: list[Name], cues: Mapping[int, Cue]) -> list[Name]:
        """Return the names with the best claim, and of those the nearest. Several are a tie."""
        names = _lowest(names, [self._claim(name, cues[name.entry]) for name in names])
        return _lowest(names, list(map(self._distance, names))) if len(names) > 1 else names

    def _claim(self, name: Name, cue: Cue) -> tuple[int, ...]:
        return (
            cue,
            name.target.book != self._input.book,
            name.form == Form.VERB,
            name.source if name.source > Source.PART else Source.PART,
            name.form,
            -name.target.behaviour.preference,
            name.source,
        )

    def _distance(self, name: Name) -> tuple[int, ...]:
        target = name.target
        is_defined = target.behaviour.is_subject and self._index.is_in_glossary(target)
        nearness = self._index.nearness(name, self._number)
        return not (is_defined or self._is_beside(target)), -nearness, not is_defined

    def _without_special_cases(self, names: list[Name]) -> list[Name]:
        """A distant rule that opens with "If…" gives way to a rule that defines the name."""
        titled = (name.target for name in names if name.source <= Source.ALIAS)
        if not any(x.behaviour.is_subject and x.opens_with_name for x in titled):
            return names
        return [name for name in names if not self._is_special_case(name.target)]

    def _is_note_on_feature(self, name: Name, names: list[Name]) -> bool:
        """A distant "If you gain Extra Attack twice…" is not the feature of that name."""
        if not self._is_special_case(name.target):
            return False
        return any(other.target.behaviour.is_owned for other in names)

    def _is_special_case(self, target: Target) -> bool:
        if not (target.behaviour.is_subject and target.opens_with_case) or _heads_section(target):
            return False
        return not self._is_beside(target) and not self._index.is_in_glossary(target)

    def _kinds_among(self, keys: list[str]) -> set[str]:
        """Return the commonest kinds among the names that have only one."""
        kinds = [self._kinds_of(key) for key in keys]
        sure = [kind for found in kinds if len(found) == 1 for kind in found]
        most = max(map(sure.count, sure), default=0)
        return {kind for kind in sure if sure.count(kind) == most}

    def _kinds_of(self, key: str) -> set[str]:
        if key not in self._kinds:
            names = self._index.candidates(key, self._number)
            titled = [x for x in names if x.source <= Source.PART and x.form < Form.VERB]
            self._kinds[key] = {name.target.kind for name in titled if self._is_home(name)}
        return self._kinds[key]


def _lowest(names: list[Name], ranks: list[tuple[int, ...]]) -> list[Name]:
    lowest = min(ranks, default=())
    return [name for name, rank in zip(names, ranks, strict=True) if rank == lowest]


def _heads_section(target: Target) -> bool:
    return (target.title,) == target.section[-1:]


def _repeats_section(target: Target) -> bool:
    """A title such as "Tool Proficiencies" under "Proficiency" is clear without its section."""
    return stem(target.section[-1].lower()) in target.title.lower()


def _is_clear_from_other_book(name: Name, mention: Mention, target: Target) -> bool:
    """Another book may be about another game, so only its clearest names count."""
    is_clear = mention.has_capitals or not mention.is_ordinary or target.behaviour.is_state
    return is_clear and (name.source <= Source.PART or name.source == Source.KEYWORD)
