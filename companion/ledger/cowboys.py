"""All that the ledger knows of Top Gun: skill, and the teams and missions of Cowboys in the Indian Ocean."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from companion.ledger.book import Book, Played
from companion.ledger.careers import Career, Doubt, careers, ghosts
from companion.ledger.names import key_of, quoted, squash
from companion.ledger.reports import Fault, Faults, Flight, Report, leader
from companion.ledger.standings import Race
from companion.models import Assignment, Campaign, Fixture, Result, Sortie
from companion.play.club_charts import club_charts
from companion.rules.pieces import Plane
from companion.rules.topgun import campaign as rules
from companion.rules.topgun.campaign import Skill
from companion.rules.topgun.missions import SIDES, US, USSR, Scenario
from companion.rulesets.topgun import TOP_GUN

RULESET, STAGES, TEAMS = TOP_GUN, rules.STAGES, dict(SIDES)
_TEAM_NAMES = {
    **dict.fromkeys(("american", "americans", "america", "us", "usa", "usn", "usnavy"), US),
    **dict.fromkeys(("soviet", "soviets", "sovietunion", "ussr", "russian", "russians"), USSR),
}


class Skills:
    """Skill by the club's charts. Outside Cowboys, Top Gun's pilots start from nothing."""

    def __init__(self, campaign: Campaign) -> None:
        self.cowboys, self.charts = campaign.cowboys, club_charts(RULESET)
        self.start = rules.starting_points(self.charts, campaign.start_at_zero or not self.cowboys)
        self.kill = self.charts["skill-points"]["kill"].figures["points"]

    def after(self, earned: int) -> Skill:
        return rules.skill(self.charts, self.start + earned, rules.FIRST_LEVEL if self.cowboys else 0)

    def of(self, career: Career) -> Skill | None:
        """None for a pilot of the other games."""
        flies = self.cowboys or any(has_skill(played.rules) for played, _ in career.log)
        return self.after(career.earned) if flies else None

    def level_due(self, stage: int, earned: int) -> int:
        return rules.level_in(STAGES[stage], self.after(earned).level)

    def earned_by(self, game: str, flight: Flight) -> int:
        """For a sortie that came without its skill points."""
        return rules.points_for(self.charts, flight.kills, flight.fate) if has_skill(game) and flight.pilot else 0


def has_skill(game: str) -> bool:
    return game == RULESET.key


def level_flown(game: str, plane: Plane) -> int | None:
    return plane.count("skill") if has_skill(game) and "skill" in plane.tracks else None


def is_mission(game: str, mission: str) -> bool:
    return game == RULESET.key and any(stage.key == mission for stage in STAGES.values())


def stage_named(title: str) -> int | None:
    wanted = squash(title).replace("bushwhacked", "bushwacked")
    for stage, mission in STAGES.items():
        name = squash(mission.title.partition(":")[2])
        numbers = (f"cowboys{stage}", f"mission{stage}", f"cowboysmission{stage}")
        if wanted == name or wanted.removesuffix(name) in numbers:
            return stage
    return None


def team_named(side: str) -> str:
    return _TEAM_NAMES.get(squash(side), "")


def as_mission(report: Report) -> Report:
    """A report in the campaign's own terms. Raises Faults unless it is one of the four missions."""
    stage = stage_named(report.title)
    if report.rules != RULESET.key or not stage:
        cause = f"{quoted(report.title)} is not one of this campaign's games, Top Gun's Cowboys 1 to {len(STAGES)}."
        raise Faults([Fault(report.line, cause)])
    faults, pilots = [], set()
    for flight in report.flights:
        if not team_named(flight.side):
            faults.append(Fault(flight.line, f"The teams are American and Soviet, not {quoted(flight.side)}."))
        if flight.pilot and key_of(flight.pilot) in pilots:
            faults.append(Fault(flight.line, f"{flight.pilot} flies two aircraft in one game."))
        pilots.add(key_of(flight.pilot))
    if faults:
        raise Faults(faults)
    flights = tuple(flight._replace(side=TEAMS[team_named(flight.side)]) for flight in report.flights)
    return replace(report, title=STAGES[stage].title, stage=stage, flights=flights)


def out_of_turn(book: Book, reports: Iterable[Report], replacing: Iterable[int] = ()) -> Iterator[Fault]:
    """Each mission counts once, and none is entered before those ahead of it have been played."""
    replaced = set(replacing)
    played = {result.stage for result in book.results}
    taken = {result.stage for result in book.counted if result.id not in replaced}
    for report in sorted(reports, key=lambda report: report.stage):
        if report.stage in taken:
            yield Fault(report.line, f"{report.title} already has a result. Correct that one, or void it first.")
        elif skipped := [stage for stage in range(1, report.stage) if stage not in played]:
            yield Fault(report.line, f"The missions go in order, and {STAGES[skipped[0]].title} has no result yet.")
        played.add(report.stage)
        taken.add(report.stage)


