"""Names by which authors keep something for the game master, in tools with no mark for that."""

import re

from rulebinder.text.names import fold

_GAME_MASTER = r"(?:[gd]m|(?:game|dungeon) ?master)(?:'?s)?"
_OTHER_NAMES = r"(?:keeper|referee|narrator|spielleiter|sl|mj)(?:'?s)?"
"""These have other meanings too, so they only count before a word like "notes"."""
_FOR_THE_GAME_MASTER = re.compile(
    rf"\b(?:{_GAME_MASTER}|{_OTHER_NAMES})[ -]?(?:notes?|notizen|only|use|info|eyes|secrets?)\b"
    r"|\([gd]m\)"
)
_LABEL = re.compile(
    rf"{_FOR_THE_GAME_MASTER.pattern}|\b{_GAME_MASTER}(?:\b|note|only)"
    r"|secret|spoiler|hidden|private|geheim|секрет|秘密"
)
_TITLE = re.compile(
    rf"{_FOR_THE_GAME_MASTER.pattern}|\({_GAME_MASTER}\)|^\W*(?:secrets?|spoilers?)\W*$"
)
_PLURAL = re.compile(r"\b(?:secrets|spoilers)\b")


def is_secret_label(label: str) -> bool:
    """For a column or a property."""
    return bool(_LABEL.search(_words(label)))


def is_for_game_master(label: str) -> bool:
    """Stricter, for a table in a book: a column called "Secret" may be one to roll on."""
    return bool(_FOR_THE_GAME_MASTER.search(_words(label)))


def is_secret_heading(heading: str, *, is_title: bool) -> bool:
    """A heading like "Clues and Secrets" hides a section, but is too little to hide a note."""
    words = _words(heading)
    return bool(_TITLE.search(words) or (not is_title and _PLURAL.search(words)))


def _words(name: str) -> str:
    return fold(name.replace("_", " "))
