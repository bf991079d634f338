"""Starting a game, and starting it again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from companion import models
from companion.models import Game
from companion.models.game import new_code, new_game_id
from companion.play import log, store
from companion.play.club_charts import club_charts
from companion.play.frozen import freeze_game
from companion.play.rows import changes_between, rows_of
from companion.play.writing import writing
from companion.rules import bandits, engine, own_types, rematches
from companion.rules.charts import AIRCRAFT, Charts, Value
from companion.rules.lineup import MOST_PLANES as MOST_PLANES
from companion.rules.lineup import MOST_SEATS as MOST_SEATS
from companion.rules.lineup import SCOREKEEPER as SCOREKEEPER
from companion.rules.lineup import deal_seats as deal_seats
from companion.rules.lineup import named as named
from companion.rules.lineup import sides_in_play as sides_in_play
from companion.rules.lineup import type_of, umpire_notice
from companion.rules.missions import Entry, Mission
from companion.rules.pieces import Seat
from companion.rules.refusals import Refusal
from companion.rules.table import NO_NEW_PLANES, Table
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet


def default_switches(ruleset: RuleSet, mission: Mission, charts: Charts) -> set[str]:
    return {s.key for s in ruleset.switches_for(mission) if charts.on(s.key) or s.key in mission.switches_on}


def entry_options(ruleset: RuleSet, mission: Mission, charts: Charts, entry: Entry) -> dict[str, Value]:
    """An entry's options as its form reads them, with the usual value for those left out."""
    form = ruleset.entry_form(entry.options, charts, mission, type_of(entry, mission, charts))
    if not form.is_valid():
        raise Refusal(form.complaints)
    return {**entry.options, **form.cleaned_data}


def lay_table(
    ruleset: RuleSet,
    mission: Mission,
    charts: Charts,
    forces: Sequence[Entry] | None = None,
    seats: Sequence[Seat] = (SCOREKEEPER,),
    flown_by: Mapping[int, int] | None = None,
    also_playing: Sequence[str] = (),
    grades: Mapping[int, str] | None = None,
) -> Table:
    """A game at its start, stored nowhere. Planes are dealt round a side's seats, unless `flown_by` seats them."""
    listed = mission.forces if forces is None else forces
    charts = own_types.charts_for(mission, charts)
    read = [replace(entry, options=entry_options(ruleset, mission, charts, entry)) for entry in listed]
    return engine.start(
        ruleset.rulebook,
        mission,
        forces=read,
        seats=seats,
        flown_by=flown_by,
        charts=charts,
        also_playing=also_playing,
        bandits=grades,
    )


def start_game(
    ruleset: RuleSet,
    mission: Mission,
    forces: Sequence[Entry] | None = None,
    switches: Iterable[str] | None = None,
    seats: Sequence[Seat] = (SCOREKEEPER,),
    flown_by: Mapping[int, int] | None = None,
    also_playing: Sequence[str] = (),
    game_id: str = "",
    grades: Mapping[int, str] | None = None,
    players_roll: bool = False,
    rematch_of: Table | None = None,
    no_new_planes: bool = False,
) -> Game:
    """Store a new game, played by the club's charts as they stand now. Raises IntegrityError if `game_id` is taken.

    `grades` are those of the bandit's seats, by number, and with `players_roll` it waits for the players' dice.
    With `no_new_planes`, an umpire can neither add a plane nor bring a player back.
    """
    charts = club_charts(ruleset)
    if switches is None:
        switches = default_switches(ruleset, mission, charts)
    table = lay_table(ruleset, mission, charts.with_switches(*switches), forces, seats, flown_by, also_playing, grades)
    table = bandits.let_players_roll(table, players_roll)
    if no_new_planes:
        table = table.note(NO_NEW_PLANES)
    if rematch_of:
        table = ruleset.rulebook.carry_over(table, rematch_of)
    frozen = freeze_game(table)
    with writing():
        code = next(code for code in iter(new_code, None) if not Game.objects.filter(code=code).exists())
        game = Game.objects.create(
            id=game_id or new_game_id(),
            rules=ruleset.key,
            mission=mission.key,
            title=mission.title,
            code=code,
            frozen=frozen,
        )
        models.Seat.objects.bulk_create(models.Seat(game=game, **seat._asdict()) for seat in table.seats)
        store.write(game, {key: [None, values] for key, values in rows_of(table).items()})
        log.notice(game, table, f"{mission.title} begins. {umpire_notice(table.seats)}".strip())
    return game


def amend(game: Game, before: Table, after: Table, news: str = "") -> None:
    """Store a late change to a locked game's set-up, such as a pilot. Only one that no phone has seen needs no news."""
    store.write(game, changes_between(before, after))
    if news:
        log.notice(game, after, news)


@dataclass(frozen=True)
class Changes:
    """The set-up of a rematch."""

    forces: Sequence[Entry]
    switches: Iterable[str]
    # The grades of the bandit's seats, by number.
    grades: Mapping[int, str]
    players_roll: bool


def _unchanged(table: Table) -> Changes:
    return Changes(rematches.line_up(table), table.charts.switches, bandits.grades(table), bandits.players_roll(table))


def _start_again(ruleset: RuleSet, table: Table, swap: bool, changes: Changes) -> Game:
    charts = own_types.charts_for(table.terms, club_charts(ruleset))
    if missing := [entry.type for entry in changes.forces if entry.type not in charts[AIRCRAFT]]:
        title = next((plane.type.title for plane in table.planes if plane.type.key == missing[0]), missing[0])
        raise Refusal(f"The club no longer has the {title}. Change the set-up, or set up a new game instead.")
    seats = rematches.swapped_seats(table) if swap else table.seats
    # A side that has lost its last plane from the line-up drops out, unless somebody sits for it.
    seated = {seat.side for seat in seats}
    return start_game(
        ruleset,
        table.terms,
        changes.forces,
        changes.switches,
        seats,
        rematches.flown_by(table, changes.forces, charts, seats),
        [side.key for side in table.sides if side.key in seated or not table.planes_of(side.key)],
        grades=changes.grades,
        players_roll=changes.players_roll,
        rematch_of=table,
    )


def rematch(game_id: str, swap: bool = False, changes: Changes | None = None) -> Game:
    """The same mission and players again, on swapped sides or with a changed set-up if the first to ask says so.

    Everyone who asks gets the same new game.
    """
    with writing():
        old = store.find_game(game_id, lock=True)
        if old.rematch:
            return old.rematch
        if not old.over:
            raise Refusal("Finish this game before starting a rematch.")
        table = store.load(old)
        new = _start_again(RULESETS[old.rules], table, swap, changes or _unchanged(table))
        seats = {seat.number: seat for seat in new.seats.all()}
        models.Phone.objects.bulk_create(
            models.Phone(game=new, seat=seats[number], digest=digest, address=address)
            for number, digest, address in old.phones.values_list("seat__number", "digest", "address")
        )
        old.rematch = new
        old.save(update_fields=["rematch"])
        news = rematches.swap_in_words(table) if swap else ""
        log.notice(old, table, f"A rematch has begun. {news}".strip())
        if swap:
            log.notice(new, store.load(new), rematches.swap_in_words(table))
    return new
