"""A campaign's plan: read by anyone, and written by an organiser if it is the club's own."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from companion.ledger.book import Book
from companion.ledger.fixtures import under_way
from companion.ledger.kinds import kind_of
from companion.ledger.kinds.chain import ChainKind
from companion.ledger.plans import editing, wording
from companion.ledger.plans.plan import END, ONWARD, Plan, WonBy, aircraft_of
from companion.ledger.records import StoredResult
from companion.play import library
from companion.rules.missions import Mission
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.fields import Chips, Choice, Toggle
from companion.rulesets.forms import ChipForm
from companion.views.access import is_organiser
from companion.views.campaigns.common import Name, book_or_404, organisers_form, page, refusals_on, sent

_WON_BY = (
    Choice(WonBy.WINS, "More missions won", "VP settle a tie"),
    Choice(WonBy.VP, "More VP", "over all the missions"),
    Choice(WonBy.LAST, "The last mission", "whatever came before"),
)
_LEADS = ("first_wins", "second_wins", "drawn")


def _kind_or_404(book: Book, club_made: bool = True) -> ChainKind:
    kind = kind_of(book.campaign)
    if not isinstance(kind, ChainKind):
        raise Http404("A season has no plan of missions.")
    if club_made and not kind.club_made:
        raise Http404(f"{kind.title} follows its rulebook, so its plan cannot be changed.")
    return kind


def _plan_url(book: Book, step: int = 0) -> str:
    return reverse("plan", args=[book.campaign.pk]) + (f"#step-{step}" if step else "")


def _page(request: HttpRequest, template: str, book: Book, plan: Plan, **context: Any) -> HttpResponse:
    return page(request, f"plans/{template}", book.campaign, plan=plan, seen=editing.outline(plan), **context)


class Shown(NamedTuple):
    told: wording.Told
    result: StoredResult | None
    state: str


def _steps(book: Book, kind: ChainKind) -> Iterator[Shown]:
    progress, results = kind.progress(book), {result.stage: result for result in book.counted}
    on_path = {stage.number for stage in progress.stages}
    started = {kind.stage_started(fixture) for fixture in under_way(book.campaign)}
    possible = kind.plan.reachable_from(progress.stages[-1].number) if progress.next else set()
    for told in kind.steps_told:
        if told.number in results:
            state = "flown" if told.number in on_path else "flown, but off the path"
        elif told.number in started:
            state = "under way"
        elif progress.next and told.number == progress.next.number:
            state = "next"
        else:
            state = "passed by" if told.reachable and told.number not in on_path | possible else ""
        yield Shown(told, results.get(told.number), state)


@require_safe
def plan(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    kind = _kind_or_404(book, club_made=False)
    context = {
        "rules": kind.rules_told,
        "steps": list(_steps(book, kind)),
        "room": len(kind.plan.steps) < editing.MOST_STEPS,
        "editable": kind.club_made and is_organiser(request),
        "most": editing.MOST_STEPS,
        "manned": {player.team for player in book.players.values()} >= kind.teams.keys(),
    }
    return _page(request, "plan", book, kind.plan, **context)


def game_field(initial: str) -> Chips:
    return Chips("Game", {key: ruleset.title for key, ruleset in RULESETS.items()}, initial)


def team_field(label: str, initial: str = "", required: bool = True) -> Name:
    return Name(label, initial, required=required, longest=editing.LONGEST_TEAM)


class TermsForm(ChipForm):
    def __init__(self, data: Mapping[str, Any], plan: Plan) -> None:
        self.plan = plan
        super().__init__(data)

    def build(self) -> None:
        if not self.plan.steps:
            self.add("rules", game_field(self.plan.ruleset.key))
        self.add("first", team_field("First team", self.plan.teams[0].title))
        self.add("second", team_field("Second team", self.plan.teams[1].title))
        self.add("won_by", Chips("What wins the campaign", _WON_BY, self.plan.won_by))
        self.add("carries_losses", Toggle("Carry losses forward", self.plan.carries_losses, wording.LOSSES))


@organisers_form
def terms(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    form = TermsForm(request.POST, _kind_or_404(book).plan)
    if sent(request, form):
        with refusals_on(form):
            chosen = dict(form.cleaned_data)
            editing.set_terms(book.campaign, ruleset=RULESETS.get(chosen.pop("rules", "")), **chosen)
            return redirect(_plan_url(book))
    return _page(request, "terms", book, form.plan, form=form)


def _saying(
    request: HttpRequest, book: Book, change: Callable[[], None], done: str = "", step: int = 0
) -> HttpResponse:
    """Make a change that took one tap, and so has no form to come back to. Then show the plan."""
    try:
        change()
    except Refusal as refusal:
        messages.warning(request, str(refusal))
        return redirect(_plan_url(book))
    if done:
        messages.success(request, done)
    return redirect(_plan_url(book, step))


def _offered(plan: Plan) -> list[tuple[Mission, str, str]]:
    """The library's missions, the club's first, each with its sides' strengths and any reason that it won't do."""
    offered = []
    for mission in (*map(library.mission_of, library.kept(plan.ruleset)), *plan.ruleset.missions):
        sides = Counter(mission.forces[number - 1].side for number in aircraft_of(plan.ruleset, mission))
        strengths = ", ".join(f"{side.title} {sides[side.key]}" for side in mission.sides if sides[side.key])
        if mission.club or not mission.free:
            offered.append((mission, strengths, editing.unfit(plan.ruleset, mission)))
    return offered


@organisers_form
def add(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    plan = _kind_or_404(book).plan
    if request.method != "POST":
        return _page(request, "choose", book, plan, offered=_offered(plan), number=len(plan.steps) + 1)
    key, seen = request.POST.get("mission", ""), request.POST.get("seen")
    return _saying(request, book, lambda: editing.add_step(book.campaign, key, seen), step=len(plan.steps) + 1)


def _gone(request: HttpRequest, book: Book) -> HttpResponse:
    messages.warning(request, "That step is no longer in the plan.")
    return redirect(_plan_url(book))


@organisers_form
def choose(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    plan = _kind_or_404(book).plan
    if number not in plan.missions:
        return _gone(request, book)
    if request.method != "POST":
        return _page(request, "choose", book, plan, offered=_offered(plan), number=number, now=plan.missions[number])
    key, seen = request.POST.get("mission", ""), request.POST.get("seen")
    return _saying(request, book, lambda: editing.set_mission(book.campaign, number, key, seen), step=number)


class StepForm(ChipForm):
    def __init__(self, data: Mapping[str, Any], plan: Plan, number: int, settled: bool) -> None:
        self.plan, self.number, self.settled = plan, number, settled
        super().__init__(data)

    def build(self) -> None:
        plan, step = self.plan, self.plan.step(self.number)
        if not self.settled:
            sides = [side for side in step.mission.sides if side.key in step.sides]
            label = f"{wording.the_team(plan.teams[0].title, capital=True)} takes the side"
            self.add("side", Chips(label, sides, step.sides[0]))
        for name, winner, lead in zip(_LEADS, plan.winners, step.leads, strict=True):
            # The next step has one chip, however it came to be chosen.
            onward = lead == self.number + 1 or (lead == END and self.number == len(plan.steps))
            self.add(name, Chips(f"After {wording.ending(plan, winner)}", self._ways(), ONWARD if onward else lead))

    def _ways(self) -> list[Choice]:
        later = [(number, mission) for number, mission in self.plan.missions.items() if number > self.number]
        if not later:
            return [Choice(ONWARD, "The end", "unless you add a mission")]
        (_, following), *others = later
        steps = (Choice(number, f"Step {number}", mission.title) for number, mission in others)
        return [Choice(ONWARD, "The next step", following.title), *steps, Choice(END, "The end")]

    def choices(self) -> tuple[str, list[int]]:
        """The first team's side, and where each result leads."""
        data, step = self.cleaned_data, self.plan.step(self.number)
        return data.get("side", step.sides[0]), [data[name] for name in _LEADS]


