"""NovelAI `.lorebook`, written as version 4."""

from hashlib import blake2b
from typing import Any
from uuid import UUID

from rulebinder.engines import literal
from rulebinder.engines.lore import (
    Engine,
    Heading,
    Json,
    Lore,
    Opened,
    in_use,
    without,
)
from rulebinder.engines.record import Record
from rulebinder.model import ALWAYS_ON, DISABLED, Limits

USUAL_PRIORITY, STORY_PRIORITY, MEMORY_PRIORITY = 400, 0, 800
USUAL_RANGE, WIDEST_RANGE, CHARACTERS_A_MESSAGE = 1000, 10_000, 500
_NO_BIAS = {
    "phrases": [],
    "ensureSequenceFinish": False,
    "generateOnce": True,
    "bias": 0,
    "enabled": True,
    "whenInactive": False,
}


def _open(data: Any) -> Opened | None:
    if not isinstance(data, dict) or "lorebookVersion" not in data:
        return None
    return Opened(Record(data, "the book").records("entries", "entry"), without(data, "entries"))


def _read(record: Record) -> Lore:
    keys, patterns = literal.words_and_patterns(record.words("keys"))
    ours = _search_range(Limits())
    others = {
        "its own scan depth": record.number("searchRange", ours) not in (ours, USUAL_RANGE),
        "placement": record.flag("keyRelative"),
        "recursion": record.flag("nonStoryActivatable"),
    }
    priority = record.record("contextConfig").number("budgetPriority", USUAL_PRIORITY)
    return Lore(
        title=record.text("displayName"),
        text=record.text("text"),
        keys=keys,
        patterns=patterns,
        rank=priority - USUAL_PRIORITY,
        always_on=record.flag("forceActivation"),
        disabled=not record.flag("enabled", True),
        others=in_use(others),
    )


def _write(lore: Lore, limits: Limits) -> Json:
    priority = min(max(USUAL_PRIORITY + lore.rank, STORY_PRIORITY + 1), MEMORY_PRIORITY - 1)
    return {
        "text": lore.text,
        "contextConfig": {
            "prefix": "",
            "suffix": "\n",
            "tokenBudget": 2048,
            "reservedTokens": 0,
            "budgetPriority": priority,
            "trimDirection": "doNotTrim",
            "insertionType": "newline",
            "maximumTrimType": "sentence",
            "insertionPosition": -1,
        },
        "lastUpdatedAt": 0,
        "displayName": lore.title,
        "id": str(UUID(bytes=blake2b(b"%d" % lore.number, digest_size=16).digest(), version=4)),
        "keys": literal.literal_keys(lore.keys),
        "searchRange": _search_range(limits),
        "enabled": not lore.disabled,
        "forceActivation": lore.always_on,
        "keyRelative": False,
        "nonStoryActivatable": False,
        "category": "",
        "loreBiasGroups": [_NO_BIAS],
    }


def _search_range(limits: Limits) -> int:
    return min(limits.messages * CHARACTERS_A_MESSAGE, WIDEST_RANGE)


def _bind(entries: list[Json], heading: Heading) -> Json:
    empty = {"lorebookVersion": 4, "settings": {"orderByKeyLocations": False}, "categories": []}
    return {**empty, **heading.shell, "entries": entries}


def _advice(heading: Heading) -> str:
    return (
        f"It scans the last {_search_range(heading.limits):,} characters, not messages, and has no "
        "budget for a whole book, so lore can crowd out the story."
    ) + f" Share this credit with the file: {heading.credit}" * bool(heading.credit)


ENGINE = Engine(
    name="novelai",
    label="NovelAI",
    open=_open,
    read=_read,
    write=_write,
    bind=_bind,
    advice=_advice,
    carries=frozenset([ALWAYS_ON, DISABLED]),
    has_macros=False,
)
