"""The released address of companion.rulesets.paper.mission_sketch."""

from companion.rulesets.paper import mission_sketch as sketch

__all__ = ["sketch"]
