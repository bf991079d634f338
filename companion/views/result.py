"""The head of a debrief: who won, and the story."""

from typing import NamedTuple

from companion.rules import story
from companion.rules.pieces import Status
from companion.rules.view import view_for
from companion.rulesets.silhouettes import icon
from companion.views.access import Sitting

MOST_IN_THE_FLY_PAST = 5


class Result(NamedTuple):
    winner: str
    # The winning side's place among the mission's, which picks its colour.
    place: int | None
    # Whether this seat is on that side.
    mine: bool
    fly_past: list[str]
    story: list[str]
    has_replay: bool


def result_of(seated: Sitting) -> Result:
    view, ruleset = seated.view, seated.ruleset
    public = view_for(view, None)
    flew = [plane for plane in public.planes if ruleset.crewed(plane.type) and plane.status is not Status.RESERVE]
    if view.winner:
        winners = [plane for plane in flew if plane.side == view.winner]
        shown = [plane for plane in winners if not plane.destroyed] or winners
    else:
        shown = list({plane.side: plane for plane in flew}.values())
    return Result(
        winner=view.side_title(view.winner) if view.winner else "",
        place=[side.key for side in view.terms.sides].index(view.winner) if view.winner else None,
        mine=bool(view.winner and view.me and view.me.side == view.winner),
        fly_past=[icon(ruleset.paper.outline(plane.type)) for plane in shown[:MOST_IN_THE_FLY_PAST]],
        story=story.tell(public),
        has_replay=ruleset.replay is not None and not ruleset.replay.objection(view),
    )
