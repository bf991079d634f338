"""What a seat asks the engine to do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Command:
    """`action` is a rule's key, and `plane` the number of the plane that acts, or 0 for the whole table.

    With `force`, the players overrule whatever the rules forbid but could still play out.
    """

    action: str
    plane: int = 0
    choices: Mapping[str, Any] = field(default_factory=dict)
    force: bool = False
