"""One player's account of a game, and what two accounts have in common."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from companion.ledger.names import counted, rules_title
from companion.ledger.reports import WIN, Report, ReportedSortie
from companion.models import Player
from companion.rules.pieces import Fate


class Party(NamedTuple):
    """One side of a report, for showing."""

    side: str
    outcome: str
    players: list[str]
    vp: int
    # A line for each sortie of which more is known than who flew it.
    figures: list[str]

    @property
    def who(self) -> str:
        return listed(self.players) or self.side


@dataclass(frozen=True)
class Version:
    id: int
    player: Player
    # Everybody has their present name. It has no sorties if the player gave only words.
    report: Report
    words: str
    # The names of those in it who are in its player's team, and were not drawn against them.
    team_mates: frozenset[str] = frozenset()

    @property
    def parties(self) -> list[Party]:
        return parties_of(self.report)

    @property
    def verdict(self) -> str:
        return verdict_of(self.report)

    @property
    def rules_title(self) -> str:
        return rules_title(self.report.rules)

    def is_opposed_by(self, player: Player) -> bool:
        """Whether the player flew against the one who gave this version."""
        return frozenset((self.player.name, player.name)) in opposed(self.report)


def listed(names: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def parties_of(report: Report) -> list[Party]:
    sides: dict[str, list[ReportedSortie]] = {}
    for sortie in report.sorties:
        sides.setdefault(sortie.side, []).append(sortie)
    return [
        Party(
            side=side,
            outcome=own[0].outcome,
            players=list(dict.fromkeys(sortie.player for sortie in own if sortie.player)),
            vp=sum(sortie.vp for sortie in own),
            figures=[in_words(sortie) for sortie in own if sortie.pilot or has_figures(sortie)],
        )
        for side, own in sides.items()
    ]


def verdict_of(report: Report) -> str:
    """Such as "Ann beat Bo, 12–6 VP"."""
    parties = sorted(parties_of(report), key=lambda party: party.outcome != WIN)
    winners = [party.who for party in parties if party.outcome == WIN]
    others = [party.who for party in parties if party.outcome != WIN]
    if not winners:
        verdict = f"{others[0]} drew with {listed(others[1:])}" if len(others) > 1 else "A draw"
    else:
        verdict = f"{listed(winners)} beat {listed(others)}" if others else f"{listed(winners)} won"
    score = "–".join(str(party.vp) for party in parties)
    return f"{verdict}, {score} VP" if any(party.vp for party in parties) else verdict


def has_figures(sortie: ReportedSortie) -> bool:
    return bool(sortie.kills or sortie.vp or sortie.fate != Fate.RETURNED)


def in_words(sortie: ReportedSortie) -> str:
    """Such as "Duchess (Bea, F-14): 2 kills, returned"."""
    name, *more = dict.fromkeys(filter(None, (sortie.pilot, sortie.player or sortie.side, sortie.aircraft)))
    figures = (
        counted(sortie.kills, "kill") if sortie.kills else "",
        f"{sortie.vp} VP" if sortie.vp else "",
        sortie.fate if sortie.player or sortie.aircraft else "",
    )
    who = f"{name} ({', '.join(more)})" if more else name
    return f"{who}: {', '.join(filter(None, figures))}"


def outcomes(report: Report) -> dict[str, str]:
    """Each player's win, draw or loss, by name."""
    return {sortie.player: sortie.outcome for sortie in report.sorties if sortie.player}


def opposed(report: Report) -> set[frozenset[str]]:
    """The names of every two players who were on different sides."""
    sides = {sortie.player: sortie.side for sortie in report.sorties if sortie.player}
    return {frozenset((one, other)) for one, other in combinations(sides, 2) if sides[one] != sides[other]}


def same_outcome(one: Report, other: Report, between: tuple[Player, Player]) -> bool:
    """Whether the two reports give each of these two players the same win, draw or loss."""
    return all(outcomes(one).get(player.name) == outcomes(other).get(player.name) for player in between)


def is_from_the_table(report: Report) -> bool:
    return any(sortie.plane for sortie in report.sorties)


def combined(first: Report, second: Report, second_by: Player) -> Report:
    """What counts when two players report the same outcome.

    The first report's figures stand, since they were on show. The second adds only its own reporter's, if it has none.
    """
    before, own = ([s for s in report.sorties if s.player == second_by.name] for report in (first, second))
    if any(map(has_figures, before)) or not any(sortie.pilot or has_figures(sortie) for sortie in own):
        return first
    sorties: list[ReportedSortie] = []
    for sortie in first.sorties:
        if sortie.player != second_by.name:
            sorties.append(sortie)
        elif sortie is before[0]:
            sorties += [each._replace(side=sortie.side) for each in own]
    return first.with_sorties(sorties)
