"""The kind of campaign in which two teams fly a chain of missions. A game's `Chain` gives the particulars."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from django.db.models import Q

from companion.ledger.careers import Career, Doubt, careers_before, serving
from companion.ledger.kinds.base import CampaignKind
from companion.ledger.names import key_of, quoted, squash
from companion.ledger.progress import Progress, progress_through
from companion.ledger.records import Book
from companion.ledger.reports import Fault, Faults, Report
from companion.ledger.skills import Skills, SkillScale
from companion.models import Assignment, Campaign, Sortie
from companion.rulesets.campaigns import Chain


@dataclass(frozen=True, kw_only=True)
class ChainKind(CampaignKind):
    chain: Chain[Any]

    @classmethod
    def of(cls, chain: Chain[Any]) -> Self:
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
        )

    def stage_of(self, mission: str) -> int | None:
        """The stage of the mission with this key, if it is in the chain."""
        return next((stage for stage, each in self.missions.items() if each.key == mission), None)

    def takes(self, game: str, mission: str) -> bool:
        return game == self.chain.ruleset.key and self.stage_of(mission) is not None

    def stage_named(self, title: str) -> int | None:
        titles = {mission.key: mission.title for mission in self.missions.values()}
        return self.stage_of(_key_named(title, titles, self.chain.mission_spellings))

    def team_named(self, side: str) -> str:
        """The key of the team that these typed words mean; empty if they mean neither."""
        return _key_named(side, self.teams, self.chain.team_spellings)

    def admit(self, report: Report) -> Report:
        """The report with its stage and its teams' keys. Words are read only where it came with no key."""
        stage = self.stage_of(report.mission) if report.mission else self.stage_named(report.title)
        if report.rules != self.chain.ruleset.key or not stage:
            cause = f"{quoted(report.title)} is not one of this campaign's games, {self.chain.missions_in_brief}."
            raise Faults([Fault(report.line, cause)])
        sides = {sortie.side for sortie in report.sorties}
        keys = {side: report.teams.get(side) or self.team_named(side) for side in sides}
        if faults := list(self._misfits(report, keys)):
            raise Faults(faults)
        report = report.with_sorties(sortie._replace(side=self.teams[keys[sortie.side]]) for sortie in report.sorties)
        return replace(report, title=self.missions[stage].title, stage=stage, teams=self.team_keys)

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
        """A fault for each report whose mission counts already, or comes after one that has not been played."""
        replaced = set(replacing)
        played = {result.stage for result in book.results}
        taken = {result.stage for result in book.counted if result.id not in replaced}
        for report in sorted(reports, key=lambda report: report.stage):
            if report.stage in taken:
                yield Fault(report.line, f"{report.title} already has a result. Correct that one, or void it first.")
            elif skipped := [stage for stage in range(1, report.stage) if stage not in played]:
                first = self.missions[skipped[0]]
                yield Fault(report.line, f"The missions go in order, and {first.title} has no result yet.")
            played.add(report.stage)
            taken.add(report.stage)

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
                    team = self.teams[member.team]
                    found.append(f"{name} is in the {team} team, but on the {sortie.side} side here.")
                    break
        return list(dict.fromkeys(found))

    def progress(self, book: Book) -> Progress:
        return progress_through(book, self.missions, self.teams)

    def scale(self, campaign: Campaign) -> SkillScale:
        return SkillScale(self.chain.skill, campaign.start_at_zero, self.chain.skill.first_level)

    def skills(self, campaign: Campaign) -> Skills:
        return Skills(self.scale(campaign))

    def level_due(self, scale: SkillScale, stage: int, earned: int) -> int:
        """The level at which a pilot who has earned these points flies this stage."""
        return self.chain.level_in(self.missions[stage], scale.after(earned).level)

    def note_levels(self, book: Book) -> None:
        """Store the level that each pilot was due, wherever nobody has said at which level they flew."""
        scale = self.scale(book.campaign)
        unstated = Sortie.objects.filter(Q(level=None) | Q(level_derived=True)).exclude(pilot=None)
        for result in book.counted:
            before = careers_before(book, result.stage)
            for number, pilot in unstated.filter(result=result.id).values_list("id", "pilot"):
                level = self.level_due(scale, result.stage, before[pilot].earned)
                Sortie.objects.filter(pk=number).update(level=level, level_derived=True)

    def doubts(self, book: Book) -> list[Doubt]:
        """Each use of a pilot or a level, in a result or a game under way, that the results before it do not give."""
        found = super().doubts(book)
        scale = self.scale(book.campaign)
        for result in book.counted:
            before = careers_before(book, result.stage)
            for sortie in result.sorties:
                if sortie.pilot_id and not before[sortie.pilot_id].death:
                    texts = self._at_odds(scale, before, sortie.pilot_id, result.stage, sortie.level, "flew")
                    found.extend(Doubt(result.id, sortie.pilot_id, text) for text in texts)
        flying = Assignment.objects.filter(fixture__campaign=book.campaign, fixture__game__posted=False)
        for mission, pilot, level in flying.order_by("id").values_list("fixture__game__mission", "pilot", "level"):
            if pilot in book.pilots and (stage := self.stage_of(mission)):
                texts = self._at_odds(scale, careers_before(book, stage), pilot, stage, level, "is flying")
                found.extend(Doubt(None, pilot, text) for text in texts)
        return found

    def _at_odds(
        self, scale: SkillScale, before: dict[int, Career], pilot: int, stage: int, level: int | None, verb: str
    ) -> Iterator[str]:
        career = before[pilot]
        flew = f"{career.pilot.call_sign} {verb} in {self.missions[stage].title}"
        if career.death:
            yield f"{flew} after being killed in {career.death.played.name}."
            return
        due = self.level_due(scale, stage, career.earned)
        if level is not None and level != due:
            yield f"{flew} at level {level}, but the ledger now gives level {due}."
        regular = serving(before.values()).get(career.player.pk, career)
        if regular is not career and regular.log:
            yield f"{flew} in place of {regular.pilot.call_sign}, who is alive."


def _key_named(words: str, titles: Mapping[str, str], spellings: Mapping[str, Iterable[str]]) -> str:
    """The key with this title, or else with this other spelling; empty if there is none."""
    keys = {squash(spelling): key for key, own in spellings.items() for spelling in own}
    keys |= {squash(title): key for key, title in titles.items()}
    return keys.get(squash(words), "")
