"""Writing a club's plan. What has been flown or is being flown stays where it is, and on the path."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

from companion.ledger.campaigns import changing, new_campaign
from companion.ledger.fixtures import chain_kind, under_way
from companion.ledger.kinds import own
from companion.ledger.names import CONTROL, squash, tidy
from companion.ledger.plans.plan import END, ONWARD, Plan, Step, WonBy, aircraft_of
from companion.ledger.plans.storing import as_text, teams_called
from companion.ledger.progress import winners_in
from companion.ledger.records import Book
from companion.ledger.settling import settle
from companion.models import Campaign, Result
from companion.play import library
from companion.play.writing import writing
from companion.rules.missions import Mission
from companion.rules.pieces import LONGEST_NAME, Side
from companion.rules.refusals import Refusal
from companion.rulesets.base import RuleSet

MOST_STEPS, LONGEST_TEAM = 20, LONGEST_NAME
# Every page of the campaign reads its plan, and a backup holds it on one line.
MOST_CHARACTERS = 240_000
STALE = "The plan's missions have changed since you opened that page. This is how it stands now."

# A plan as changed, and the new number of each of its old steps that is still there with its mission.
Changed = tuple[Plan, Mapping[int, int]]


def create(name: str, ruleset: RuleSet, first: str, second: str) -> Campaign:
    """A campaign between two teams, with no missions yet."""
    plan = Plan(ruleset, _teams(first, second))
    with writing():
        campaign = new_campaign(name, own.KEY)
        campaign.plan = as_text(plan)
        campaign.save()
    return campaign


def _teams(first: str, second: str) -> tuple[Side, Side]:
    titles = tidy(first), tidy(second)
    if not all(squash(title) and len(title) <= LONGEST_TEAM and not CONTROL.search(title) for title in titles):
        raise Refusal(f"Give each team a name of up to {LONGEST_TEAM} characters, with a letter or a digit in it.")
    if squash(first) == squash(second):
        raise Refusal("The two teams have the same name. Give each its own.")
    return teams_called(*titles)


def unfit(ruleset: RuleSet, mission: Mission) -> str:
    """Why two teams cannot be dealt this mission, or nothing if they can."""
    if mission.free:
        return "It lists no aircraft."
    sides = {entry.side for entry in mission.forces}
    if len(sides) > 2:
        return "It has more than two sides."
    if len({mission.forces[number - 1].side for number in aircraft_of(ruleset, mission)}) < 2:
        return "Only one of its sides has aircraft."
    return ""


def _from_library(ruleset: RuleSet, key: str) -> Mission:
    stored = None if key in ruleset.mission else library.known_as(ruleset, key)
    mission = library.mission_of(stored) if stored and stored.state == library.KEPT else ruleset.mission.get(key)
    if mission is None:
        raise Refusal(f"That mission is not among the library's for {ruleset.title}. Choose another.")
    if cause := unfit(ruleset, mission):
        raise Refusal(f"{mission.title} cannot be part of a campaign. {cause}")
    return mission


def _usual_sides(mission: Mission, earlier: Sequence[Step]) -> tuple[str, ...]:
    """Each team keeps the side that it last had, if this mission has that side. Otherwise they go in order."""
    flying = {entry.side for entry in mission.forces}
    one, other = (side.key for side in mission.sides if side.key in flying)
    for first, second in (step.sides for step in reversed(earlier)):
        if {first, second} & flying:
            return (other, one) if first == other or second == one else (one, other)
    return one, other


def outline(plan: Plan) -> str:
    """A token for the list of missions. A form sends it back, since its steps' numbers mean nothing in another list."""
    return sha256(" ".join(step.mission.key for step in plan.steps).encode()).hexdigest()[:16]


def settled_steps(book: Book) -> set[int]:
    """The steps whose missions, sides and numbers are fixed: those flown, reported, reopened or under way."""
    recorded = {result.stage for result in book.results if result.state != Result.State.VOID}
    reported = set(book.campaign.claims.values_list("stage", flat=True))
    return recorded | reported | {fixture.stage for fixture in under_way(book.campaign)}


def _change(campaign: Campaign, edit: Callable[[Plan], Changed], seen: str | None = None) -> None:
    with changing(campaign) as book:
        kind = chain_kind(book.campaign)
        if not kind.club_made:
            raise Refusal(f"{kind.title} follows its rulebook, so its plan cannot be changed.")
        if seen is not None and seen != outline(kind.plan):
            raise Refusal(STALE)
        plan, numbers = edit(kind.plan)
        _check_history(book, kind.plan, plan, numbers)
        text = as_text(plan)
        if len(text) > MOST_CHARACTERS and len(text) > len(book.campaign.plan):
            raise Refusal(
                f"A plan's missions may come to {MOST_CHARACTERS:,} characters of JSON. Choose a smaller one."
            )
        book.campaign.plan = text
        book.campaign.save(update_fields=["plan"])
        _move_void_results(book, numbers)
        settle(book.campaign)
    campaign.plan = text


def _check_history(book: Book, old: Plan, new: Plan, numbers: Mapping[int, int]) -> None:
    winners = winners_in(book)
    for number in sorted(settled_steps(book) & old.missions.keys()):
        flown = f"{old.missions[number].title} {'has been flown' if number in winners else 'is under way'}"
        if numbers.get(number) != number or new.step(number).sides != old.step(number).sides:
            raise Refusal(f"{flown}, so it keeps its sides and its place as step {number}.")
        if number in old.path(winners) and number not in new.path(winners):
            raise Refusal(f"{flown}, and after this change nothing would lead to it. Void it or call it off first.")


