"""Names by which authors keep something for the game master, in tools with no mark for that."""

import re

from rulebinder.text.names import fold

_GAME_MASTER = r"(?:[gd]m|(?:game|dungeon) ?master)(?:'?s)?"
_LABEL = re.compile(rf"\b{_GAME_MASTER}(?:\b|note|only)|secret|spoiler|hidden|private")
_TITLE = re.compile(
    rf"\b{_GAME_MASTER}[ -](?:notes?|only|use|info|eyes|secrets?)\b|\({_GAME_MASTER}\)"
    r"|^\W*(?:secrets?|spoilers?)\W*$"
)
_PLURAL = re.compile(r"\b(?:secrets|spoilers)\b")


def is_secret_label(label: str) -> bool:
    """For a column or a property."""
    return bool(_LABEL.search(fold(label.replace("_", " "))))


def is_secret_heading(heading: str, *, is_title: bool) -> bool:
    """A heading like "Clues and Secrets" hides a section, but is too little to hide a note."""
    words = fold(heading.replace("_", " "))
    return bool(_TITLE.search(words) or (not is_title and _PLURAL.search(words)))
