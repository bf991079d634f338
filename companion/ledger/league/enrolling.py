"""Enrolling players, at the start or late, and letting them drop out."""

from collections.abc import Iterable

from companion.ledger.campaigns import changing
from companion.ledger.kinds import kind_of
from companion.ledger.league.schedule import Meeting, schedule_of
from companion.ledger.names import CONTROL, LONGEST_NAME, NOBODY, key_of, quoted, tidy
from companion.ledger.records import Book
from companion.ledger.settling import forget_unused
from companion.models import Campaign, Enrolment, Pairing, Player, Round
from companion.models.game import new_token
from companion.rules.refusals import Refusal

MOST_ENROLLED = 128


def enrol(campaign: Campaign, names: Iterable[str], team: str = "") -> list[Player]:
    """Enrol players in a season, and return them. One who is there already takes the team, or comes back."""
    with changing(campaign) as book:
        if kind_of(book.campaign).keeps_roster:
            raise Refusal(f"{book.campaign.name} has two teams of pilots. Add its players on its Players page.")
        team = _team_called(book, team)
        players = _players_called(book, names)
        _check_room(book, players)
        for player in players:
            enrolment, _ = Enrolment.objects.get_or_create(player=player)
            if enrolment.dropped_out:
                _come_back(book, player.pk)
            if team:
                Enrolment.objects.filter(player=player).update(team=team)
    return players


def not_enrolled(book: Book) -> list[Player]:
    """Those who came with results, and so have no personal link. A guest in a campaign of teams is left out."""
    has_teams = bool(kind_of(book.campaign).teams)
    strangers = (player for player in book.players.values() if player.pk not in book.enrolments)
    return [player for player in strangers if player.team or not has_teams]


def enrol_the_rest(campaign: Campaign) -> None:
    with changing(campaign) as book:
        players = not_enrolled(book)
        _check_room(book, players)
        Enrolment.objects.bulk_create(Enrolment(player=player) for player in players)


def _checked(name: str, whose: str) -> str:
    name = tidy(name)
    if not key_of(name) or key_of(name) == NOBODY or len(name) > LONGEST_NAME or CONTROL.search(name):
        raise Refusal(f"{quoted(name)} will not do. A {whose}'s name is one line of 1 to {LONGEST_NAME} characters.")
    return name


def _team_called(book: Book, name: str) -> str:
    """The team's name as the season already spells it, if it does."""
    if not tidy(name):
        return ""
    spellings = {key_of(enrolment.team): enrolment.team for enrolment in book.enrolments.values()}
    return spellings.get(key_of(name), _checked(name, "team"))


def _players_called(book: Book, names: Iterable[str]) -> list[Player]:
    wanted: dict[str, str] = {}
    for typed in names:
        name = _checked(typed, "player")
        if key_of(name) in wanted:
            raise Refusal(f"{quoted(name)} is listed twice. If those are two people, add an initial or a number.")
        wanted[key_of(name)] = name
    if len(wanted) > MOST_ENROLLED:
        raise Refusal(f"A season enrols at most {MOST_ENROLLED} players.")
    players = [
        book.directory.player(name) or book.campaign.players.create(name=name, key=key, enlisted=False)
        for key, name in wanted.items()
    ]
    return list(dict.fromkeys(players))


def _check_room(book: Book, players: Iterable[Player]) -> None:
    if len({*book.enrolments, *(player.pk for player in players)}) > MOST_ENROLLED:
        raise Refusal(f"A season enrols at most {MOST_ENROLLED} players.")


def _enrolment(book: Book, player_id: int) -> Enrolment:
    if player_id not in book.enrolments:
        raise Refusal("That player is not enrolled in this campaign.")
    return Enrolment.objects.get(player=player_id)


def set_team(campaign: Campaign, player_id: int, team: str) -> None:
    with changing(campaign) as book:
        enrolment = _enrolment(book, player_id)
        enrolment.team = _team_called(book, team)
        enrolment.save()


