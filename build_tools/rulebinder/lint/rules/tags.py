"""Rules about tags that are not read as their editor meant."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rulebinder.lint.finding import Fault, Replace
from rulebinder.lint.registry import place_of, rule
from rulebinder.lint.rules.shared import by_book, did_you_mean, slips, tag_of
from rulebinder.model import Entry, Tag, World
from rulebinder.readers.markdown import in_code
from rulebinder.split.tags import KEYS, PUBLIC, key_of
from rulebinder.text.everyday import is_everyday
from rulebinder.text.names import fold
from rulebinder.text.secrecy import names_game_master

SINGLE = ("Priority", "Kind", "Briefing", "Id", "Audience")
CORRECTED = ("Priority", "Keywords", "Aliases", "No-link")
"""The other tags change an entry's address, kind, audience or briefing, or may be prose."""
_LABELLED = re.compile(
    r"\s*(?:[-*+] +)?[*_]{0,3}([^\W\d][\w -]{0,24}?)[*_]{0,3} ?[:：][*_]{0,3}(.*)"
)
_NO_COLON = re.compile(
    r"(priority|keywords)(?: ?[=;-] ?| )([1-5]|(?<=s )[^.:]{1,200}?)\s*$", re.IGNORECASE
)
_TAG_LINE = re.compile(r"\n[*_]{0,3}(?i:priority|keywords|aliases|amends|kind)\b.*")
_SLIPS = {slip: key for name, key in KEYS.items() if len(name) > 3 for slip in slips(name)}


@rule("warning")
def mistyped_tag(world: World) -> Iterator[Fault]:
    """A tag is misspelled, misplaced or repeated, or has a value that means nothing.

    A misspelled tag, or one below the first paragraph, is read as part of the text. An unknown
    `Kind` is passed over, an unknown `Audience` makes the entry secret, and of two priorities only
    the last counts. `--fix` corrects a misspelling that leaves no doubt.

    Bad:

    ```markdown
    ## Ghoul
    Prority: 3
    Keywords: ghoul, ghouls

    A ghoul eats the dead.
    ```

    Good:

    ```markdown
    ## Ghoul
    Priority: 3
    Keywords: ghoul, ghouls

    A ghoul eats the dead.
    ```
    """
    for book, entries in by_book(world):
        firsts = {entry.source.path: entry for entry in reversed(entries)}
        for path, tag in book.front_matter:
            if path in firsts:
                yield from _misspelled(world, firsts[path], tag)
        for entry in entries:
            yield from _in_opening_lines(world, entry)
            yield from _stranded(world, entry)
            if entry.tags:
                yield from _bad_values(world, entry)


@rule("warning")
def missing_field(world: World) -> Iterator[Fault]:
    """An entry lacks a field that its kind requires.

    Lists and filters leave out a spell with no level, or a monster with no challenge rating. A
    book sets `required` for each kind in `book.yml`. Where the kind is a guess, this is reported
    only in a tagged book where most entries of that kind have the field.

    Bad:

    ```markdown
    ## Ember
    Kind: spell

    Ember lights a candle.
    ```

    Good:

    ```markdown
    ## Ember
    Kind: spell

    Level: 1

    Ember lights a candle.
    ```
    """
    for book, entries in by_book(world):
        for kind in (kind for kind in book.kinds if kind.required):
            peers = [entry for entry in entries if entry.kind == kind.name]
            for name in kind.required:
                lacking = [entry for entry in peers if name not in entry.fields]
                is_usual = book.tagged and 2 * len(lacking) <= len(peers)
                for entry in lacking:
                    is_blurb = not entry.fields and entry.section[-1:] == (entry.title,)
                    if "kind" not in entry.inferred or (is_usual and not is_blurb):
                        label = kind.fields.get(name, name)
                        message = f"the {kind.name} {entry.title!r} does not state its {label}"
                        advice = (
                            f"Add a line `{label}: …`, or set its Kind if it is no {kind.name}."
                        )
                        yield Fault(place_of(world, entry), message, entry, help=advice)


