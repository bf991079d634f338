"""Pairing a round by hand, and changing a draw until it is played."""

from typing import NamedTuple

from companion.ledger.campaigns import changing
from companion.ledger.league.rounds import newest_result, round_numbered
from companion.ledger.league.schedule import DrawnRound, Meeting, schedule_of
from companion.ledger.records import Book
from companion.models import Campaign, Pairing, Player
from companion.rules.refusals import Refusal

HIGHEST_TABLE = 999


class Seating(NamedTuple):
    """Two players' ids, or one for a bye. With no table it keeps its own, or takes the lowest that is free."""

    player: int
    opponent: int | None
    table: int | None = None


def left_out(book: Book, drawn: DrawnRound) -> list[Player]:
    """Those who are still playing, and have neither a table nor a bye in this round."""
    seated = {player.pk for meeting in drawn.meetings for player in meeting.players}
    return [book.players[number] for number in book.playing if number not in seated]


def add_table(campaign: Campaign, number: int, seating: Seating) -> None:
    """Pair two who have no game in this round yet. Either gives up any bye."""
    with changing(campaign) as book:
        drawn = round_numbered(book, number)
        for meeting in drawn.meetings:
            for player in meeting.players:
                if meeting.opponent and player.pk in (seating.player, seating.opponent):
                    raise Refusal(f"{player} is already at table {meeting.pairing.table} in this round.")
        # A game played since the round was drawn is the one that this table stands for.
        since = min((meeting.pairing.after_result for meeting in drawn.meetings), default=newest_result(book))
        _seat(book, drawn, Pairing(round_id=drawn.round.pk, after_result=since), [], seating)


def change_table(campaign: Campaign, pairing_id: int, seating: Seating, walkover: str = "") -> None:
    """Seat these players. One who comes from another table changes places with whoever leaves this one."""
    with changing(campaign) as book:
        meeting = _meeting(book, pairing_id)
        if (seating.player, seating.opponent) != (meeting.pairing.player_id, meeting.pairing.opponent_id):
            _check_not_begun(meeting)
        if meeting.reported and walkover not in ("", meeting.pairing.walkover):
            raise Refusal("That game has been reported as played. To give a walkover, dismiss the report first.")
        pairing = Pairing.objects.get(pk=pairing_id)
        if not meeting.is_begun:
            pairing.game = None
        pairing.walkover = walkover if seating.opponent else ""
        before = [player.pk for player in meeting.players]
        _seat(book, round_numbered(book, meeting.round.number), pairing, before, seating)


def remove_table(campaign: Campaign, pairing_id: int) -> None:
    with changing(campaign) as book:
        _check_not_begun(_meeting(book, pairing_id))
        Pairing.objects.filter(pk=pairing_id).delete()


def _meeting(book: Book, pairing_id: int) -> Meeting:
    if meeting := schedule_of(book).meeting(pairing_id):
        return meeting
    raise Refusal("That table is no longer in the draw.")


def _check_not_begun(meeting: Meeting) -> None:
    if meeting.is_begun:
        raise Refusal(
            f"{meeting.player} against {meeting.opponent} has a game, a report or a result, so its players stay. "
            "To change them, delete or void that first."
        )


def _seat(book: Book, drawn: DrawnRound, pairing: Pairing, before: list[int], seating: Seating) -> None:
    if seating.player == seating.opponent:
        raise Refusal("Choose two different players.")
    after = [number for number in (seating.player, seating.opponent) if number]
    leaving = [number for number in before if number not in after]
    for number in after:
        if number not in before:
            _check_playing(book, number)
            _fetch(drawn, number, in_their_place=leaving.pop(0) if leaving else None)
    pairing.player_id, pairing.opponent_id = seating.player, seating.opponent
    if seating.opponent:
        _number(pairing, seating.table)
    else:
        pairing.table = None
    pairing.save()


def _check_playing(book: Book, number: int) -> None:
    if number not in book.enrolments:
        raise Refusal("One of those players is no longer enrolled.")
    if book.enrolments[number].dropped_out:
        raise Refusal(f"{book.players[number]} has dropped out. Bring them back first, under Players.")


def _fetch(drawn: DrawnRound, number: int, in_their_place: int | None) -> None:
    """Take a player from wherever they are in the round. An opponent who is left alone has a bye."""
    meeting = next((meeting for meeting in drawn.meetings if meeting.has(number)), None)
    if meeting is None:
        return
    _check_not_begun(meeting)
    pairing = Pairing.objects.get(pk=meeting.pairing.pk)
    seats = [in_their_place if seat == number else seat for seat in (pairing.player_id, pairing.opponent_id)]
    match [seat for seat in seats if seat]:
        case [player, opponent]:
            pairing.player_id, pairing.opponent_id = player, opponent
        case [player]:
            pairing.player_id, pairing.opponent_id, pairing.table = player, None, None
        case _:
            pairing.delete()
            return
    pairing.walkover, pairing.game = "", None
    pairing.save()


def _number(pairing: Pairing, wanted: int | None) -> None:
    """Give the pairing its table. Any other that was there takes this one's."""
    others = Pairing.objects.filter(round=pairing.round_id).exclude(pk=pairing.pk)
    taken = set(others.values_list("table", flat=True))
    own = pairing.table or next(table for table in range(1, HIGHEST_TABLE + 1) if table not in taken)
    pairing.table = wanted or own
    others.filter(table=pairing.table).update(table=own)
