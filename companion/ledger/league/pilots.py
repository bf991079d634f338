"""Players' own pilots in a season's games: whom a player may fly, and putting them into a plane.

A game's `Assignment`s say who flies what. A plane's name only shows it.
"""

import datetime
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils import timezone

from companion.ledger.campaigns import changing, commission
from companion.ledger.careers import Career, careers
from companion.ledger.games import SKILL_RULES
from companion.ledger.kinds import kind_of
from companion.ledger.league.schedule import schedule_of
from companion.ledger.records import Book
from companion.ledger.settling import forget_unused, waiting_assignments
from companion.ledger.skills import SkillScale, level_flown
from companion.models import (
    Aircraft,
    Assignment,
    Campaign,
    ClaimedSortie,
    Fixture,
    Game,
    Pairing,
    Pilot,
    Player,
)
from companion.play import seats, setup, store
from companion.rules import call_signs, rematches
from companion.rules.lineup import has_default_name
from companion.rules.missions import Mission
from companion.rules.names import namesake
from companion.rules.pieces import Fate, Plane
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rules.umpire import is_replacement
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet

SETTLED = "A pilot can be changed only in the first turn. An organiser can correct the result afterwards."


class Pick(NamedTuple):
    """A player's choice: one of their pilots by id, or a call sign, or with neither no pilot at all."""

    pilot: int = 0
    call_sign: str = ""
    # The number of the plane; 0 for the usual one.
    plane: int = 0


def set_applies_skill(campaign: Campaign, applies: bool) -> None:
    with changing(campaign):
        Campaign.objects.filter(pk=campaign.pk).update(applies_skill=applies)


def is_season(campaign: Campaign) -> bool:
    """Whether its players choose their own pilots. A campaign with a roster deals them out itself."""
    return not kind_of(campaign).keeps_roster


def living(book: Book, player_id: int) -> list[Career]:
    """The player's living pilots, the one last flown first. A death that waits to be confirmed counts too."""
    waiting = waiting_assignments(book.campaign).filter(player=player_id).exclude(pilot=None)
    flights = list(waiting.order_by("id").values_list("pilot", "fixture__game__started"))
    last_named = {pilot: (timezone.localdate(started), place) for place, (pilot, started) in enumerate(flights, 1)}
    lost = _lost_unconfirmed(book, player_id)

    def last_flown(career: Career) -> tuple[datetime.date, int, int]:
        logged = career.log[-1].played if career.log else None
        in_ledger = (logged.date, 0, logged.id) if logged else (datetime.date.min, 0, career.pilot.pk)
        return max(in_ledger, (*last_named.get(career.pilot.pk, (datetime.date.min, 0)), 0))

    own = (career for career in book.figure(careers).values() if career.player.pk == player_id)
    alive = (career for career in own if not career.death and career.pilot.pk not in lost)
    return sorted(alive, key=last_flown, reverse=True)


def _lost_unconfirmed(book: Book, player_id: int) -> set[int]:
    """The pilots killed in a reported game, or in a paired one that has ended. Any other game may never count."""
    deaths = ClaimedSortie.objects.filter(player=player_id, fate=Fate.KILLED).values_list("pilot", flat=True)
    reported = (book.directory.pilot(call_sign, book.players.get(player_id)) for call_sign in deaths)
    games = [each.pairing.game_id for each in schedule_of(book).meetings_of(player_id) if each.is_open]
    finished = Game.objects.filter(pk__in=[game for game in games if game], over=True, posted=False)
    killed = set(Aircraft.objects.filter(game__in=finished, fate=Fate.KILLED).values_list("game", "number"))
    flown = Assignment.objects.filter(fixture__game__in=finished, player=player_id).exclude(pilot=None)
    rows = flown.values_list("pilot", "fixture__game", "plane")
    return {pilot for pilot, game, plane in rows if (game, plane) in killed} | {each.pk for each in reported if each}


