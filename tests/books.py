"""What a correction must put right, as plain values that two games can be compared by."""

import re


def books(table):
    """The boxes, fates, scores and result. Which score was entered first makes no difference."""
    return {
        "planes": {plane.name: (plane.status, plane.fate, dict(plane.tracks)) for plane in table.planes},
        "scores": {key: score._replace(order=0) for key, score in table.scores.items()},
        "result": (table.over, table.winner, table.verdict),
    }


def points_in_log(play, side):
    """The sum of the side's VP as a spectator reads them in the log."""
    title = re.escape(play.table.the_side(side))
    return sum(int(vp) for vp in re.findall(rf"([+-]\d+) VP\S? for {title}:", play.log(None)))


def check_log_adds_up(play):
    table = play.table
    told = {side.key: points_in_log(play, side.key) for side in table.sides}
    assert told == {side.key: table.vp(side.key) for side in table.sides}
