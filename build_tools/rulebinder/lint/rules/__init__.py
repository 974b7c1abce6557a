"""The lint rules, a module for each topic. Importing a module registers its rules."""

from rulebinder.lint.rules import briefings, priorities, scenes

__all__ = ["briefings", "priorities", "scenes"]
