"""What the board shows of an umpire: the clock and messages for everyone, and the tools for the umpire."""

import math
from typing import Any

from companion.play.clock import seconds_left
from companion.rules import clock, turns, umpire
from companion.rules.lineup import umpire_notice
from companion.rules.table import Table
from companion.rulesets.base import Button
from companion.views.access import Sitting


def umpiring(seated: Sitting, tools: list[Button]) -> dict[str, Any]:
    """Return the body of table/umpiring.html. `tools` are those of the umpire's buttons that this seat has."""
    view, ends = seated.view, seated.game.clock_ends
    left = math.ceil(min(seconds_left(ends), clock.seconds(view))) if clock.is_running(view) else None
    restart = Button("Restart", "clock", choices={"allowed": clock.seconds(view)}, at_once=True)
    return {
        "seat": view.umpire,
        "messages": [(whom, marker.text) for whom, marker in umpire.messages(view)],
        "left": left,
        "face": "" if left is None else f"{left // 60}:{left % 60:02d}",
        "restart": restart if umpire.is_umpire(view) else None,
        "notice": _notice(view),
        "tools": tools,
        "last_word": umpire.may_bring_back(view) and turns.umpire_has_last_word(view),
    }


def _notice(view: Table) -> str:
    """Those who have yet to sit down are told in full. That the umpire sees secrets stays in everyone's sight."""
    if view.me is None:
        return umpire_notice(view.seats)
    return "The umpire sees every secret." if view.seats[0].sees_all else ""
