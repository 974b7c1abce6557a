"""The names by which search knows an entry."""

import re

from rulebinder.model import Entry
from rulebinder.search import weights

Name = tuple[str, float, str]
"""The words, what they are worth, and the anchor that they lead to."""

_BETWEEN_PARTS = re.compile(r"[,:;/&()\[\]（）：、]| (?:and|or|[-–—]) ")


def names_of(entry: Entry) -> list[Name]:
    names: list[Name] = []
    if not entry.title.endswith("…"):  # such a title is only the entry's opening words
        names.append((entry.title, weights.TITLE, ""))
        if len(parts := _BETWEEN_PARTS.split(entry.title)) > 1:
            names += [(part.strip(), weights.TITLE_PART, "") for part in parts if part.strip()]
    keyword = weights.INFERRED_KEYWORD if "keywords" in entry.inferred else weights.KEYWORD
    names += [(alias, weights.ALIAS, "") for alias in entry.aliases]
    names += [(term.name, weights.TERM, term.anchor) for term in entry.terms]
    title = entry.title.lower()
    names += [(word, keyword, "") for word in entry.keywords if word.lower() != title]
    return names
