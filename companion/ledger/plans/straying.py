"""What no longer follows from a plan once a result has changed. It is only pointed out: nothing is taken away."""

from collections import Counter
from collections.abc import Iterator, Mapping

from companion.ledger.careers import Doubt
from companion.ledger.plans.losses import strength
from companion.ledger.plans.plan import END, Plan, aircraft_of
from companion.ledger.plans.wording import ending, the_team
from companion.ledger.progress import winners_in
from companion.ledger.records import Book, StoredResult
from companion.models import Fixture

_NO_PILOT = 0


def ruled_out(plan: Plan, winners: Mapping[int, str], stage: int) -> str:
    """The step that has led away from this stage, as part of a sentence. It is empty while the stage can still come."""
    if stage not in plan.reachable_from(1):
        return "no result in the plan leads to it"
    for number in plan.path(winners):
        if number < stage and number in winners:
            following = plan.after(number)[winners[number]]
            if stage not in plan.reachable_from(following):
                cause = f"{ending(plan, winners[number])} in {plan.missions[number].title}"
                effect = "ends the campaign" if following == END else f"leads to {plan.missions[following].title}"
                return f"{cause} {effect}"
    return ""


def why_not(plan: Plan, winners: Mapping[int, str], stage: int) -> str:
    """Why a stage that is off the path is so, as part of a sentence."""
    fork = plan.missions[plan.path(winners)[-1]].title
    return ruled_out(plan, winners, stage) or f"what comes next depends on {fork}, which has no result that counts"


def strays(book: Book, plan: Plan) -> Iterator[Doubt]:
    """A doubt for each result or game under way that is off the path, or has other aircraft than are due."""
    if plan.straight and not plan.carries_losses:
        return
    winners = winners_in(book)
    path = plan.path(winners)
    for result in book.counted:
        if result.stage not in path:
            off = f"{result.title} is not in the teams' score, because {why_not(plan, winners, result.stage)}."
            yield Doubt(result.id, _NO_PILOT, f"{off} It still counts for its players and pilots.")
        elif plan.carries_losses:
            yield from _flown_at_other_strength(book, plan, result)
    started = Fixture.objects.filter(campaign=book.campaign, game__posted=False, stage__in=plan.missions)
    for stage, forces in started.order_by("stage").values_list("stage", "game__frozen__mission__forces"):
        title = plan.missions[stage].title
        if stage not in path:
            text = f"{title} is under way, but {why_not(plan, winners, stage)}."
        elif Counter(entry["side"] for entry in forces) != Counter(
            entry.side for entry in strength(book, plan, stage).mission.forces
        ):
            text = f"{title} is under way with other aircraft than the losses before it now leave."
        else:
            continue
        yield Doubt(None, _NO_PILOT, f"{text} An organiser can call it off.")


def _flown_at_other_strength(book: Book, plan: Plan, result: StoredResult) -> Iterator[Doubt]:
    mission = strength(book, plan, result.stage).mission
    allowed = Counter(mission.forces[number - 1].side for number in aircraft_of(plan.ruleset, mission))
    for team, side in zip(plan.teams, plan.step(result.stage).sides, strict=True):
        flew = sum(sortie.side == team.title and bool(sortie.aircraft) for sortie in result.sorties)
        # A form or a file may leave wingmen out, so only a game from the table can be known to have had too few.
        if flew > allowed[side] or (flew < allowed[side] and result.game_id):
            had = f"{the_team(team.title, capital=True)} flew {flew} aircraft in {result.title}"
            yield Doubt(result.id, _NO_PILOT, f"{had}, but the ledger now gives it {allowed[side]}.")
