"""The scripts that make an entry's page playable. A page loads only those that it needs."""

import re
from functools import cache

from markupsafe import Markup

from rulebinder.model import Entry, World

# Apart, each starts with a literal, which the engine finds several times as fast.
_DICE = tuple(
    map(re.compile, (r"d[\d%F](?<![^\W\d]..)", r"D\d(?<![^\W\d]..)", r" to hit(?<=\d.{7})"))
)
_LINKED_KIND = re.compile(r"&quot;links&quot;: &quot;([\w-]+)&quot;")
_SCRIPTS = {
    "dice": ("dice", "tray"),
    "calculator": ("dice", "tray", "widget", "formula", "calculator"),
    "status": ("widget", "status", "tracker"),
}


def has_widgets(entry: Entry) -> bool:
    return "data-play" in entry.html


def scripts_for(entry: Entry, world: World) -> Markup:
    shown = entry, *world.amended_by.get(entry.id, ())
    widgets = (
        [x for x in _SCRIPTS if f'<div class="{x}"' in entry.html] if has_widgets(entry) else []
    )
    has_dice = any(pattern.search(x.text) for x in shown for pattern in _DICE)
    return _tags((*["dice"] * bool(has_dice), *widgets))


@cache
def _tags(features: tuple[str, ...]) -> Markup:
    names = dict.fromkeys(name for feature in features for name in _SCRIPTS[feature])
    scripts = "".join(f'<script src="../play/{name}.js" defer></script>' for name in names)
    return Markup(scripts and f'<link rel="stylesheet" href="../play/play.css">{scripts}')


def linked_by_trackers(entry: Entry, world: World) -> dict[str, list[tuple[str, str, str]]]:
    """For each kind that a status line may name: the name, id and address of all in this book."""
    kinds = sorted(set(_LINKED_KIND.findall(entry.html))) if has_widgets(entry) else ()
    return {
        kind: _names([x for x in world.of_kind.get(kind, ()) if x.book == entry.book])
        for kind in kinds
    }


def _names(entries: list[Entry]) -> list[tuple[str, str, str]]:
    """One entry may hold several conditions, each as a term."""
    titles = [(x.title, x.id, x.url) for x in entries]
    terms = [(term.name, x.id, f"{x.url}#{term.anchor}") for x in entries for term in x.terms]
    return titles + terms + [(alias, x.id, x.url) for x in entries for alias in x.aliases]
