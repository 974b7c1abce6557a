"""Names by which authors keep something for the game master, in tools with no mark for that."""

import re

from rulebinder.text.names import fold

_GAME_MASTER = (
    r"(?:[gd]m|(?:game|dungeon) ?master|keeper|referee|narrator|spielleiter|sl|mj)(?:'?s)?"
)
_FOR_THE_GAME_MASTER = (
    rf"\b{_GAME_MASTER}[ -]?(?:notes?|notizen|only|use|info|eyes|secrets?)\b|\([gd]m\)"
)
_LABEL = re.compile(
    rf"{_FOR_THE_GAME_MASTER}|\b(?:[gd]m|(?:game|dungeon) ?master)(?:'?s)?\b"
    r"|secret|spoiler|hidden|private|geheim|секрет|秘密"
)
_TITLE = re.compile(
    rf"{_FOR_THE_GAME_MASTER}|\((?:game|dungeon) ?master\)|^\W*(?:secrets?|spoilers?)\W*$"
)
_PLURAL = re.compile(r"\b(?:secrets|spoilers)\b")


def is_secret_label(label: str) -> bool:
    """For a column or a property."""
    return bool(_LABEL.search(fold(label.replace("_", " "))))


def is_for_game_master(label: str) -> bool:
    """Stricter, for a table in a book: a column called "Secret" may be one to roll on."""
    return bool(re.search(_FOR_THE_GAME_MASTER, fold(label.replace("_", " "))))


def is_secret_heading(heading: str, *, is_title: bool) -> bool:
    """A heading like "Clues and Secrets" hides a section, but is too little to hide a note."""
    words = fold(heading.replace("_", " "))
    return bool(_TITLE.search(words) or (not is_title and _PLURAL.search(words)))
