"""League tables, ratings and running totals, for any mix of games."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.ledger.league.opponents import Opponents
from companion.ledger.league.points import Points, Unplayed, unplayed
from companion.ledger.league.schedule import outcomes_of
from companion.ledger.names import rules_title
from companion.ledger.records import Book, StoredResult
from companion.ledger.reports import DRAW, LOSS, WIN
from companion.rules.alphabet import dictionary_order

# Unless a season sets its own. Ratings always rank outcomes by these.
POINTS = {outcome: Points().worth(outcome) for outcome in (WIN, DRAW, LOSS)}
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
    byes: int = 0
    walkovers: int = 0
    # Worked out only where it breaks ties.
    schedule: int = 0
    dropped_out: bool = False

    @property
    def remarks(self) -> str:
        """What its games do not account for."""
        counts = {"bye": self.byes, "walkover": self.walkovers}
        remarks = [f"{count} {word}{'s' if count > 1 else ''}" for word, count in counts.items() if count]
        return ", ".join([*remarks, "dropped out"] if self.dropped_out else remarks)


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
    def points(self) -> Points:
        return Points()

    @property
    def unplayed(self) -> Sequence[Unplayed]:
        return ()

    @property
    def is_begun(self) -> bool:
        """Whether its places mean anything yet."""
        return bool(self.played or self.unplayed)

    @property
    def by_schedule(self) -> bool:
        return "schedule" in self.points.tie_breaks

    @property
    def tie_break(self) -> str:
        return self.points.in_words(self.by_vp, with_byes=any(row.byes for row in self.rows))


class _SeasonsLeague(League):
    """A table with its season's own points, for which the released tuple has no field."""

    points: Points = Points()
    unplayed: Sequence[Unplayed] = ()


def league(book: Book, rules: str = "") -> League:
    """One game's table, or the overall one, which in a campaign of a single game is that game's."""
    rules = rules or (book.rules[0] if len(book.rules) == 1 else "")
    is_overall = not rules or book.rules == [rules]
    table = _SeasonsLeague(rules, [], [result for result in book.counted if rules in ("", result.rules)])
    table.points = Points.of(book.campaign)
    table.unplayed = list(unplayed(book)) if is_overall else []

    rows = {number: Standing(number, player.name) for number, player in book.players.items()}
    for result in table.played:
        _add(rows, result, table.points)
    for extra in table.unplayed:
        rows[extra.player].points += extra.points
        rows[extra.player].byes += extra.is_bye
        rows[extra.player].walkovers += not extra.is_bye
    for player, rating in _ratings(table.played).items():
        rows[player].rating = rating
    for player, enrolment in book.enrolments.items():
        rows[player].dropped_out = enrolment.dropped_out

    # A season lists those who have yet to play. A campaign of teams has its roster for that.
    entered = book.playing if is_overall and not book.teams else {}
    listed = [row for row in rows.values() if row.games or row.points or row.id in entered]
    for level in _levels(listed, table):
        place = len(table.rows) + 1
        for row in sorted(level, key=lambda row: dictionary_order(row.player)):
            row.place = place
            table.rows.append(row)
    return table


def _levels(rows: list[Standing], table: League) -> list[list[Standing]]:
    """The rows from first to last, with those that no tie-break parts in one list."""
    opponents = Opponents(table.played)
    if table.by_schedule:
        points = {row.id: row.points for row in rows}
        for row in rows:
            row.schedule = opponents.strength(row.id, points)

    def merits(measure: str, level: list[Standing]) -> dict[int, int]:
        if measure == "head_to_head":
            return opponents.among([row.id for row in level], table.points)
        if measure == "games":
            return {row.id: -row.games for row in level}
        return {row.id: getattr(row, measure) for row in level}

    levels = [rows]
    for measure in ("points", *table.points.tie_breaks):
        if measure != "vp" or table.rules:
            levels = [part for level in levels for part in _parted(level, merits(measure, level))]
    return levels


def _parted(level: list[Standing], merits: Mapping[int, int]) -> list[list[Standing]]:
    parts = defaultdict(list)
    for row in level:
        parts[merits[row.id]].append(row)
    return [parts[merit] for merit in sorted(parts, reverse=True)]


def leagues(book: Book) -> list[League]:
    """The overall table, then each game's if there are several."""
    return [book.figure(league, rules) for rules in ("", *(book.rules if len(book.rules) > 1 else ()))]


def _add(rows: dict[int, Standing], result: StoredResult, points: Points) -> None:
    for sortie in result.sorties:
        if sortie.player_id:
            rows[sortie.player_id].kills += sortie.kills
            rows[sortie.player_id].vp += sortie.vp
    for player, outcome in outcomes_of(result).items():
        row = rows[player]
        row.games += 1
        row.wins += outcome == WIN
        row.draws += outcome == DRAW
        row.losses += outcome == LOSS
        row.points += points.worth(outcome)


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
            for player, outcome in outcomes_of(result).items():
                days[result.date][player] += table.points.worth(outcome)
    if not table.by_vp:
        for extra in table.unplayed:
            days[extra.date][extra.player] += extra.points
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
        remarks = f", {row.remarks}" if row.remarks else ""
        return f"{row.place}. {row.player}: {row.points} {unit} ({record}{vp}{remarks})"

    return "\n".join([table.title, *map(line, table.rows)])
