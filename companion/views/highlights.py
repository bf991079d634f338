"""A hit, a kill, a move and a win, as the board makes a moment of each."""

from typing import Any

from companion.play.highlights import Deed, Highlight
from companion.play.perform import actions_for
from companion.rules import loss
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets.base import Move
from companion.rulesets.silhouettes import icon
from companion.views.access import Sitting

MOST_IN_FLYPAST = 5


def picture_of(seated: Sitting, plane: Plane) -> str:
    return icon(seated.ruleset.paper.outline(plane.type))


def _credited(view: Table, victim: Plane) -> Plane | None:
    fact = loss.of(view, victim)
    return view.find_plane(fact.by) if fact else None


def banner(seated: Sitting, highlight: Highlight) -> dict[str, Any]:
    """Return what table/highlight.html draws. A player's own plane is told of in the second person."""
    view, plane = seated.view, highlight.plane
    # "You are down" would contradict the "You win" above it.
    has_won = view.over and view.winner == plane.side
    mine = view.controls(plane) and view.on_phone(plane) and not has_won
    if not highlight.destroyed:
        cry, words = "You are hit" if mine else "Hit", f"{plane} takes a hit"
    elif by := _credited(view, plane):
        cry, words = "You are down" if mine else "Kill", f"{by} destroys {plane}"
    else:
        cry, words = "You are down" if mine else "Down", f"{plane} is lost"
    return {
        "number": plane.number,
        "kind": "kill" if highlight.destroyed else "hit",
        "mine": mine,
        "cry": cry,
        "words": words,
        "picture": picture_of(seated, plane),
    }


def just_entered(seated: Sitting, entries: list[Deed], moves: list[Move]) -> Move | None:
    """Return the move that a scorekeeper has this moment entered. One phone has no reveal to show it at."""
    if not entries or not seated.view.scorekeeper:
        return None
    latest = entries[0]
    action = actions_for(seated.game.rules).get(latest.action)
    if action is None or not action.run:
        return None
    written = {int(key.split("/")[1]) for key in latest.changes if key.startswith("record/")}
    return next((move for move in moves if move.plane.number in written), None)


def ending(seated: Sitting) -> dict[str, Any]:
    """Return what table/win.html draws: the winners' fly-past, and how it came out for this seat."""
    view = seated.view
    flypast = view.planes_of(view.winner) if view.winner else [view.planes[0], view.planes[-1]]
    if not view.winner:
        cry = "Honours even"
    elif view.me and view.me.side in dict(view.sides):
        cry = "You win" if view.me.side == view.winner else "You lose"
    else:
        cry = "Victory"
    return {
        "place": view.side_place(view.winner) if view.winner else None,
        "cry": cry,
        "pictures": [picture_of(seated, plane) for plane in flypast[:MOST_IN_FLYPAST]],
    }
