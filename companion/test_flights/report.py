"""A test flight's findings, as the page shows them and `kneeboard simulate` writes them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from companion.rules.pieces import Plane, Side
from companion.rules.simulation import LAST_TURN
from companion.test_flights.plan import Plan
from companion.test_flights.tally import Share, Tally

# A fair mission gives neither of two sides more than this percentage of the decided games.
FAIR_UP_TO = 60
FEWEST_TO_JUDGE = 20
# Any wider, and even an equal split could hide an unfair mission.
WIDEST_MARGIN = FAIR_UP_TO - 50


class Wins(NamedTuple):
    side: Side
    of_all: Share
    of_decided: Share


class Losses(NamedTuple):
    plane: Plane
    side: Side
    in_the_fight: Share
    landing: Share


@dataclass(frozen=True)
class Report:
    """It needs at least one game."""

    plan: Plan
    seed: int
    tally: Tally

    @property
    def wins(self) -> list[Wins]:
        tally = self.tally
        counted = ((side, tally.winners[side.key]) for side in self.plan.table.sides)
        return [Wins(side, Share(won, tally.games), Share(won, tally.decided)) for side, won in counted]

    @property
    def draws(self) -> Share:
        return Share(self.tally.draws, self.tally.games)

    @property
    def losses(self) -> list[Losses]:
        table, tally = self.plan.table, self.tally
        sides = {side.key: side for side in table.sides}
        return [
            Losses(
                plane=plane,
                side=sides[plane.side],
                in_the_fight=Share(tally.lost[plane.number], tally.games),
                landing=Share(tally.lost_landing[plane.number], tally.games),
            )
            for plane in table.planes
        ]

    @property
    def finding(self) -> str:
        """Whether the mission is fair, claiming no more than the margin of error allows."""
        if self.tally.decided < FEWEST_TO_JUDGE:
            return "Too few games were decided to say whether it is fair."
        first, second, *_ = sorted(self.wins, key=lambda wins: -wins.of_all.games)
        lead = Share(first.of_all.games, first.of_all.games + second.of_all.games)
        if lead.bounds[0] > FAIR_UP_TO:
            return f"It favours one side: {first.side.title}."
        if lead.percent > FAIR_UP_TO:
            return f"It seems to lean to one side: {first.side.title}."
        if lead.margin > WIDEST_MARGIN:
            return "It looks fair so far, but the margin of error is wide."
        return "It looks fair."

    def plain(self) -> dict[str, Any]:
        tally = self.tally
        return {
            "seed": self.seed,
            "games": tally.games,
            "wins": {wins.side.key: wins.of_all.games for wins in self.wins},
            "draws": tally.draws,
            "cut_off": tally.cut_off,
            "cut_off_after_turn": LAST_TURN,
            "median_turns": tally.median_turns,
            "share_of_games": {wins.side.key: _plain_share(wins.of_all) for wins in self.wins},
            "share_of_decided": {wins.side.key: _plain_share(wins.of_decided) for wins in self.wins},
            "losses": [
                {
                    "plane": each.plane.name,
                    "side": each.side.key,
                    "lost": each.in_the_fight.games,
                    "lost_landing": each.landing.games,
                }
                for each in self.losses
            ],
            "finding": self.finding,
            "not_modelled": list(self.plan.not_modelled()),
        }


def _plain_share(share: Share) -> dict[str, float] | None:
    return {"percent": round(share.percent, 1), "margin": round(share.margin, 1)} if share.out_of else None