def skill_switches(campaign: Campaign, ruleset: RuleSet, mission: Mission) -> set[str]:
    """The switches that must be on for the season's pilots to fly this mission at their levels."""
    rules = SKILL_RULES.get(ruleset.key)
    if not (campaign.applies_skill and rules):
        return set()
    return {switch.key for switch in ruleset.switches_for(mission) if switch.key == rules.switch}


def scale_in(campaign: Campaign, rules: str) -> SkillScale | None:
    """The scale by which the season sets its pilots' levels in that game, if it does."""
    return SkillScale(SKILL_RULES[rules]) if campaign.applies_skill and rules in SKILL_RULES else None


def planes_for(rules: str, table: Table, seat: int, side: str) -> list[Plane]:
    """The crewed planes that a player flies from this seat. Only on one phone does the side narrow them."""
    crewed = (plane for plane in table.planes if RULESETS[rules].crewed(plane.type))
    return [plane for plane in crewed if plane.seat == seat and plane.side == side]


def season_of(game_id: str) -> Campaign | None:
    """The campaign whose players are flying in the game, if any."""
    return Campaign.objects.filter(fixtures__game=game_id).first()


def among(game_id: str, players: Iterable[Player]) -> list[Player]:
    """Those of a phone's players who could fly a pilot in the game, which belongs to one season at most."""
    players = [player for player in players if is_season(player.campaign)]
    fixture = Fixture.objects.filter(game=game_id).first() if players else None
    if fixture is None:
        return players
    if pairing := Pairing.objects.filter(game=game_id).first():
        return [player for player in players if player.pk in (pairing.player_id, pairing.opponent_id)]
    return [player for player in players if player.campaign_id == fixture.campaign_id]


def flying(game_id: str, player: Player) -> list[Assignment]:
    """The player's planes in the game, their pilot's first."""
    rows = Assignment.objects.filter(fixture__game=game_id, player=player).select_related("pilot").order_by("plane")
    return sorted(rows, key=lambda row: row.pilot_id is None)


def planes_of_others(game_id: str, players: Iterable[Player]) -> set[int]:
    return set(
        Assignment.objects.filter(fixture__game=game_id).exclude(player__in=players).values_list("plane", flat=True)
    )


def may_change(game: Game) -> bool:
    """Later on, a change would let a player choose whom a kill or a death befell."""
    return game.turn == 1 and not game.over


def fly(game_id: str, player: Player, seat: int, side: str, pick: Pick) -> None:
    """Make the seat's planes of that side the player's, with their pilot in one of them. Raises Refusal."""
    with changing(player.campaign) as book:
        put_in(book, store.find_game(game_id, lock=True), player.pk, seat, side, pick)
        forget_unused(book.campaign)


def put_in(book: Book, game: Game, player_id: int, seat: int, side: str, pick: Pick) -> None:
    """As `fly`, inside `changing` and with the game locked."""
    if player_id not in book.players:
        raise Refusal(f"You are no longer a player of {book.campaign.name}.")
    player, before = book.players[player_id], store.load(game)
    fixture = Fixture.objects.filter(game=game).first()
    if fixture and fixture.campaign_id != book.campaign.pk:
        raise Refusal(f"This game has pilots of another campaign, so one of {book.campaign.name} cannot join it.")
    planes, held = planes_for(game.rules, before, seat, side), flying(game.id, player)
    if not planes:
        raise Refusal("Your seat has no plane for a pilot to fly.")
    if _is_unchanged(book, held, planes, pick):
        return
    replaced = [*held, *Assignment.objects.filter(fixture=fixture, plane__in=_numbers(planes)).exclude(player=player)]
    if game.over or (any(row.pilot_id for row in replaced) and not may_change(game)):
        raise Refusal(SETTLED)
    career, lead = _career(book, player, pick), _plane_picked(planes, pick)
    table = _without(game, before, replaced)
    if career:
        table = _with(book.campaign, game.rules, table, lead.number, career)
    fixture = fixture or book.campaign.fixtures.create(game=game)
    Assignment.objects.bulk_create(
        Assignment(
            fixture=fixture,
            plane=plane.number,
            player=player,
            pilot=career.pilot if career and plane is lead else None,
            level=level_flown(game.rules, table.plane(plane.number)) if career and plane is lead else None,
        )
        for plane in planes
    )
    if career or any(row.pilot_id for row in replaced):
        setup.amend(game, before, table, f"{player} flies {career.pilot if career else 'with no pilot of their own'}.")
    _name_seat(game, before, seat, player)


