"""Drawing a season's rounds."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, log2

from companion.ledger import standings
from companion.ledger.book import read_book
from companion.ledger.campaigns import changing
from companion.ledger.kinds import kind_of
from companion.ledger.league import draws
from companion.ledger.league.draws import FIRST, SECOND, Entrant, Pair
from companion.ledger.league.enrolling import enrol_the_rest
from companion.ledger.league.schedule import DrawnRound, opposed_in, schedule_of
from companion.ledger.records import Book
from companion.ledger.reports import LAST_YEAR
from companion.models import Campaign, Pairing, Round
from companion.rules.missions import Mission
from companion.rules.refusals import Refusal

MOST_ROUNDS, MOST_IN_A_ROUND_ROBIN, TABLES_NAMED = 200, 64, 3
Method = Round.Method


@dataclass(frozen=True)
class Occasion:
    """When a round is played, and what. With no mission the players choose."""

    date: datetime.date | None = None
    rules: str = ""
    mission: Mission | None = None

    def set_on(self, row: Round) -> None:
        row.date = self.date
        row.rules, row.mission, row.title, row.first_side, row.second_side = "", "", "", "", ""
        if mission := self.mission:
            if len(mission.sides) < 2:
                raise Refusal(f"{mission.title} has only one side, so two players cannot meet in it.")
            row.rules, row.mission, row.title = self.rules, mission.key, mission.title
            row.first_side, row.second_side = mission.sides[0].title, mission.sides[1].title


def usual_rounds(players: int) -> int:
    """How many Swiss rounds leave at most one player who has won them all."""
    return max(1, ceil(log2(max(players, 1))))


def entrants(book: Book, rounds: Sequence[DrawnRound]) -> list[Entrant]:
    """Those who are still playing, in the order of enrolment, as these rounds leave them."""
    points = {row.id: row.points for row in book.figure(standings.league, "").rows}
    byes: Counter[int] = Counter()
    sides: dict[int, list[int]] = defaultdict(list)
    drawn_with: dict[int, Counter[int]] = defaultdict(Counter)
    played: dict[int, Counter[int]] = defaultdict(Counter)
    for drawn in rounds:
        for meeting in drawn.meetings:
            if meeting.opponent is None:
                byes[meeting.player.pk] += 1
                continue
            for one, other, side in (
                (meeting.player, meeting.opponent, FIRST),
                (meeting.opponent, meeting.player, SECOND),
            ):
                drawn_with[one.pk][other.pk] += 1
                if meeting.is_open or meeting.result:
                    sides[one.pk].append(side)
    for result in book.counted:
        for first, second in opposed_in(result):
            played[first][second] += 1
            played[second][first] += 1
    return [
        Entrant(
            id=number,
            points=points.get(number, 0),
            team=enrolment.team,
            byes=byes[number],
            sides=tuple(sides[number]),
            drawn_with=drawn_with[number],
            played=played[number],
        )
        for number, enrolment in book.playing.items()
    ]


def check_has_rounds(campaign: Campaign) -> None:
    if kind_of(campaign).keeps_roster:
        raise Refusal(f"In {campaign.name} two teams fly set missions, so it has no rounds to draw.")


def _why_no_round(book: Book) -> str:
    rounds = schedule_of(book).rounds
    if rounds and not rounds[-1].meetings:
        return f"{rounds[-1].round} has no tables yet. Pair it or delete it first."
    return ""


def why_no_swiss(book: Book) -> str:
    """Why the next Swiss round cannot be drawn yet; empty if it can."""
    if reason := _why_no_round(book):
        return reason
    current = schedule_of(book).current
    if current is None:
        return ""
    waiting = [f"{meeting.player} against {meeting.opponent}" for meeting in current.meetings if meeting.is_open]
    named = ", ".join(waiting[:TABLES_NAMED])
    if len(waiting) > TABLES_NAMED:
        named += f" and {len(waiting) - TABLES_NAMED} more"
    return f"{current.round} still waits for {named}. A Swiss round needs every result or walkover before it."


def draw_swiss(campaign: Campaign, occasion: Occasion | None = None, planned: int = 0) -> list[Round]:
    """Draw the next Swiss round. `planned` is how many rounds the season has in all, if that is being said."""

    def kept(book: Book) -> list[DrawnRound]:
        if reason := why_no_swiss(book):
            raise Refusal(reason)
        return schedule_of(book).rounds

    book = _ready(campaign)
    before = kept(book)
    field = entrants(book, before)
    pairs = draws.swiss(field, seed=f"{book.campaign.made.isoformat()} {len(before)}")
    with changing(campaign) as book:
        _check_unchanged(book, kept, len(before), field)
        rows = _store(book, Method.SWISS, len(before), [pairs], [occasion or Occasion()])
        planned = planned or book.campaign.rounds_planned or len(before) + usual_rounds(len(field))
        _plan(book.campaign, max(planned, len(before) + 1))
    return rows


def draw_round_robin(campaign: Campaign, occasion: Occasion | None = None, days_apart: int = 7) -> list[Round]:
    """Draw all that is missing from a round robin, in place of those of its rounds that have not begun."""
    book = _ready(campaign)
    before = _kept_by_round_robin(book)
    field = entrants(book, before)
    if len(field) > MOST_IN_A_ROUND_ROBIN:
        raise Refusal(f"A round robin has at most {MOST_IN_A_ROUND_ROBIN} players. Draw Swiss rounds instead.")
    if all(_has_met_all(entrant, field) for entrant in entrants(book, schedule_of(book).rounds)):
        raise Refusal("Everyone has already been drawn against everyone else.")
    rounds = draws.round_robin(field)
    occasions = [_later(occasion or Occasion(), place * days_apart) for place in range(len(rounds))]
    with changing(campaign) as book:
        _check_unchanged(book, _kept_by_round_robin, len(before), field)
        rows = _store(book, Method.ROUND_ROBIN, len(before), rounds, occasions)
        _plan(book.campaign, 0)
    return rows


def add_round(campaign: Campaign, occasion: Occasion | None = None) -> Round:
    """Add a round with no tables, to be paired by hand."""
    _ready(campaign)
    with changing(campaign) as book:
        if reason := _why_no_round(book):
            raise Refusal(reason)
        [row] = _store(book, Method.BY_HAND, len(book.rounds), [[]], [occasion or Occasion()])
    return row


def round_numbered(book: Book, number: int) -> DrawnRound:
    if drawn := schedule_of(book).numbered(number):
        return drawn
    raise Refusal(f"{book.campaign.name} has no round {number} any more.")


def change_round(campaign: Campaign, number: int, occasion: Occasion, keep_mission: bool = False) -> None:
    """Set a round's date and mission. A game that has been opened keeps the mission that it has."""
    with changing(campaign) as book:
        row = Round.objects.get(pk=round_numbered(book, number).round.pk)
        if keep_mission:
            row.date = occasion.date
        else:
            occasion.set_on(row)
        row.save()