@organisers_form
def step(request: HttpRequest, campaign_id: int, number: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    plan, seen = _kind_or_404(book).plan, request.POST.get("seen")
    if number not in plan.missions:
        return _gone(request, book)
    campaign, title = book.campaign, plan.missions[number].title
    match request.POST.get("do"):
        case "remove":
            return _saying(request, book, lambda: editing.remove_step(campaign, number, seen), f"{title} is removed.")
        case "earlier":
            return _saying(request, book, lambda: editing.swap_steps(campaign, number - 1, seen), step=number - 1)
        case "later":
            return _saying(request, book, lambda: editing.swap_steps(campaign, number, seen), step=number + 1)
    if seen not in (None, editing.outline(plan)):
        # What was chosen may mean other steps now, so it is not offered again.
        messages.warning(request, editing.STALE)
        return redirect(_plan_url(book))
    settled = editing.settled_steps(book)
    form = StepForm(request.POST, plan, number, number in settled)
    if sent(request, form):
        with refusals_on(form):
            editing.set_step(campaign, number, *form.choices(), seen)
            return redirect(_plan_url(book, number))
    context = {
        "mission": plan.missions[number],
        "sides": wording.sides_in(plan, number),
        "earlier": number > 1 and number - 1 not in settled,
        "later": number < len(plan.steps) and number + 1 not in settled,
        "removable": number > max(settled, default=0),
    }
    return _page(request, "step", book, plan, form=form, number=number, **context)


_PLAN = "campaigns/<int:campaign_id>/plan/"
urlpatterns = [
    path(_PLAN, plan, name="plan"),
    path(f"{_PLAN}rules/", terms, name="plan-terms"),
    path(f"{_PLAN}add/", add, name="plan-add"),
    path(f"{_PLAN}<int:number>/", step, name="plan-step"),
    path(f"{_PLAN}<int:number>/mission/", choose, name="plan-mission"),
]
