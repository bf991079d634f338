"""Who may be one person under two names, going by a result that has just been stored. Only an organiser can say."""

from collections.abc import Iterator
from contextlib import suppress

from companion.ledger.careers import careers_before, serving
from companion.ledger.kinds import kind_of
from companion.ledger.merging import check_merger
from companion.ledger.records import Book, StoredResult
from companion.ledger.renaming import Person
from companion.rules.refusals import Refusal


def likely_pairs(before: Book, after: Book, number: int) -> list[tuple[Person, Person]]:
    """Return each known player or pilot whose place in this result a new name has taken, and then that newcomer."""
    old, new = before.find(number), after.find(number)
    if new is None:
        return []
    found = [*(_respelt(before, after, old, new) if old else ()), *_usurped(before, after, new)]
    pairs = []
    for known, newcomer in dict.fromkeys(found):
        with suppress(Refusal):
            check_merger(after, known, newcomer)
            pairs.append((known, newcomer))
    return pairs


def _respelt(before: Book, after: Book, old: StoredResult, new: StoredResult) -> Iterator[tuple[Person, Person]]:
    players = {sortie.player_id for sortie in new.sorties}
    for was, now in zip(old.sorties, new.sorties, strict=False):
        left_out = was.player_id not in players
        if left_out and was.player_id in after.players and now.player_id and now.player_id not in before.players:
            yield after.players[was.player_id], after.players[now.player_id]
        if was.pilot_id in after.pilots and now.pilot_id and now.pilot_id not in before.pilots:
            yield after.pilots[was.pilot_id], after.pilots[now.pilot_id]


def _usurped(before: Book, after: Book, new: StoredResult) -> Iterator[tuple[Person, Person]]:
    """Where a player has one pilot at a time, a new call sign beside a living pilot is most likely a slip.

    So may be a new player who flies the pilot of an absent one, though that is also how a stand-in looks.
    """
    if not kind_of(after.campaign).keeps_roster:
        return
    known = (career for number, career in careers_before(after, new.stage).items() if number in before.pilots)
    regulars = serving(known)
    present = {sortie.player_id for sortie in new.sorties}
    for sortie in new.sorties:
        if not sortie.pilot_id or not sortie.player_id:
            continue
        pilot = after.pilots[sortie.pilot_id]
        if pilot.pk not in before.pilots and sortie.player_id in regulars:
            yield regulars[sortie.player_id].pilot, pilot
        if sortie.player_id not in before.players and pilot.player_id not in present:
            yield after.players[pilot.player_id], after.players[sortie.player_id]
