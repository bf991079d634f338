"""Pilots' skill, in the games that have any, by the club's charts."""

from companion.ledger.careers import Career
from companion.ledger.games import SKILL_RULES
from companion.ledger.reports import ReportedSortie
from companion.play.club_charts import club_charts
from companion.rules.pieces import Plane
from companion.rulesets.campaigns import Skill, SkillRules


class SkillScale:
    """One game's skill as one campaign counts it."""

    def __init__(self, rules: SkillRules, start_at_zero: bool = True, lowest_level: int = 0) -> None:
        self.rules = rules
        self.lowest_level = lowest_level
        self.charts = club_charts(rules.ruleset)
        self.start = rules.starting_points(self.charts, start_at_zero)
        self.kill = rules.points_for_a_kill(self.charts)

    def after(self, earned: int) -> Skill:
        """The skill of a pilot who has earned these points."""
        return self.rules.skill(self.charts, self.start + earned, self.lowest_level)


class Skills:
    """A campaign's scales. `own` is one that it gives to all its pilots; on any other they start from nothing."""

    def __init__(self, own: SkillScale | None = None) -> None:
        self.own = own
        self.scales = {
            game: own if own and own.rules.ruleset.key == game else SkillScale(rules)
            for game, rules in SKILL_RULES.items()
        }

    def scale_of(self, career: Career) -> SkillScale | None:
        """The campaign's own scale, or else that of the first game with skill that the pilot has flown, if any."""
        flown = (self.scales[result.rules] for result, _ in career.log if result.rules in self.scales)
        return self.own or next(flown, None)

    def of(self, career: Career) -> Skill | None:
        """A pilot's skill; None for one who has flown only games that have none."""
        scale = self.scale_of(career)
        return scale.after(career.earned) if scale else None

    def earned_by(self, game: str, flight: ReportedSortie) -> int:
        """The skill points that a sortie's kills and fate earn. A wingman earns none."""
        scale = self.scales.get(game)
        return scale.rules.points_for(scale.charts, flight.kills, flight.fate) if scale and flight.pilot else 0


def has_skill(game: str) -> bool:
    return game in SKILL_RULES


def level_flown(game: str, plane: Plane) -> int | None:
    """The skill level that a plane flew at; None in a game played without skill."""
    return SKILL_RULES[game].level_flown(plane) if has_skill(game) else None