class Stage(NamedTuple):
    number: int
    mission: Scenario
    played: Played | None
    vp: list[int]


class Progress(NamedTuple):
    stages: list[Stage]
    totals: dict[str, int]

    @property
    def next(self) -> Stage | None:
        return next((stage for stage in self.stages if not stage.played), None)

    @property
    def winner(self) -> str:
        """Empty until all four missions count, and for a draw."""
        return "" if self.next else leader(self.totals)

    @property
    def marked(self) -> bool:
        return any(stage.played and stage.played.source.mark for stage in self.stages)

    @property
    def headline(self) -> str:
        ahead, (more, fewer) = leader(self.totals), sorted(self.totals.values(), reverse=True)
        if not any(stage.played for stage in self.stages):
            return "No mission has been flown yet."
        if not ahead:
            return f"The teams are level on {more} VP." if self.next else f"The campaign is drawn, at {more} VP each."
        return f"The {ahead} team {'leads' if self.next else 'wins the campaign'}, {more} VP to {fewer}."

    @property
    def race(self) -> Race:
        flown = [stage for stage in self.stages if stage.played]
        lines = {team: [0, *accumulate(s.vp[place] for s in flown)] for place, team in enumerate(self.totals)}
        return Race("VP", ["Start", *(f"No. {stage.number}" for stage in flown)], lines)


def progress(book: Book) -> Progress:
    results = {played.stage: played for played in book.counted}
    stages = []
    for number, mission in STAGES.items():
        sorties = results[number].sorties if number in results else []
        vp = [sum(sortie.vp for sortie in sorties if sortie.side == team) for team in TEAMS.values()]
        stages.append(Stage(number, mission, results.get(number), vp))
    return Progress(stages, {team: sum(s.vp[place] for s in stages) for place, team in enumerate(TEAMS.values())})


def careers_before(book: Book, stage: int) -> dict[int, Career]:
    return careers(book, (played for played in book.counted if played.stage < stage))


def serving(pilots: Iterable[Career]) -> dict[int, Career]:
    """Each player's pilot. If a correction has left a player with two alive, it is the one who flew last."""
    living = [career for career in pilots if not career.death]
    living.sort(key=lambda career: (career.log[-1].played.stage if career.log else 0, -career.pilot.pk))
    return {career.player.pk: career for career in living}


def note_levels(book: Book) -> None:
    """Write down the levels that games from paper were due, so that a later correction can be seen to change them."""
    skills = Skills(book.campaign)
    for played in book.counted:
        if unknown := [sortie.pilot_id for sortie in played.sorties if sortie.pilot_id and sortie.level is None]:
            before = careers_before(book, played.stage)
            for pilot in unknown:
                level = skills.level_due(played.stage, before[pilot].earned)
                Sortie.objects.filter(result=played.id, pilot=pilot).update(level=level)


def under_way(campaign: Campaign) -> list[Fixture]:
    """The campaign's games that are not in the ledger yet."""
    waiting = campaign.fixtures.filter(game__posted=False).select_related("game").defer("game__frozen")
    return list(waiting.order_by("game__mission"))


def reopened(book: Book, stage: int) -> Played | None:
    return next((p for p in book.results if p.stage == stage and p.state == Result.State.REOPENED), None)


def doubts(book: Book) -> list[Doubt]:
    """Where a game used a pilot or a level that the games before it no longer give."""
    found = list(ghosts(careers(book).values()))
    if not book.campaign.cowboys:
        return found
    skills = Skills(book.campaign)
    for played in book.counted:
        before = careers_before(book, played.stage)
        for sortie in played.sorties:
            if sortie.pilot_id and not before[sortie.pilot_id].death:
                for text in _at_odds(skills, before, sortie.pilot_id, played.stage, sortie.level, "flew"):
                    found.append(Doubt(played.id, sortie.pilot_id, text))
    flying = Assignment.objects.filter(fixture__campaign=book.campaign, fixture__game__posted=False)
    for title, pilot, level in flying.order_by("id").values_list("fixture__game__title", "pilot", "level"):
        if pilot in book.pilots and (stage := stage_named(title)):
            texts = _at_odds(skills, careers_before(book, stage), pilot, stage, level, "is flying")
            found.extend(Doubt(None, pilot, text) for text in texts)
    return found


def _at_odds(
    skills: Skills, before: dict[int, Career], pilot: int, stage: int, level: int | None, verb: str
) -> Iterator[str]:
    career = before[pilot]
    flew = f"{career.pilot.call_sign} {verb} in {STAGES[stage].title}"
    if career.death:
        yield f"{flew} after being killed in {career.death.played.name}."
        return
    if level is not None and level != (due := skills.level_due(stage, career.earned)):
        yield f"{flew} at level {level}, but the ledger now gives level {due}."
    if (regular := serving(before.values())[career.player.pk]) is not career and regular.log:
        yield f"{flew} in place of {regular.pilot.call_sign}, who is alive."
