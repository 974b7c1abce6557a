"""These rules find names that lead nowhere."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath

from rulebinder.lint.finding import Fault
from rulebinder.lint.registry import place_of, rule
from rulebinder.lint.rules.shared import did_you_mean, place_of_words
from rulebinder.markup.wikilinks import PICTURE_SUFFIX
from rulebinder.model import Entry, World
from rulebinder.split.evidence.headless.index_lists import names_in
from rulebinder.support.text.inflect import noun_forms
from rulebinder.support.text.names import fold

MOST_GUESSES = 200
"""Each guess reads every name in the world, so only this many are made."""
KNOWN_SHARE = 2 / 3
_INDEX_TITLE = re.compile(r"\b(?:index|lists?|contents)\b", re.IGNORECASE)
_NOT_A_PAGE = re.compile(rf"(?:{PICTURE_SUFFIX}|\.svg|\.pdf)$", re.IGNORECASE)


@rule("error")
def broken_link(world: World) -> Iterator[Fault]:
    """A link, a picture or an `Amends` tag names something that does not exist.

    The page shows the link as plain text, and a house rule is not shown beside the rule that it
    changes. Lint all the books together if the name is in another.

    Bad:

    ```markdown
    ## Trip

    The target falls [[Pron]].

    ## Prone

    You can only crawl.
    ```

    Good:

    ```markdown
    ## Trip

    The target falls [[Prone]].

    ## Prone

    You can only crawl.
    ```
    """
    names = _Names(world)
    for entry in world.entries:
        for name, line in entry.broken_links:
            if not name:
                message = "a link has no address"
            elif _NOT_A_PAGE.search(name):
                message = f"{name!r} is not a picture in this book's folder"
            elif name in entry.amends:
                message = f"{entry.title!r} amends {name!r}, which is no entry{names.guess(name)}"
            else:
                message = f"the link to {name!r} leads nowhere{names.guess(name)}"
            yield Fault(place_of(world, entry, line), message, entry, name)


@rule("warning")
def unknown_index_name(world: World) -> Iterator[Fault]:
    """An index lists an entry that does not exist.

    The entry was renamed, lost its heading, or was never written. An index is a `reference` entry,
    or one with Index or List in its title, in which at least two names in three are known.

    Bad:

    ```markdown
    ## Index of Herbs

    Feverfew, Wolfsbane, Mandrake

    ## Feverfew

    Cures a fever.

    ## Wolfsbane

    Repels wolves.
    ```

    Good:

    ```markdown
    ## Index of Herbs

    Feverfew, Wolfsbane

    ## Feverfew

    Cures a fever.

    ## Wolfsbane

    Repels wolves.
    ```
    """
    names = _Names(world)
    for entry in world.entries:
        if not entry.behaviour.is_page_only and not _INDEX_TITLE.search(entry.title):
            continue
        for listed in _lists(entry):
            unknown = [name for name in listed if names.known.isdisjoint(noun_forms(fold(name)))]
            if len(listed) - len(unknown) < KNOWN_SHARE * len(listed):
                continue
            for name in unknown:
                parts = re.split(" and |/", fold(name))
                if not names.known.issuperset(parts):
                    message = (
                        f"{entry.title!r} lists {name!r}, which is no entry{names.guess(name)}"
                    )
                    yield Fault(place_of_words(world, entry, name), message, entry, name)


def _lists(entry: Entry) -> Iterator[list[str]]:
    """Find the names in each line that lists several, and in each bulleted list."""
    lines = [line for line in entry.text.split("\n") if " | " not in line]
    short = (line.lstrip("-• ") for line in lines if len(line) < 80)
    bullets = "\n".join(line for line in short if not names_in(line, ("", "")))
    for text in (*lines, bullets):
        yield [listed.name for listed in names_in(text, ("", ""))]


class _Names:
    def __init__(self, world: World) -> None:
        self._world = world
        self._guesses: dict[str, str] = {}

    @cached_property
    def _titles(self) -> list[str]:
        return list({name: 0 for x in self._world.entries for name in (x.title, *x.aliases)})

    @cached_property
    def _places(self) -> list[str]:
        """Find the headings and terms that may follow the `#` of a link."""
        entries = self._world.entries
        terms = (term.name for entry in entries for term in entry.terms)
        sections = (name for entry in entries for name in entry.section)
        return list(dict.fromkeys((*self._titles, *terms, *sections)))

    @cached_property
    def known(self) -> set[str]:
        return set(map(fold, self._places))

    def guess(self, request: str) -> str:
        if request not in self._guesses and len(self._guesses) < MOST_GUESSES:
            self._guesses[request] = self._nearest(request)
        return self._guesses.get(request, "")

    def _nearest(self, request: str) -> str:
        page, _, anchor = request.partition("#")
        name = PurePosixPath(page).name.removesuffix(".md")
        if anchor and (not page or page.endswith(".md") or fold(name) in self.known):
            name, choices = anchor, self._places
        else:
            choices = self._titles
        others = [choice for choice in choices if choice != name]
        return did_you_mean(name, others)
