"""Making campaigns, and keeping their rosters."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from companion.ledger import renaming, shelf
from companion.ledger.book import Book, read_book, read_directory
from companion.ledger.disbanding import delete_campaign as delete_campaign
from companion.ledger.disbanding import set_posted as set_posted
from companion.ledger.names import CONTROL, LONGEST_CAMPAIGN, NOBODY, key_of, quoted, tidy
from companion.ledger.settling import forget_unused as forget_unused
from companion.ledger.settling import settle
from companion.ledger.staging import clear_leftovers, lock_campaign
from companion.models import Campaign, Enrolment, Pilot, PilotAlias, Player, PlayerAlias
from companion.models.staging import shown
from companion.play.writing import reading, writing
from companion.rules.alphabet import alphabetical
from companion.rules.refusals import Refusal

MOST_IN_A_TEAM = 10
READINGS_BEFORE_THE_LOCK = 5


@contextmanager
def changing(campaign: Campaign) -> Iterator[Book]:
    """A transaction in which nobody else changes this campaign. Lock a game, if at all, inside it.

    The book is read before the lock is taken, and again if somebody changed the campaign in between.
    """
    clear_leftovers()
    for _ in range(READINGS_BEFORE_THE_LOCK):
        if not (draft := shelf.draft(campaign)):
            break
        with writing():
            locked = lock_campaign(campaign)
            if draft.is_current():
                yield replace(draft.book, campaign=locked)
                return
    with writing():
        yield read_book(lock_campaign(campaign))


def campaign_called(name: str) -> Campaign | None:
    return None if CONTROL.search(tidy(name)) else Campaign.objects.filter(key=key_of(name)).first()


def find_campaign(name: str) -> Campaign:
    if campaign := campaign_called(name):
        return campaign
    with reading():
        names = ", ".join(alphabetical(shown(Campaign.objects.order_by("-made")).values_list("name", flat=True)[:20]))
    raise Refusal(f"There is no campaign called {quoted(name)}. The club has {names or 'none yet'}.")


def _name(campaign: Campaign, name: str) -> None:
    name = tidy(name)
    if not 0 < len(name) <= LONGEST_CAMPAIGN or CONTROL.search(name):
        raise Refusal(f"A campaign's name is one line of 1 to {LONGEST_CAMPAIGN} characters.")
    if campaign_called(name) not in (None, campaign):
        raise Refusal(f"There is already a campaign called {quoted(name)}.")
    campaign.name, campaign.key = name, key_of(name)


def new_campaign(name: str, kind: str = Campaign.Kind.SEASON, start_at_zero: bool = False) -> Campaign:
    """A campaign that is not saved yet. Raises Refusal if the name will not do."""
    campaign = Campaign(kind=kind, start_at_zero=start_at_zero)
    _name(campaign, name)
    return campaign


def create_campaign(name: str, kind: str = Campaign.Kind.SEASON, start_at_zero: bool = False) -> Campaign:
    with writing():
        campaign = new_campaign(name, kind, start_at_zero)
        campaign.save()
    return campaign


def change_settings(campaign: Campaign, name: str, start_at_zero: bool) -> None:
    with changing(campaign) as book:
        _name(book.campaign, name)
        book.campaign.start_at_zero = start_at_zero
        book.campaign.save()
        settle(book.campaign)


def player_called(campaign: Campaign, name: str) -> Player:
    """The player who has or had this name; failing that, a new one."""
    if not tidy(name) or key_of(name) == NOBODY:
        raise Refusal("Type the player's name.")
    known = read_directory(campaign).player(name)
    return known or campaign.players.create(name=tidy(name), key=key_of(name), enlisted=False)


def commission(player: Player, call_sign: str) -> Pilot:
    if not tidy(call_sign):
        raise Refusal(f"Give {player}'s pilot a call sign.")
    holder = read_directory(player.campaign).pilot(call_sign, player)
    if holder and holder.key == key_of(call_sign):
        raise Refusal(f"The call sign {quoted(call_sign)} is taken. Choose another.")
    pilot = player.pilots.create(call_sign=tidy(call_sign), key=key_of(call_sign))
    renaming.claim_name(pilot)
    return pilot


def _put_in_team(book: Book, player: Player, team: str) -> None:
    if team and sum(other.team == team for other in book.players.values()) >= MOST_IN_A_TEAM:
        raise Refusal(f"A team has at most {MOST_IN_A_TEAM} players.")
    player.team, player.enlisted = team, True
    player.save()


def enlist(campaign: Campaign, name: str, team: str, call_sign: str) -> Player:
    """Add a player and their pilot to a team, at the start or between missions.

    A guest's name, present or earlier, means that guest. A team member's earlier name passes to the newcomer.
    """
    with changing(campaign) as book:
        player = player_called(book.campaign, name)
        if player.team and player.key == key_of(name):
            raise Refusal(f"{player} is already in a team. If this is somebody else, add an initial or a number.")
        if player.team:
            player = book.campaign.players.create(name=tidy(name), key=key_of(name))
            renaming.claim_name(player)
        _put_in_team(book, player, team)
        Enrolment.objects.get_or_create(player=player)
        pilot = book.directory.pilot(call_sign, player)
        if pilot and pilot.player_id == player.pk:
            player.pilots.filter(pk=pilot.pk).update(enlisted=True)
        else:
            commission(player, call_sign)
    return player


def change_player(
    campaign: Campaign,
    number: int,
    name: str,
    team: str,
    call_signs: dict[int, str],
    forget: Iterable[PlayerAlias | PilotAlias] = (),
) -> None:
    """Rename a player and their pilots, whose old names stay as aliases. With no team they miss later missions.

    `forget` holds aliases of theirs to drop. Raises NameTaken if a new name is somebody else's.
    """
    with changing(campaign) as book:
        player = book.players.get(number)
        if player is None:
            raise Refusal("That player is no longer in this campaign.")
        for alias in forget:
            type(alias).objects.filter(pk=alias.pk).delete()
        renaming.rename_player(book, player, name)
        renaming.rename_pilots(book, player, call_signs)
        if team != player.team:
            _put_in_team(book, player, team)