def _move_void_results(book: Book, numbers: Mapping[int, int]) -> None:
    """A void result follows its step. If that has gone, it stays in the ledger under its own title, with no stage."""
    for result in book.results:
        stage = numbers.get(result.stage, 0)
        if stage != result.stage:
            # Its key only keeps it apart from the day's other results.
            Result.objects.filter(pk=result.id).update(stage=stage, title=result.title, key=f"moved {result.id}")
            book.campaign.fixtures.filter(game=result.game_id).update(stage=stage)


def _in_place(plan: Plan) -> dict[int, int]:
    return {number: number for number in plan.missions}


def _step(plan: Plan, number: int) -> Step:
    if number not in plan.missions:
        raise Refusal("That step is no longer in the plan.")
    return plan.step(number)


def _with_step(plan: Plan, number: int, step: Step) -> Plan:
    return replace(plan, steps=(*plan.steps[: number - 1], step, *plan.steps[number:]))


def set_terms(
    campaign: Campaign, first: str, second: str, won_by: WonBy, carries_losses: bool, ruleset: RuleSet | None = None
) -> None:
    def edit(plan: Plan) -> Changed:
        if ruleset and ruleset.key != plan.ruleset.key:
            if plan.steps:
                raise Refusal(f"The plan has {plan.ruleset.title} missions. Remove them to choose another game.")
            plan = replace(plan, ruleset=ruleset)
        return replace(plan, teams=_teams(first, second), won_by=won_by, carries_losses=carries_losses), _in_place(plan)

    _change(campaign, edit)


def add_step(campaign: Campaign, key: str, seen: str | None = None) -> None:
    """Put a copy of a mission at the end. Sent again from the same page, as by a second tap, it adds nothing."""

    def edit(plan: Plan) -> Changed:
        mission = _from_library(plan.ruleset, key)
        if plan.steps and plan.steps[-1].mission == mission and seen == outline(replace(plan, steps=plan.steps[:-1])):
            return plan, _in_place(plan)
        if len(plan.steps) >= MOST_STEPS:
            raise Refusal(f"A plan has at most {MOST_STEPS} steps. Remove one first.")
        return replace(plan, steps=(*plan.steps, Step(mission, _usual_sides(mission, plan.steps)))), _in_place(plan)

    _change(campaign, edit)


def set_mission(campaign: Campaign, number: int, key: str, seen: str | None = None) -> None:
    """Give a step another mission, or the library's present version of its own."""

    def edit(plan: Plan) -> Changed:
        step, mission = _step(plan, number), _from_library(plan.ruleset, key)
        numbers = _in_place(plan)
        if mission != step.mission:
            del numbers[number]
        step = replace(step, mission=mission, sides=_usual_sides(mission, plan.steps[:number]))
        return _with_step(plan, number, step), numbers

    _change(campaign, edit, seen)


def set_step(campaign: Campaign, number: int, first_side: str, leads: Sequence[int], seen: str | None = None) -> None:
    """Say which side the first team takes, and where a win for each team and a draw lead."""

    def edit(plan: Plan) -> Changed:
        step = _step(plan, number)
        if first_side not in step.sides:
            raise Refusal(f"{step.mission.title} has no such side.")
        if not all(lead in (END, ONWARD) or number < lead <= len(plan.steps) for lead in leads):
            raise Refusal("A mission leads to a later step or to the end, so that the campaign cannot go on for ever.")
        sides = step.sides if first_side == step.sides[0] else step.sides[::-1]
        return _with_step(plan, number, replace(step, sides=sides, leads=tuple(leads))), _in_place(plan)

    _change(campaign, edit, seen)


def _in_order(plan: Plan, order: Sequence[int]) -> Changed:
    """The plan with just these steps. A result that led to a step still does, or leads onward if that has gone."""
    numbers = {old: new for new, old in enumerate(order, 1)}
    steps = []
    for old, new in numbers.items():
        step = plan.step(old)
        for lead in step.leads:
            if lead in numbers and numbers[lead] < new:
                leads_to = f"{plan.missions[old].title} leads to {plan.missions[lead].title}"
                raise Refusal(f"{leads_to}, so it must come before it. Change what comes next first.")
        leads = tuple(END if lead == END else numbers.get(lead, ONWARD) for lead in step.leads)
        steps.append(replace(step, leads=leads))
    return replace(plan, steps=tuple(steps)), numbers


def remove_step(campaign: Campaign, number: int, seen: str | None = None) -> None:
    def edit(plan: Plan) -> Changed:
        _step(plan, number)
        return _in_order(plan, [other for other in plan.missions if other != number])

    _change(campaign, edit, seen)


def swap_steps(campaign: Campaign, number: int, seen: str | None = None) -> None:
    """Let this step and the one after it change places."""

    def edit(plan: Plan) -> Changed:
        _step(plan, number)
        _step(plan, number + 1)
        order = list(plan.missions)
        order[number - 1 : number + 1] = number + 1, number
        return _in_order(plan, order)

    _change(campaign, edit, seen)
