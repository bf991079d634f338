"""Giving players and pilots new names. An old name stays as an alias, unless it was only ever a slip in one result."""

from collections.abc import Mapping

from companion.ledger.kinds import kind_of
from companion.ledger.names import NOBODY, key_of, quoted, tidy
from companion.ledger.records import Book, StoredResult
from companion.ledger.reports import Report
from companion.models import Pilot, PilotAlias, Player, PlayerAlias
from companion.rules.refusals import Refusal

Person = Player | Pilot


class NameTaken(Refusal):
    """`person` was to get the name of `holder`. If the two are one, they can be merged instead."""

    def __init__(self, person: Person, holder: Person) -> None:
        self.person, self.holder = person, holder
        what = "name" if isinstance(holder, Player) else "call sign"
        super().__init__(f"The {what} {quoted(str(holder))} is taken. Choose another, or merge the two.")


def spell(person: Person, name: str) -> None:
    """Store the name, and keep no trace of the old one."""
    if isinstance(person, Player):
        person.name = tidy(name)
    else:
        person.call_sign = tidy(name)
    person.key = key_of(name)
    person.save()


def add_alias(person: Person, name: str) -> None:
    if key_of(name) != person.key:
        person.aliases.get_or_create(key=key_of(name), defaults={"name": name})


def claim_name(person: Person) -> None:
    """Stop the person's present name from standing for anybody as an alias."""
    if isinstance(person, Player):
        PlayerAlias.objects.filter(player__campaign=person.campaign, key=person.key).delete()
        return
    aliases = PilotAlias.objects.filter(pilot__player__campaign=person.player.campaign, key=person.key)
    if not kind_of(person.player.campaign).has_stand_ins:
        aliases = aliases.filter(pilot__player=person.player)
    aliases.delete()


def rename_player(book: Book, player: Player, name: str) -> None:
    if not tidy(name) or key_of(name) == NOBODY:
        raise Refusal("Type the player's name.")
    holder = book.directory.player(name)
    if holder and holder != player and holder.key == key_of(name):
        raise NameTaken(player, holder)
    old = player.name
    spell(player, name)
    add_alias(player, old)
    claim_name(player)


def rename_pilots(book: Book, player: Player, call_signs: Mapping[int, str]) -> None:
    """Rename some of a player's pilots, by their ids. Two of them may swap call signs."""
    own = [pilot for pilot in book.pilots.values() if pilot.player_id == player.pk]
    renamed = [pilot for pilot in own if call_signs.get(pilot.pk, pilot.call_sign) != pilot.call_sign]
    rivals = book.pilots.values() if kind_of(book.campaign).has_stand_ins else own
    holders = {pilot.key: pilot for pilot in rivals if pilot not in renamed}
    for pilot in renamed:
        if not tidy(call_signs[pilot.pk]):
            raise Refusal(f"Give {player}'s pilot a call sign.")
        holder = holders.setdefault(key_of(call_signs[pilot.pk]), pilot)
        if holder != pilot:
            raise NameTaken(pilot, holder)
    # No real key starts with a space, so these leave every call sign free for a swap.
    for pilot in renamed:
        Pilot.objects.filter(pk=pilot.pk).update(key=f" {pilot.pk}")
    for pilot in renamed:
        old = pilot.call_sign
        spell(pilot, call_signs[pilot.pk])
        add_alias(pilot, old)
    for pilot in renamed:
        claim_name(pilot)


def take_spellings(book: Book, stored: StoredResult, correction: Report) -> None:
    """Respell those whose name a correction changes only in its capitals or the like, as from BEA to Bea."""
    already_there = {("player", sortie.player_id) for sortie in stored.sorties}
    already_there |= {("pilot", sortie.pilot_id) for sortie in stored.sorties}
    for sortie in correction.sorties:
        player, pilot = book.directory.crew_of(sortie)
        for role, person, typed in (("player", player, sortie.player), ("pilot", pilot, sortie.pilot)):
            if person and (role, person.pk) in already_there and person.key == key_of(typed) and str(person) != typed:
                spell(person, typed)
                already_there.remove((role, person.pk))
