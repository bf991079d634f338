"""League tables, ratings and running totals, for any mix of games."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.ledger.names import rules_title
from companion.ledger.records import Book, StoredResult
from companion.ledger.reports import DRAW, LOSS, WIN
from companion.rules.alphabet import dictionary_order

POINTS = {WIN: 3, DRAW: 1, LOSS: 0}
FIRST_RATING, RATING_SCALE = 1000, 20
LINES_DRAWN = 4
COLUMNS = ("player", "games", "wins", "draws", "losses", "kills", "vp", "points", "rating", "place")


@dataclass
class Standing:
    id: int
    player: str
    games: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    kills: int = 0
    vp: int = 0
    points: int = 0
    rating: int = FIRST_RATING
    place: int = 0


class League(NamedTuple):
    # Empty for the table of a season's games together.
    rules: str
    rows: list[Standing]
    played: list[StoredResult]

    @property
    def title(self) -> str:
        return rules_title(self.rules) if self.rules else "Overall"

    @property
    def by_vp(self) -> bool:
        """Whether the table shows VP. Those of different games do not compare, and some games have none."""
        return bool(self.rules) and any(row.vp for row in self.rows)

    @property
    def tie_break(self) -> str:
        by_vp = ["more VP"] if self.by_vp else []
        ties = ", then ".join(["more wins", *by_vp, "more kills", "fewer games"])
        return f"A win is {POINTS[WIN]} points and a draw {POINTS[DRAW]}. Ties go to {ties}."


def league(book: Book, rules: str = "") -> League:
    """One game's table, or the overall one, which in a campaign of a single game is that game's."""
    rules = rules or (book.rules[0] if len(book.rules) == 1 else "")
    games = [result for result in book.counted if rules in ("", result.rules)]
    rows = {number: Standing(number, player.name) for number, player in book.players.items()}
    for result in games:
        _add(rows, result)
    for player, rating in _ratings(games).items():
        rows[player].rating = rating

    def merit(row: Standing) -> tuple[int, ...]:
        vp = row.vp if rules else 0
        return -row.points, -row.wins, -vp, -row.kills, row.games

    played = [row for row in rows.values() if row.games]
    ranked = sorted(played, key=lambda row: (merit(row), dictionary_order(row.player)))
    places: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(ranked, 1):
        row.place = places.setdefault(merit(row), place)
    return League(rules, ranked, games)


def leagues(book: Book) -> list[League]:
    """The overall table, then each game's if there are several."""
    return [book.figure(league, rules) for rules in ("", *(book.rules if len(book.rules) > 1 else ()))]


def _outcomes(result: StoredResult) -> dict[int, str]:
    return {sortie.player_id: sortie.outcome for sortie in result.sorties if sortie.player_id}


def _add(rows: dict[int, Standing], result: StoredResult) -> None:
    for sortie in result.sorties:
        if sortie.player_id:
            rows[sortie.player_id].kills += sortie.kills
            rows[sortie.player_id].vp += sortie.vp
    for player, outcome in _outcomes(result).items():
        row = rows[player]
        row.games += 1
        row.wins += outcome == WIN
        row.draws += outcome == DRAW
        row.losses += outcome == LOSS
        row.points += POINTS[outcome]


def _ratings(games: Iterable[StoredResult]) -> dict[int, int]:
    """Each player's rating, by id: OpenSkill's mean less three deviations, scaled so that a newcomer has 1000."""
    from openskill.models import PlackettLuce, PlackettLuceRating  # large, and not needed for play

    model = PlackettLuce()
    ratings: dict[int, PlackettLuceRating] = defaultdict(model.rating)
    for result in games:
        sides = [(party, sorted({s.player_id for s in party.sorties if s.player_id})) for party in result.parties]
        sides = [(party, players) for party, players in sides if players]
        # The model would take a loss all round for a draw, and raise everybody.
        if len(sides) > 1 and any(party.outcome != LOSS for party, _ in sides):
            teams = [[ratings[player] for player in players] for _, players in sides]
            rated = model.rate(teams, ranks=[POINTS[WIN] - POINTS[party.outcome] for party, _ in sides])
            for (_, players), team in zip(sides, rated, strict=True):
                ratings.update(zip(players, team, strict=True))
    return {player: round(FIRST_RATING + RATING_SCALE * rating.ordinal()) for player, rating in ratings.items()}


class Race(NamedTuple):
    """Running totals: each line has a value for each step."""

    unit: str
    steps: Sequence[str]
    lines: dict[str, list[int]]


def race(table: League) -> Race:
    """The leading players' VP, day by day; or their points, where VP do not compare."""
    days: dict[datetime.date, Counter[int]] = defaultdict(Counter)
    for result in table.played:
        if table.by_vp:
            for sortie in result.sorties:
                days[result.date][sortie.player_id or 0] += sortie.vp
        else:
            days[result.date].update({player: POINTS[outcome] for player, outcome in _outcomes(result).items()})
    lines = {row.player: [0] for row in table.rows[:LINES_DRAWN]}
    for day in sorted(days):
        for row in table.rows[:LINES_DRAWN]:
            lines[row.player].append(lines[row.player][-1] + days[day][row.id])
    steps = ["Start", *(f"{day.day} {day:%b %y}" for day in sorted(days))]
    return Race("VP" if table.by_vp else "Points", steps, lines)


def as_text(table: League) -> str:
    """The table as plain text. It is for a chat or an email, so it does not rely on columns lining up."""

    def line(row: Standing) -> str:
        record = f"W{row.wins} D{row.draws} L{row.losses}, kills {row.kills}"
        vp = f", VP {row.vp}" if table.by_vp else ""
        unit = "pt" if row.points == 1 else "pts"
        return f"{row.place}. {row.player}: {row.points} {unit} ({record}{vp})"

    return "\n".join([table.title, *map(line, table.rows)])
