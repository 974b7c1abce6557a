"""The lint rules, a module for each topic. Importing a module registers its rules."""

from rulebinder.lint.rules import (
    briefings,
    dice,
    duplicates,
    keywords,
    links,
    priorities,
    scenes,
    spellings,
    tags,
)

__all__ = [
    "briefings",
    "dice",
    "duplicates",
    "keywords",
    "links",
    "priorities",
    "scenes",
    "spellings",
    "tags",
]
