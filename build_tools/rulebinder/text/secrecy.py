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
_PRIVATE = rf"{_GAME_MASTER}[ -](?:notes?|(?:eyes )?only|secrets?)"
_AUDIENCE = re.compile(rf"(?:for )?(?:the )?(?:{_PRIVATE}|{_GAME_MASTER}|secret|private)")
_PRIVATE_TITLE = re.compile(
    rf"(?:^[\W\d]*|[(\[:–—] ?| - )(?:for )?(?:the )?{_PRIVATE} ?(?:$|[)\]:–—]|- )|\([gd]m\)$"
)
_PLURAL = re.compile(r"\b(?:secrets|spoilers)\b")


def is_secret_label(label: str) -> bool:
    """For a column or a property."""
    return bool(_LABEL.search(_words(label)))


def is_for_game_master(label: str) -> bool:
    """Stricter, for a table in a book: a column called "Secret" may be one to roll on."""
    return bool(_FOR_THE_GAME_MASTER.search(_words(label)))


def names_game_master(audience: str) -> bool:
    return bool(_AUDIENCE.fullmatch(_words(audience).strip(" .*\"'")))


def is_private_title(title: str) -> bool:
    """For a heading in any book, where "Secrets" may well be a rule: "Duke (GM only)"."""
    return ("m" in title or "M" in title) and bool(_PRIVATE_TITLE.search(_words(title)))


def is_secret_heading(heading: str, *, is_title: bool) -> bool:
    """In a vault. "Clues and Secrets" hides a section, but is too little to hide a note."""
    words = _words(heading)
    return bool(_TITLE.search(words) or (not is_title and _PLURAL.search(words)))


def _words(name: str) -> str:
    return fold(name.replace("_", " "))