def put_in_host(book: Book, game_id: str, player_id: int, side: str, pick: Pick) -> None:
    """As `put_in`, for whoever has just started the game. A host who flies nothing has no pilot."""
    game = store.find_game(game_id, lock=True)
    table = store.load(game)
    host = next(seat for seat in table.seats if seat.host)
    if planes_for(game.rules, table, host.number, side):
        put_in(book, game, player_id, host.number, side, pick)


def _numbers(planes: Iterable[Plane]) -> list[int]:
    return [plane.number for plane in planes]


def _is_unchanged(book: Book, held: list[Assignment], planes: list[Plane], pick: Pick) -> bool:
    """Whether the pick is already so, as after a second tap."""
    if not held or held[0].plane not in _numbers(planes):
        return False
    lead = held[0]
    if pick.call_sign:
        typed = book.directory.pilot(pick.call_sign, book.players[lead.player_id])
        same_pilot = typed is not None and typed.pk == lead.pilot_id
    else:
        same_pilot = pick.pilot == (lead.pilot_id or 0)
    return same_pilot and (lead.pilot_id is None or pick.plane in (0, lead.plane))


def _career(book: Book, player: Player, pick: Pick) -> Career | None:
    if not pick.pilot and not pick.call_sign:
        return None
    known = book.directory.pilot(pick.call_sign, player) if pick.call_sign else book.pilots.get(pick.pilot)
    if known is None and pick.call_sign:
        return Career(commission(player, pick.call_sign), player)
    if known is None or known.player_id != player.pk:
        raise Refusal(f"That pilot is no longer {player}'s. Choose again.")
    for career in living(book, player.pk):
        if career.pilot.pk == known.pk:
            return career
    raise Refusal(f"{known} was killed, and cannot fly again. Choose another call sign.")


def _plane_picked(planes: list[Plane], pick: Pick) -> Plane:
    lead = call_signs.lead_plane(plane for plane in planes if pick.plane in (0, plane.number))
    if lead is None:
        raise Refusal("That plane is no longer yours. Choose another.")
    return lead


def _with(campaign: Campaign, rules: str, table: Table, number: int, career: Career) -> Table:
    table = call_signs.put_aboard(table, table.plane(number), career.pilot.call_sign)
    scale = scale_in(campaign, rules)
    if scale and level_flown(rules, table.plane(number)) is not None:
        table = scale.rules.fly_at(table, table.plane(number), scale.after(career.earned).level)
        level = level_flown(rules, table.plane(number))
        table = table.report(number, f"{career.pilot} is at skill level {level}.")
    return table


def _without(game: Game, table: Table, rows: list[Assignment]) -> Table:
    """Delete the assignments, and return the table with their pilots out of their planes."""
    table = _ashore(game.rules, table, {row.plane: row.pilot for row in rows if row.pilot})
    Assignment.objects.filter(pk__in=[row.pk for row in rows]).delete()
    return table


def _ashore(rules: str, table: Table, pilots: Mapping[int, Pilot]) -> Table:
    for plane in table.planes:
        if pilot := pilots.get(plane.number):
            table = call_signs.put_ashore(table, plane, pilot.call_sign)
            if pilot.player.campaign.applies_skill and level_flown(rules, plane) is not None:
                table = SKILL_RULES[rules].fly_at(table, table.plane(plane.number), None)
    return table