def _in_opening_lines(world: World, entry: Entry) -> Iterator[Fault]:
    for number, line in zip(entry.lines, entry.markdown.split("\n", 8)[:8], strict=False):
        if match := _LABELLED.match(line):
            yield from _misspelled(world, entry, Tag(match[1], match[2].strip(), number))
        elif match := _NO_COLON.match(line):
            message = f"{line.strip()!r} is read as text; write '{match[1]}: {match[2]}'"
            yield Fault(place_of(world, entry, number), message, entry, line.strip())
        elif line:
            return


def _misspelled(world: World, entry: Entry, tag: Tag) -> Iterator[Fault]:
    key = _key_meant(tag.key.lower())
    if key and _suits(world, key, tag.value):
        is_safe = key in CORRECTED and not (key in SINGLE and tag_of(entry, key))
        fix = (Replace(tag.key, key.lower() if tag.key.islower() else key),) if is_safe else ()
        message = f"{tag.key!r} is not a tag; did you mean {key!r}?"
        yield Fault(place_of(world, entry, tag.line), message, entry, tag.key, fix=fix)


@lru_cache(maxsize=4096)
def _key_meant(label: str) -> str:
    keys = {_SLIPS[slip] for slip in slips(label) if slip in _SLIPS}
    if label in KEYS or len(keys) != 1:
        return ""
    key = keys.pop()
    is_a_word = key not in ("Priority", "Kind") and label != "amend" and is_everyday(label)
    return "" if is_a_word or (len(label) < 7 and label[0] != key[0].lower()) else key


def _suits(world: World, key: str, value: str) -> bool:
    """Whether the value bears out that the line is a tag and not a run-in label."""
    if key == "Priority":
        return value.rstrip("\\ ").isdigit()
    if key == "Kind":
        return fold(value) in world.kinds
    return key == "Briefing" or not value.endswith(".")


def _stranded(world: World, entry: Entry) -> Iterator[Fault]:
    for match in _TAG_LINE.finditer(entry.markdown):
        above, labelled = entry.markdown[: match.end()], _LABELLED.match(match[0])
        key = key_of(match[0].strip())
        if not key or not labelled or [*in_code(above.split("\n"))][-1]:
            continue
        is_expected = key == "Priority" or world.book[entry.book].tagged
        if is_expected and _suits(world, key, labelled[2].strip()):
            yield Fault(
                place_of(world, entry, entry.lines[above.count("\n")]),
                f"this {key} tag is below the text of {entry.title!r}, so it is read as text",
                entry,
                labelled[1],
                "Move it straight under the heading, or restore the heading that it belongs to.",
            )


def _bad_values(world: World, entry: Entry) -> Iterator[Fault]:
    seen: dict[str, Tag] = {}
    for tag in entry.tags:
        if tag.key not in SINGLE:
            continue
        if (first := seen.setdefault(tag.key, tag)) is not tag:
            message = f"{entry.title!r} has a second {tag.key} tag; keep one"
            related = (place_of(world, entry, first.line),)
            yield Fault(place_of(world, entry, tag.line), message, entry, related=related)
        elif message := _unknown_value(world, entry, tag):
            yield Fault(place_of(world, entry, tag.line), message, entry, tag.value)


def _unknown_value(world: World, entry: Entry, tag: Tag) -> str:
    if tag.key == "Kind" and "kind" in entry.inferred and tag is tag_of(entry, "Kind"):
        guess = did_you_mean(tag.value, list(world.kinds)) or "; a book adds kinds in book.yml"
        return f"{tag.value!r} is not a kind{guess}"
    if tag.key == "Audience":
        value = fold(tag.value).strip(".")
        if value not in (*PUBLIC, "true", "yes") and not names_game_master(value):
            return f"{tag.value!r} is not an audience, so the entry is secret; write gm or player"
    return ""
