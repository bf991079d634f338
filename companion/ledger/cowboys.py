"""The released names for Top Gun's skill and campaign. The ledger itself goes through companion.ledger.kinds."""

from companion.ledger import skills
from companion.ledger.careers import Doubt, careers_before, serving
from companion.ledger.fixtures import reopened, under_way
from companion.ledger.kinds import kind_of, skills_of
from companion.ledger.kinds.chain import ChainKind
from companion.ledger.progress import Progress, Stage
from companion.ledger.records import Book
from companion.ledger.skills import has_skill, level_flown
from companion.models import Campaign
from companion.rulesets.campaigns import Skill
from companion.rulesets.topgun.campaign import COWBOYS

__all__ = [
    "RULESET",
    "STAGES",
    "TEAMS",
    "Progress",
    "Skills",
    "Stage",
    "as_mission",
    "careers_before",
    "doubts",
    "has_skill",
    "is_mission",
    "level_flown",
    "note_levels",
    "out_of_turn",
    "progress",
    "reopened",
    "serving",
    "stage_named",
    "team_named",
    "under_way",
]

_KIND = ChainKind.of(COWBOYS)
RULESET, STAGES, TEAMS = COWBOYS.ruleset, _KIND.missions, _KIND.teams
as_mission = _KIND.admit
is_mission = _KIND.takes
note_levels = _KIND.note_levels
out_of_turn = _KIND.out_of_turn
progress = _KIND.progress
stage_named = _KIND.stage_named
team_named = _KIND.team_named


class Skills(skills.Skills):
    """A campaign's skills, with Top Gun's scale to hand."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(skills_of(campaign).own)
        self._scale = self.scales[RULESET.key]
        self.cowboys = campaign.cowboys
        self.charts, self.start, self.kill = self._scale.charts, self._scale.start, self._scale.kill

    def after(self, earned: int) -> Skill:
        return self._scale.after(earned)

    def level_due(self, stage: int, earned: int) -> int:
        return _KIND.level_due(self._scale, stage, earned)


def doubts(book: Book) -> list[Doubt]:
    return kind_of(book.campaign).doubts(book)