def _name_seat(game: Game, table: Table, number: int, player: Player) -> None:
    seat = next(seat for seat in table.seats if seat.number == number)
    is_nameless = not seat.scorekeeper and has_default_name(seat, table.sides)
    if is_nameless and not namesake(player.name, [each.name for each in table.seats]):
        seats.rename_seat(game.id, number, player.name)


def stand_down(game_id: str, player: Player) -> None:
    """Take the player out of an unpaired game in its first turn. The last to go parts it from their season."""
    with changing(player.campaign) as book:
        game, held = store.find_game(game_id, lock=True), flying(game_id, player)
        if not held or Pairing.objects.filter(game=game).exists():
            return
        if not may_change(game):
            raise Refusal(SETTLED)
        before = store.load(game)
        setup.amend(game, before, _without(game, before, held), f"{player} flies with no pilot of their own.")
        Fixture.objects.filter(game=game, assignments=None).delete()
        forget_unused(book.campaign)


def sides_flown(game_id: str, table: Table) -> dict[str, Player]:
    """The player of each side of a game on one phone, where one is known, by the side's key."""
    sides = {plane.number: plane.side for plane in table.planes}
    rows = Assignment.objects.filter(fixture__game=game_id, plane__in=sides).select_related("player")
    return {sides[row.plane]: row.player for row in rows}


def follow_seats(game_id: str) -> None:
    """After a move to own phones, a pilot is in their side's first seat, and a teammate's wingmen are no longer theirs.

    Call it inside `writing`.
    """
    game = store.find_game(game_id, lock=True)
    before = table = store.load(game)
    for row in Assignment.objects.filter(fixture__game=game, plane__in=_numbers(before.planes)):
        plane = before.plane(row.plane)
        first = next(seat for seat in before.seats if seat.side == plane.side)
        if plane.seat != first.number and row.pilot_id:
            table = table.update(plane, seat=first.number).report(plane, f"{plane} stays with {first.name}.")
        elif plane.seat != first.number:
            row.delete()
    if table is not before:
        setup.amend(game, before, table, "Pilots stay with their players.")


def rematch(game_id: str, swap: bool = False, changes: setup.Changes | None = None) -> Game:
    """As `setup.rematch`, and each pilot who survived goes with their player. The new game is never paired."""
    campaign = season_of(game_id)
    if campaign is None or not is_season(campaign):
        return setup.rematch(game_id, swap, changes)
    with changing(campaign) as book:
        old = store.find_game(game_id, lock=True)
        if old.rematch:
            return old.rematch
        new = store.find_game(setup.rematch(game_id, swap, changes).id, lock=True)
        _fly_again(book, old, new, swap)
    return new


def _fly_again(book: Book, old: Game, new: Game, swap: bool) -> None:
    finished, fresh = store.load(old), store.load(new)
    rows = list(Assignment.objects.filter(fixture__game=old).order_by("plane"))
    flown = {plane.number: plane for plane in finished.planes if not is_replacement(plane)}
    rows = [row for row in rows if row.plane in flown]
    # The line-up may have been edited, so a plane is found again by its name.
    numbers = {plane.name: plane.number for plane in fresh.planes}
    aboard = {numbers.get(flown[row.plane].name, 0): row.pilot for row in rows if row.pilot}
    setup.amend(new, fresh, _ashore(new.rules, fresh, aboard))
    sides = rematches.next_sides(finished) if swap else {}
    for player_id in dict.fromkeys(row.player_id for row in rows):
        lead = flying(old.id, book.players[player_id])[0]
        if lead.plane not in flown:
            continue
        plane = flown[lead.plane]
        side = sides.get(plane.side, plane.side)
        planes = _numbers(planes_for(new.rules, fresh, plane.seat, side))
        alive = plane.fate != Fate.KILLED and any(each.pilot.pk == lead.pilot_id for each in living(book, player_id))
        same_plane = numbers.get(plane.name, 0)
        pick = Pick(pilot=(lead.pilot_id or 0) if alive else 0, plane=same_plane if same_plane in planes else 0)
        if planes:
            put_in(book, new, player_id, plane.seat, side, pick)
