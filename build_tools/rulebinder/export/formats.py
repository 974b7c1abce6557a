"""The formats of `rulebinder export`. A new one is a module and a row here."""

from collections.abc import Callable
from typing import NamedTuple

from rulebinder.export.world import is_world_json, world_json
from rulebinder.model import World


class Format(NamedTuple):
    render: Callable[[World], bytes]
    recognises: Callable[[bytes], bool]
    """Whether a file's content is an earlier export, which a new one may replace."""


FORMATS = {
    "world": Format(world_json, is_world_json),
}
