"""Whom a name means. Players and pilots answer to their earlier names too, but a present name always comes first."""

from collections.abc import Iterable, Mapping

from companion.ledger.names import key_of
from companion.ledger.reports import Report, ReportedSortie
from companion.models import Pilot, PilotAlias, Player, PlayerAlias


class Directory:
    """A campaign's people by every name that they answer to."""

    def __init__(
        self,
        players: Mapping[int, Player],
        pilots: Mapping[int, Pilot],
        player_aliases: Iterable[PlayerAlias] = (),
        pilot_aliases: Iterable[PilotAlias] = (),
        has_stand_ins: bool = False,
    ) -> None:
        self._has_stand_ins = has_stand_ins
        self._players = {alias.key: players[alias.player_id] for alias in player_aliases}
        self._players |= {player.key: player for player in players.values()}
        call_signs = [(alias.key, pilots[alias.pilot_id]) for alias in pilot_aliases]
        call_signs += [(pilot.key, pilot) for pilot in pilots.values()]
        self._pilots = {(self._scope(pilot.player_id), key): pilot for key, pilot in call_signs}

    def _scope(self, player: int | None) -> int | None:
        # Two players may each have a Maverick, unless another's call sign means a stand-in.
        return None if self._has_stand_ins else player

    def player(self, name: str) -> Player | None:
        return self._players.get(key_of(name))

    def pilot(self, call_sign: str, flown_by: Player | None = None) -> Pilot | None:
        """Return the pilot whom this player would mean. With stand-ins, the call sign alone says who it is."""
        return self._pilots.get((self._scope(flown_by.pk if flown_by else None), key_of(call_sign)))

    def crew_of(self, sortie: ReportedSortie) -> tuple[Player | None, Pilot | None]:
        """Return the sortie's player and pilot, each None if the campaign has nobody of that name."""
        player = self.player(sortie.player) if sortie.player else None
        return player, self.pilot(sortie.pilot, player) if sortie.pilot else None

    def with_present_names(self, report: Report) -> Report:
        """Return the report with each earlier name replaced. Other names stay as they were typed."""
        return report.with_sorties(map(self._with_present_names, report.sorties))

    def _with_present_names(self, sortie: ReportedSortie) -> ReportedSortie:
        player, pilot = self.crew_of(sortie)
        if player and player.key != key_of(sortie.player):
            sortie = sortie._replace(player=player.name)
        if pilot and pilot.key != key_of(sortie.pilot):
            sortie = sortie._replace(pilot=pilot.call_sign)
        return sortie