def why_it_stays(book: Book, number: int) -> str:
    """Why this round and those after it cannot be deleted; empty if they can."""
    begun = [drawn.round for drawn in schedule_of(book).rounds if drawn.round.number >= number and drawn.is_begun]
    return f"{begun[-1]} has a game or a result, so only the rounds after it can be deleted." if begun else ""


def delete_from(campaign: Campaign, number: int) -> None:
    """Delete a round and those after it, whose draws rest on it."""
    with changing(campaign) as book:
        if reason := why_it_stays(book, number):
            raise Refusal(reason)
        book.campaign.rounds.filter(number__gte=number).delete()
        if number == 1:
            _plan(book.campaign, 0)


def _has_met_all(entrant: Entrant, field: Sequence[Entrant]) -> bool:
    return all(other.id in entrant.drawn_with for other in field if other.id != entrant.id)


def _kept_by_round_robin(book: Book) -> list[DrawnRound]:
    rounds = list(schedule_of(book).rounds)
    while rounds and rounds[-1].round.method == Method.ROUND_ROBIN and not rounds[-1].is_begun:
        rounds.pop()
    return rounds


def _later(occasion: Occasion, days: int) -> Occasion:
    date = occasion.date + datetime.timedelta(days) if occasion.date else None
    if date and date.year > LAST_YEAR:
        raise Refusal(f"The last round would fall after {LAST_YEAR}. Bring the rounds closer together.")
    return Occasion(date, occasion.rules, occasion.mission)


def _ready(campaign: Campaign) -> Book:
    """The book to draw from. A draw can take a second, so it is made before the write lock is taken."""
    check_has_rounds(campaign)
    # Its points may have been changed since the caller read it.
    campaign = Campaign.objects.filter(pk=campaign.pk).first() or campaign
    book = read_book(campaign)
    if not book.enrolments and len(book.players) > 1:
        enrol_the_rest(campaign)
        book = read_book(campaign)
    if len(book.playing) < 2:
        raise Refusal("A round needs at least two players. Enrol them first.")
    return book


def _check_unchanged(book: Book, kept: Callable[[Book], list[DrawnRound]], rounds: int, field: list[Entrant]) -> None:
    before = kept(book)
    if len(before) != rounds or entrants(book, before) != field:
        raise Refusal("The season changed while the draw was being made, so nothing was drawn. Try again.")


def _plan(campaign: Campaign, rounds: int) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(rounds_planned=rounds)


def newest_result(book: Book) -> int:
    return max((result.id for result in book.results), default=0)


def check_room(rounds: int) -> None:
    if rounds > MOST_ROUNDS:
        raise Refusal(f"A season has at most {MOST_ROUNDS} rounds.")


def _store(
    book: Book, method: str, after: int, rounds: Sequence[Sequence[Pair]], occasions: Sequence[Occasion]
) -> list[Round]:
    """Put these rounds after the first so many. One that is drawn again keeps its date and mission."""
    check_room(after + len(rounds))
    Pairing.objects.filter(round__campaign=book.campaign, round__number__gt=after).delete()
    book.campaign.rounds.filter(number__gt=after + len(rounds)).delete()
    rows, newest = [], newest_result(book)
    for number, (pairs, occasion) in enumerate(zip(rounds, occasions, strict=True), after + 1):
        row, is_new = book.campaign.rounds.get_or_create(number=number, defaults={"method": method})
        if is_new:
            occasion.set_on(row)
            row.save()
        Pairing.objects.bulk_create(
            Pairing(
                round=row,
                table=table if pair.opponent else None,
                player_id=pair.player,
                opponent_id=pair.opponent,
                after_result=newest,
            )
            for table, pair in enumerate(pairs, 1)
        )
        rows.append(row)
    return rows
