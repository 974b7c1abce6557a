"""What an engine tells its game master, given the last messages of a chat."""

from rulebinder.brief.keywords import Firing
from rulebinder.brief.turn import Briefed, Briefer, Briefing, Dropped, as_json

__all__ = ["Briefed", "Briefer", "Briefing", "Dropped", "Firing", "as_json"]
