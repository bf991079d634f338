"""Making campaigns, and keeping their rosters."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.ledger.book import Book, read_book
from companion.ledger.kinds import kind_of
from companion.ledger.names import CONTROL, LONGEST_CAMPAIGN, NOBODY, key_of, quoted, tidy
from companion.models import Campaign, Game, Pilot, Player, Sortie
from companion.play import log, store
from companion.play.writing import writing
from companion.rules.refusals import Refusal

MOST_IN_A_TEAM = 10


@contextmanager
def changing(campaign: Campaign) -> Iterator[Book]:
    """A transaction in which nobody else changes this campaign. Lock a game, if at all, inside it."""
    with writing():
        locked = Campaign.objects.select_for_update().filter(pk=campaign.pk).first()
        if locked is None:
            raise Refusal("This campaign has been deleted.")
        yield read_book(locked)


def campaign_called(name: str) -> Campaign | None:
    return None if CONTROL.search(tidy(name)) else Campaign.objects.filter(key=key_of(name)).first()


def find_campaign(name: str) -> Campaign:
    if campaign := campaign_called(name):
        return campaign
    names = ", ".join(Campaign.objects.order_by("-made").values_list("name", flat=True)[:20])
    raise Refusal(f"There is no campaign called {quoted(name)}. The club has {names or 'none yet'}.")


def _name(campaign: Campaign, name: str) -> None:
    name = tidy(name)
    if not 0 < len(name) <= LONGEST_CAMPAIGN or CONTROL.search(name):
        raise Refusal(f"A campaign's name is one line of 1 to {LONGEST_CAMPAIGN} characters.")
    if campaign_called(name) not in (None, campaign):
        raise Refusal(f"There is already a campaign called {quoted(name)}.")
    campaign.name, campaign.key = name, key_of(name)


def create_campaign(name: str, kind: str = Campaign.Kind.SEASON, start_at_zero: bool = False) -> Campaign:
    campaign = Campaign(kind=kind, start_at_zero=start_at_zero)
    with writing():
        _name(campaign, name)
        campaign.save()
    return campaign


def change_settings(campaign: Campaign, name: str, start_at_zero: bool) -> None:
    with changing(campaign) as book:
        _name(book.campaign, name)
        book.campaign.start_at_zero = start_at_zero
        book.campaign.save()


def delete_campaign(campaign: Campaign) -> None:
    """Delete a campaign and its results. Its posted games are kept, and can be posted elsewhere."""
    with changing(campaign) as book:
        for result in book.results:
            if result.game_id and (game := store.find_game(result.game_id, lock=True)).posted:
                set_posted(game, False, f"Out of the ledger: {campaign.name} was deleted.")
        book.campaign.delete()


def set_posted(game: Game, posted: bool, notice: str) -> None:
    """Close a locked game to change, or open it, and tell its phones."""
    game.posted = posted
    game.save(update_fields=["posted"])
    log.notice(game, store.load(game), notice)


def player_called(campaign: Campaign, name: str) -> Player:
    if key_of(name) in ("", NOBODY):
        raise Refusal("Type the player's name.")
    return campaign.players.get_or_create(key=key_of(name), defaults={"name": tidy(name)})[0]


def _check_call_sign(player: Player, call_sign: str, pilot: int = 0) -> None:
    """Raise Refusal unless the call sign is free. `pilot` is the id of one who may keep it."""
    if not key_of(call_sign):
        raise Refusal(f"Give {player}'s pilot a call sign.")
    rivals = Pilot.objects.filter(player__campaign=player.campaign)
    if not kind_of(player.campaign).has_stand_ins:
        rivals = rivals.filter(player=player)
    if rivals.filter(key=key_of(call_sign)).exclude(pk=pilot).exists():
        raise Refusal(f"The call sign {quoted(call_sign)} is taken. Choose another.")


def commission(player: Player, call_sign: str) -> Pilot:
    _check_call_sign(player, call_sign)
    return player.pilots.create(call_sign=tidy(call_sign), key=key_of(call_sign))


def _put_in_team(book: Book, player: Player, team: str) -> None:
    if team and team != player.team and sum(p.team == team for p in book.players.values()) >= MOST_IN_A_TEAM:
        raise Refusal(f"A team has at most {MOST_IN_A_TEAM} players.")
    player.team = team
    player.save()


def enlist(campaign: Campaign, name: str, team: str, call_sign: str) -> Player:
    """Add a player and their pilot to a team, at the start or between missions."""
    with changing(campaign) as book:
        player = player_called(book.campaign, name)
        if player.team:
            raise Refusal(f"{player} is already in a team.")
        _put_in_team(book, player, team)
        if not player.pilots.filter(key=key_of(call_sign)).exists():
            commission(player, call_sign)
    return player


def change_player(campaign: Campaign, number: int, name: str, team: str, call_signs: dict[int, str]) -> None:
    """Rename a player and their pilots. With no team they are left out of later missions."""
    with changing(campaign) as book:
        player = book.players.get(number)
        if player is None:
            raise Refusal("That player is no longer in this campaign.")
        if key_of(name) in ("", NOBODY, *(other.key for other in book.players.values() if other != player)):
            raise Refusal(f"The name {quoted(name)} is taken. To credit a game to another player, correct its result.")
        player.name, player.key = tidy(name), key_of(name)
        _put_in_team(book, player, team)
        for pilot in player.pilots.filter(pk__in=call_signs):
            _check_call_sign(player, call_signs[pilot.pk], pilot.pk)
            pilot.call_sign, pilot.key = tidy(call_signs[pilot.pk]), key_of(call_signs[pilot.pk])
            pilot.save()


def forget_unused(campaign: Campaign) -> None:
    """Drop the players and pilots that a correction has left with no sortie, such as a misspelt name."""
    if kind_of(campaign).keeps_roster:
        return
    sorties = Sortie.objects.filter(result__campaign=campaign)
    pilots = Pilot.objects.filter(player__campaign=campaign)
    pilots.exclude(pk__in=sorties.exclude(pilot=None).values("pilot")).delete()
    idle = campaign.players.filter(pilots=None)
    idle.exclude(pk__in=sorties.exclude(player=None).values("player")).delete()