def replace_link(campaign: Campaign, player_id: int) -> None:
    """Give the player a new personal link. The old one, and every phone that opened it, stop being theirs."""
    with changing(campaign) as book:
        enrolment = _enrolment(book, player_id)
        enrolment.key = new_token()
        enrolment.save()
        enrolment.phones.all().delete()


def drop_out(campaign: Campaign, player_id: int) -> None:
    """Leave the player out of later draws, and give their open pairings to their opponents. Their results stand."""
    with changing(campaign) as book:
        enrolment = _enrolment(book, player_id)
        enrolment.dropped_out = True
        enrolment.save()
        for drawn in schedule_of(book).rounds:
            for meeting in drawn.meetings:
                if not meeting.has(player_id):
                    continue
                if meeting.opponent is None and not drawn.is_reached:
                    Pairing.objects.filter(pk=meeting.pairing.pk).delete()
                elif meeting.is_open or not drawn.is_reached:
                    _set_walkover(meeting, present=book.playing.keys() - {player_id})


def come_back(campaign: Campaign, player_id: int) -> None:
    with changing(campaign) as book:
        if _enrolment(book, player_id).dropped_out:
            _come_back(book, player_id)


def _come_back(book: Book, player_id: int) -> None:
    """Their pairings open again, but for those that a later round has left behind."""
    Enrolment.objects.filter(player=player_id).update(dropped_out=False)
    present = set(Enrolment.objects.filter(player__campaign=book.campaign, dropped_out=False).values_list("player"))
    schedule = schedule_of(book)
    current = schedule.current
    for drawn in reversed(schedule.rounds):
        meetings = [meeting for meeting in drawn.meetings if meeting.has(player_id)]
        for meeting in meetings:
            if meeting.pairing.walkover:
                _set_walkover(meeting, {number for (number,) in present})
        is_played_early = current is not None and drawn.round.number > current.round.number
        # In a round robin, a round without them is only their bye.
        was_drawn_without = not meetings and drawn.round.method != Round.Method.ROUND_ROBIN
        if (drawn.is_begun and not is_played_early) or was_drawn_without:
            return


def _set_walkover(meeting: Meeting, present: set[int]) -> None:
    if meeting.opponent is None or meeting.result:
        return
    walkovers = {
        (True, True): "",
        (True, False): Pairing.Walkover.PLAYER,
        (False, True): Pairing.Walkover.OPPONENT,
        (False, False): Pairing.Walkover.NEITHER,
    }
    walkover = walkovers[meeting.player.pk in present, meeting.opponent.pk in present]
    Pairing.objects.filter(pk=meeting.pairing.pk).update(walkover=walkover)


def can_be_removed(book: Book, player_id: int) -> bool:
    """Whether an enrolment may have been a slip: the player has never been drawn."""
    return not kind_of(book.campaign).keeps_roster and not schedule_of(book).meetings_of(player_id)


def remove(campaign: Campaign, player_id: int) -> None:
    """Take back an enrolment. The player stays only if they have a result."""
    with changing(campaign) as book:
        enrolment = _enrolment(book, player_id)
        if not can_be_removed(book, player_id):
            raise Refusal(f"{book.players[player_id]} has been drawn in a round, so can only drop out.")
        enrolment.delete()
        forget_unused(book.campaign)


def hand_over(gone: Player, kept: Player) -> None:
    """Give one of two merging players the other's pairings and phones. Of two personal links, `kept`'s stays."""
    Pairing.objects.filter(player=gone).update(player=kept)
    Pairing.objects.filter(opponent=gone).update(opponent=kept)
    own, theirs = Enrolment.objects.filter(player=kept).first(), Enrolment.objects.filter(player=gone).first()
    if own and theirs:
        theirs.phones.update(enrolment=own)
        own.team, own.dropped_out = own.team or theirs.team, own.dropped_out and theirs.dropped_out
        own.save()
    elif theirs:
        Enrolment.objects.filter(pk=theirs.pk).update(player=kept)
