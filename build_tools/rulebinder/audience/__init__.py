"""The one place where secrets are taken out. Nothing after it sees them in a player edition.

Secret passages go before splitting, so that no title, field or keyword is ever drawn from one.
"""

from rulebinder.audience.entries import (
    public_book,
    public_copy,
    public_drafts,
    secret_names,
    without_pointers,
)
from rulebinder.audience.passages import public_markdown, without_secret_passages
from rulebinder.audience.stray import refuse_stray_marks, stray_mark, stray_marks

__all__ = [
    "public_book",
    "public_copy",
    "public_drafts",
    "public_markdown",
    "refuse_stray_marks",
    "secret_names",
    "stray_mark",
    "stray_marks",
    "without_pointers",
    "without_secret_passages",
]
