"""A fault in a tag that a correction sets is in the corrections file, and not in the book."""

from dataclasses import replace

from rulebinder.corrections.placing import file_of
from rulebinder.lint.finding import Fault, Place

_SUBJECTS = {"keyword": "keywords", "inflection": "keywords", "priorit": "priority"}
"""A rule with such a word in its name checks this tag."""


def at_its_correction(rule: str, fault: Fault) -> Fault:
    keys = {key for word, key in _SUBJECTS.items() if word in rule}
    corrections = fault.entry.corrections if fault.entry else ()
    stating = next((x for x in reversed(corrections) if x.line and keys & x.tags.keys()), None)
    return replace(fault, place=Place(file_of(stating), stating.line), fix=()) if stating else fault
