"""The kind of campaign in which two teams fly a chain of missions. Its `Plan` says which, and in what order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from django.db.models import Q

from companion.ledger.careers import Career, Doubt, careers_before, serving
from companion.ledger.kinds.base import CampaignKind
from companion.ledger.names import key_of, quoted, squash
from companion.ledger.plans.losses import Strength, strength
from companion.ledger.plans.plan import Plan
from companion.ledger.plans.straying import ruled_out, strays, why_not
from companion.ledger.plans.wording import Told, bare, rules_of, sides_in, steps_of, the_team
from companion.ledger.progress import Progress, progress_through, winners_in, winning_team
from companion.ledger.records import Book
from companion.ledger.reports import Fault, Faults, Report
from companion.ledger.skills import Skills, SkillScale
from companion.models import Assignment, Campaign, Fixture, Result, Sortie
from companion.rules.lineup import Berth, Flier
from companion.rules.missions import Mission
from companion.rules.pieces import Side
from companion.rulesets.campaigns import Chain


@dataclass(frozen=True, kw_only=True)
class ChainKind(CampaignKind):
    chain: Chain[Any]
    plan: Plan

    @classmethod
    def of(cls, chain: Chain[Any], plan: Plan | None = None) -> Self:
        return cls(
            key=chain.key,
            title=chain.title,
            blurb=chain.blurb,
            mention=chain.mention,
            ruleset=chain.ruleset,
            missions=dict(enumerate(chain.missions, 1)),
            teams={team.key: team.title for team in chain.teams},
            carried_skill=chain.skill,
            keeps_roster=True,
            has_stand_ins=True,
            chain=chain,
            plan=plan or Plan.of(chain),
        )

    @property
    def rules_told(self) -> list[str]:
        return rules_of(self.plan)

    @property
    def steps_told(self) -> list[Told]:
        return steps_of(self.plan)

    def stage_of(self, mission: str) -> int | None:
        """The first stage whose mission has this key, if there is one."""
        return next((stage for stage, each in self.missions.items() if each.key == mission), None)

    def takes(self, game: str, mission: str) -> bool:
        return game == self.chain.ruleset.key and self.stage_of(mission) is not None

    def stage_named(self, title: str) -> int | None:
        stages: dict[str, int] = {}
        for stage, mission in self.missions.items():
            by_step = (f"Step {stage}", f"{self.plan.step(stage).mission.title} (step {stage})")
            others = by_step if self.club_made else self.chain.mission_spellings.get(mission.key, ())
            stages |= dict.fromkeys(map(squash, others), stage)
        stages |= {squash(mission.title): stage for stage, mission in self.missions.items()}
        return stages.get(squash(title))

    def _stage_holding(self, mission: str, likeliest: Iterable[int] = ()) -> int | None:
        """The first of these stages whose mission has this key; failing that, the first of any."""
        holding = (stage for stage in likeliest if stage in self.missions and self.missions[stage].key == mission)
        return next(holding, None) or self.stage_of(mission)

    def stage_started(self, fixture: Fixture) -> int | None:
        return self._stage_holding(fixture.game.mission, [fixture.stage])

    def placed(self, book: Book, report: Report, result: Result) -> Report:
        if report.stage or not report.mission:
            return report
        started = Fixture.objects.filter(game=result.game_id).values_list("stage", flat=True)
        stages = self.progress(book).stages
        likeliest = [result.stage, *started, *(stage.number for stage in stages if not stage.played)]
        stage = self._stage_holding(report.mission, likeliest) or 0
        if stage and self.club_made and not result.pk and self._on_each_others_sides(book, report, stage):
            cause = f"The teams flew each other's sides. {sides_in(self.plan, stage)}"
            raise Faults([Fault(0, f"{cause} To count this game, first swap the sides of step {stage} in the plan.")])
        return replace(report, stage=stage)

    def _on_each_others_sides(self, book: Book, report: Report, stage: int) -> bool:
        """Whether a game from the table would give each team the other's result."""
        sides = self.plan.sides(stage)
        players = ((book.directory.player(sortie.player), sortie) for sortie in report.sorties if sortie.player)
        flown = [(sides[p.team], report.teams.get(sortie.side)) for p, sortie in players if p and p.team in sides]
        return bool(flown) and all(due != side and side in sides.values() for due, side in flown)

    def team_named(self, side: str) -> str:
        """The key of the team that these typed words mean; empty if they mean neither."""
        return _key_named(side, self.teams, self.chain.team_spellings)

    def admit(self, report: Report) -> Report:
        """The report with its stage and its teams' keys. Words are read only where it came with no key."""
        if not self.missions:
            raise Faults([Fault(report.line, "This campaign has no missions yet. Add them to its plan first.")])
        key = report.mission
        stage = self._stage_holding(key, [report.stage]) if key else self._stage_titled(report)
        if report.rules != self.chain.ruleset.key or not stage:
            cause = f"{quoted(report.title)} is not one of this campaign's games, {self.chain.missions_in_brief}."
            raise Faults([Fault(report.line, cause)])
        sides = {sortie.side for sortie in report.sorties}
        keys = {side: self._team_meant(stage, side, report.teams.get(side, "")) for side in sides}
        if faults := list(self._misfits(report, keys)):
            raise Faults(faults)
        report = report.with_sorties(sortie._replace(side=self.teams[keys[sortie.side]]) for sortie in report.sorties)
        return replace(report, title=self.missions[stage].title, stage=stage, teams=self.team_keys)

    def _stage_titled(self, report: Report) -> int | None:
        """A game on phones has its mission's exact title, so one of the game's other missions is no loose spelling."""
        stage, title = self.stage_named(report.title), squash(report.title)
        if stage and report.fingerprint and title != squash(self.missions[stage].title):
            others = (each for each in self.chain.ruleset.missions if each.key != self.missions[stage].key)
            if any(squash(each.title) == title for each in others):
                return None
        return stage

    def _team_meant(self, stage: int, words: str, key: str) -> str:
        """The key of a team, from its own key or title, or else from those of the side that it takes in this stage."""
        takers = {side: team for team, side in self.plan.sides(stage).items()}
        if key:
            return takers.get(key, key)
        return self.team_named(words) or takers.get(_key_named(words, dict(self.missions[stage].sides), {}), "")

    def _misfits(self, report: Report, keys: Mapping[str, str]) -> Iterator[Fault]:
        pilots = set()
        for sortie in report.sorties:
            if keys[sortie.side] not in self.teams:
                teams = " and ".join(self.teams.values())
                yield Fault(sortie.line, f"The teams are {teams}, not {quoted(sortie.side)}.")
            if sortie.pilot and key_of(sortie.pilot) in pilots:
                yield Fault(sortie.line, f"{sortie.pilot} flies two aircraft in one game.")
            pilots.add(key_of(sortie.pilot))

    def out_of_turn(self, book: Book, reports: Iterable[Report], replacing: Iterable[int] = ()) -> Iterator[Fault]:
        """A fault for each report whose mission counts already, or is not one that the results before it lead to."""
        played = {result.stage for result in book.results}
        winners = winners_in(book, leaving_out=replacing)
        # A game that was begun or recorded in its turn can be posted and corrected, wherever the path has gone since.
        begun = set() if self.plan.straight else played | set(book.campaign.fixtures.values_list("stage", flat=True))
        for report in sorted(reports, key=lambda report: report.stage):
            path = self.plan.path(winners)
            if report.stage not in self.missions:
                cause = f"{report.title} has been taken out of the plan. Correct this result to another mission first."
                yield Fault(report.line, cause)
            elif report.stage in winners:
                cause = f"{report.title} already has a result. Correct that one, or void it first."
                yield Fault(report.line, cause + self._flown_again(report))
            elif report.stage in begun:
                pass
            elif cause := ruled_out(self.plan, winners, report.stage):
                yield Fault(report.line, f"{report.title} is not to be flown, because {cause}.")
            elif skipped := [stage for stage in path if stage < report.stage and stage not in played]:
                first = self.missions[skipped[0]]
                yield Fault(report.line, f"The missions go in order, and {first.title} has no result yet.")
            elif report.stage not in path:
                yield Fault(report.line, f"{report.title} must wait: {why_not(self.plan, winners, report.stage)}.")
            played.add(report.stage)
            winners.setdefault(report.stage, winning_team(report.sorties, self.team_keys))

    def _flown_again(self, report: Report) -> str:
        """How a file names a later step with the same mission, if there is one."""
        key = self.missions[report.stage].key
        again = [each.title for stage, each in self.missions.items() if each.key == key and stage > report.stage]
        return f" If this is its later step, call it “{again[0]}”." if again and report.line else ""

    def cautions(self, book: Book, report: Report) -> list[str]:
        """A sentence for each pilot or player who is on the side of the other team."""
        earlier = (sortie for result in book.counted if result.stage != report.stage for sortie in result.sorties)
        # Anybody else has a team only by this very mission's result.
        settled = {sortie.player_id for sortie in earlier} | {p.pk for p in book.players.values() if p.enlisted}
        found = []
        for sortie in report.sorties:
            player, pilot = book.directory.crew_of(sortie)
            owner = book.players[pilot.player_id] if pilot else None
            for name, member in ((sortie.pilot, owner), (sortie.player, player)):
                if member and member.pk in settled and member.team not in ("", report.teams[sortie.side]):
                    team = the_team(self.teams[member.team])
                    found.append(f"{name} is in {team}, but on the {sortie.side} side here.")
                    break
        return list(dict.fromkeys(found))

    def progress(self, book: Book) -> Progress:
        return progress_through(book, self.plan)

    def strength(self, book: Book, stage: int) -> Strength:
        """The stage's mission with the aircraft that each team has for it."""
        mission, notes = strength(book, self.plan, stage)
        if self.club_made:
            mission = replace(mission, briefing=(("Teams", sides_in(self.plan, stage)), *mission.briefing))
        return Strength(mission, notes)

    def line_up(self, mission: Mission, stage: int, teams: Mapping[str, Sequence[Flier]]) -> list[Berth]:
        """Give out the mission's aircraft. `teams` go by the keys of the sides that they take. Raises Refusal."""
        # A refusal speaks of each side by its title, and it is the teams that the organiser knows.
        sides = tuple(Side(side, bare(self.teams[team])) for team, side in self.plan.sides(stage).items())
        return self.chain.line_up(replace(mission, sides=sides), teams)

    def always_on(self, stage: int) -> frozenset[str]:
        """The switches that the campaign turns on, of those that this stage's mission has."""
        return self.chain.always_on & {switch.key for switch in self.chain.ruleset.switches_for(self.missions[stage])}

    def scale(self, campaign: Campaign) -> SkillScale | None:
        skill = self.chain.skill
        return SkillScale(skill, campaign.start_at_zero, skill.first_level) if skill else None

    def skills(self, campaign: Campaign) -> Skills:
        return Skills(self.scale(campaign))

    def level_due(self, scale: SkillScale | None, stage: int, earned: int) -> int:
        """The level at which a pilot who has earned these points flies this stage; 0 if it is flown without skill."""
        if scale is None or self.always_on(stage) != self.chain.always_on:
            return 0
        return self.chain.level_in(self.missions[stage], scale.after(earned).level)

    def note_levels(self, book: Book) -> None:
        """Store the level that each pilot was due, wherever nobody has said at which level they flew."""
        scale = self.scale(book.campaign)
        unstated = Sortie.objects.filter(Q(level=None) | Q(level_derived=True)).exclude(pilot=None)
        for result in book.counted:
            before = careers_before(book, result.stage)
            for number, pilot in unstated.filter(result=result.id).values_list("id", "pilot"):
                level = self.level_due(scale, result.stage, before[pilot].earned)
                Sortie.objects.filter(pk=number).update(level=level or None, level_derived=bool(level))

    def doubts(self, book: Book) -> list[Doubt]:
        """Each mission, pilot or level, in a result or a game under way, that the results before it do not give."""
        found = [*strays(book, self.plan), *super().doubts(book)]
        scale = self.scale(book.campaign)
        for result in book.counted:
            before = careers_before(book, result.stage)
            for sortie in result.sorties:
                if sortie.pilot_id and not before[sortie.pilot_id].death:
                    texts = self._at_odds(scale, before, sortie.pilot_id, result.stage, sortie.level, "flew")
                    found.extend(Doubt(result.id, sortie.pilot_id, text) for text in texts)
        flying = Assignment.objects.filter(fixture__campaign=book.campaign, fixture__game__posted=False)
        columns = ("fixture__game__mission", "fixture__stage", "pilot", "level")
        for mission, started, pilot, level in flying.order_by("id").values_list(*columns):
            if pilot in book.pilots and (stage := self._stage_holding(mission, [started])):
                texts = self._at_odds(scale, careers_before(book, stage), pilot, stage, level, "is flying")
                found.extend(Doubt(None, pilot, text) for text in texts)
        return found

    def _at_odds(
        self, scale: SkillScale | None, before: dict[int, Career], pilot: int, stage: int, level: int | None, verb: str
    ) -> Iterator[str]:
        career = before[pilot]
        flew = f"{career.pilot.call_sign} {verb} in {self.missions[stage].title}"
        if career.death:
            yield f"{flew} after being killed in {career.death.played.name}."
            return
        due = self.level_due(scale, stage, career.earned)
        if due and level is not None and level != due:
            yield f"{flew} at level {level}, but the ledger now gives level {due}."
        regular = serving(before.values()).get(career.player.pk, career)
        if regular is not career and regular.log:
            yield f"{flew} in place of {regular.pilot.call_sign}, who is alive."


def _key_named(words: str, titles: Mapping[str, str], spellings: Mapping[str, Iterable[str]]) -> str:
    """The key with this title, or else with this other spelling; empty if there is none."""
    keys = {squash(spelling): key for key, own in spellings.items() for spelling in own}
    keys |= {squash(title): key for key, title in titles.items()}
    return keys.get(squash(words), "")
