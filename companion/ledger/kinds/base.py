"""What a kind of campaign decides. Left as they are, the answers make an open season."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from companion.ledger.careers import Doubt, careers, ghosts
from companion.ledger.names import key_of
from companion.ledger.progress import Progress
from companion.ledger.records import Book
from companion.ledger.reports import Fault, Report
from companion.ledger.skills import Skills
from companion.models import Campaign, Fixture, Result
from companion.rules.missions import Mission
from companion.rulesets.base import RuleSet
from companion.rulesets.campaigns import SkillRules


@dataclass(frozen=True, kw_only=True)
class CampaignKind:
    key: str
    title: str
    # Under its title where a campaign is started, and within a sentence on the empty ledger's page.
    blurb: str
    mention: str
    # The one game that it is played in; None for any.
    ruleset: RuleSet | None = None
    # Its set missions, by stage.
    missions: Mapping[int, Mission] = field(default_factory=dict)
    # The title of each team, by its key. With none, each game names its own sides.
    teams: Mapping[str, str] = field(default_factory=dict)
    # The skill that its pilots carry from game to game. With none, players set levels as they start a game.
    carried_skill: SkillRules | None = None
    # Whether the organiser enlists players, who then stay. Otherwise they come and go with their results.
    keeps_roster: bool = False
    # Whether a player may fly another's pilot. A call sign alone must then say who is meant.
    has_stand_ins: bool = False
    # Whether its missions are an organiser's choice, and so can be changed.
    club_made: bool = False

    @property
    def team_keys(self) -> dict[str, str]:
        """The key of each team, by the title that the sorties of an admitted report carry."""
        return {title: key for key, title in self.teams.items()}

    def takes(self, game: str, mission: str) -> bool:
        """Whether a finished game can be posted to it, by the keys of its rules and mission."""
        return True

    def stage_named(self, title: str) -> int | None:
        """The stage of the set mission that these typed words mean, if any."""
        return None

    def stage_started(self, fixture: Fixture) -> int | None:
        """The stage of the set mission that a fixture's game is, if any."""
        return None

    def placed(self, book: Book, report: Report, result: Result) -> Report:
        """The report of a game from the table with its stage, which the mission's key alone may not tell."""
        return report

    def admit(self, report: Report) -> Report:
        """The report with its stage and its teams' keys. Raises Faults if it does not fit."""
        return replace(report, stage=0, teams={})

    def out_of_turn(self, book: Book, reports: Iterable[Report], replacing: Iterable[int] = ()) -> Iterator[Fault]:
        """A fault for each admitted report that cannot count yet. `replacing` holds the ids of results that go."""
        return iter(())

    def cautions(self, book: Book, report: Report) -> list[str]:
        """What is allowed in an admitted report, but more likely a slip, each in a sentence."""
        spellings: dict[str, list[str]] = defaultdict(list)
        for sortie in report.sorties:
            if sortie.pilot:
                spellings[key_of(sortie.pilot)].append(sortie.pilot)
        shared = (names[0] for names in spellings.values() if len(names) > 1)
        return [f"Two pilots in this game are called {name}. A number would tell them apart." for name in shared]

    def skills(self, campaign: Campaign) -> Skills:
        return Skills()

    def note_levels(self, book: Book) -> None:
        """Store what follows from the carried skill, if there is one, once results have been written."""

    def progress(self, book: Book) -> Progress | None:
        """Where its teams stand in its set missions; None if it has none."""
        return None

    def doubts(self, book: Book) -> list[Doubt]:
        """All that does not follow from the results before it."""
        return list(book.figure(_ghosts))


def _ghosts(book: Book) -> list[Doubt]:
    return list(ghosts(book.figure(careers).values()))


SEASON = CampaignKind(
    key=Campaign.Kind.SEASON.value,
    title=str(Campaign.Kind.SEASON.label),
    blurb="any games, in any order",
    mention="an open season for any of the games",
)
