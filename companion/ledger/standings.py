"""League tables, ratings and running totals, for any mix of games."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from companion.ledger.book import Book, Played
from companion.ledger.names import key_of, rules_title
from companion.ledger.reports import DRAW, LOSS, WIN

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
    played: list[Played]

    @property
    def title(self) -> str:
        return rules_title(self.rules) if self.rules else "Overall"

    @property
    def by_vp(self) -> bool:
        """VP of different games do not compare, and some games have none."""
        return bool(self.rules) and any(row.vp for row in self.rows)

    @property
    def tie_break(self) -> str:
        ties = f"more wins, then {'more VP, then ' * self.by_vp}more kills, then fewer games"
        return f"A win is {POINTS[WIN]} points and a draw {POINTS[DRAW]}. Ties go to {ties}."


def league(book: Book, rules: str = "") -> League:
    """One game's table, or the overall one, which in a campaign of a single game is that game's."""
    rules = rules or (book.rules[0] if len(book.rules) == 1 else "")
    games = [played for played in book.counted if rules in ("", played.rules)]
    rows = {number: Standing(number, player.name) for number, player in book.players.items()}
    for played in games:
        _add(rows, played)
    for player, rating in _ratings(games).items():
        rows[player].rating = rating

    def merit(row: Standing) -> tuple[int, ...]:
        return -row.points, -row.wins, -row.vp * bool(rules), -row.kills, row.games

    ranked = sorted((row for row in rows.values() if row.games), key=lambda row: (merit(row), key_of(row.player)))
    places: dict[tuple[int, ...], int] = {}
    for place, row in enumerate(ranked, 1):
        row.place = places.setdefault(merit(row), place)
    return League(rules, ranked, games)


def leagues(book: Book) -> list[League]:
    """The overall table, then each game's if there are several."""
    return [league(book), *(league(book, rules) for rules in book.rules if len(book.rules) > 1)]


def _outcomes(played: Played) -> dict[int, str]:
    return {sortie.player_id: sortie.outcome for sortie in played.sorties if sortie.player_id}


def _add(rows: dict[int, Standing], played: Played) -> None:
    for sortie in played.sorties:
        if sortie.player_id:
            rows[sortie.player_id].kills += sortie.kills
            rows[sortie.player_id].vp += sortie.vp
    for player, outcome in _outcomes(played).items():
        row = rows[player]
        row.games += 1
        row.wins += outcome == WIN
        row.draws += outcome == DRAW
        row.losses += outcome == LOSS
        row.points += POINTS[outcome]


def _ratings(games: Iterable[Played]) -> dict[int, int]:
    """OpenSkill's cautious estimate, mean less three deviations, scaled so that a newcomer stands at 1000."""
    model = PlackettLuce()
    ratings: dict[int, PlackettLuceRating] = defaultdict(model.rating)
    for played in games:
        sides = [(party, sorted({s.player_id for s in party.sorties if s.player_id})) for party in played.parties]
        sides = [(party, players) for party, players in sides if players]
        if len(sides) > 1:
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
    for played in table.played:
        if table.by_vp:
            for sortie in played.sorties:
                days[played.date][sortie.player_id or 0] += sortie.vp
        else:
            days[played.date].update({player: POINTS[outcome] for player, outcome in _outcomes(played).items()})
    lines = {row.player: [0] for row in table.rows[:LINES_DRAWN]}
    for day in sorted(days):
        for row in table.rows[:LINES_DRAWN]:
            lines[row.player].append(lines[row.player][-1] + days[day][row.id])
    return Race(
        "VP" if table.by_vp else "Points", ["Start", *(f"{day.day} {day:%b %y}" for day in sorted(days))], lines
    )


def as_text(table: League) -> str:
    """For a chat or an email, so it does not rely on columns lining up."""

    def line(row: Standing) -> str:
        record = f"W{row.wins} D{row.draws} L{row.losses}, kills {row.kills}" + f", VP {row.vp}" * table.by_vp
        return f"{row.place}. {row.player}: {row.points} pt{'s' * (row.points != 1)} ({record})"

    return "\n".join([table.title, *map(line, table.rows)])
