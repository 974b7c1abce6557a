"""Other engines' lorebook formats. Each module both reads and writes one."""

from typing import Any

from rulebinder.engines import agnai, aidungeon, cards, kobold, novelai, risu, sillytavern
from rulebinder.engines.lore import Engine, Opened

# Formats that name themselves come before those known by their shape.
_READERS = (
    novelai.ENGINE,
    risu.ENGINE,
    agnai.ENGINE,
    cards.V3,
    sillytavern.ENGINE,
    aidungeon.ENGINE,
    kobold.ENGINE,
)
ENGINES = {engine.name: engine for engine in _READERS}


def recognise(data: Any) -> tuple[Engine, Opened] | None:
    return next(((x, opened) for x in _READERS if (opened := x.open(data)) is not None), None)
