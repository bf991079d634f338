"""Starting a game, and starting it again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from companion import models
from companion.models import Game
from companion.models.game import new_code, new_game_id
from companion.play import log, store
from companion.play.club_charts import club_charts
from companion.play.frozen import freeze_game
from companion.play.rows import rows_of
from companion.play.writing import writing
from companion.rules import bandits, engine, own_types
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
from companion.rules.table import Table
from companion.rules.umpire import is_replacement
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
) -> Game:
    """Store a new game, played by the club's charts as they stand now. Raises IntegrityError if `game_id` is taken.

    `grades` are those of the bandit's seats, by number, and with `players_roll` it waits for the players' dice.
    """
    charts = club_charts(ruleset)
    if switches is None:
        switches = default_switches(ruleset, mission, charts)
    table = lay_table(ruleset, mission, charts.with_switches(*switches), forces, seats, flown_by, also_playing, grades)
    table = bandits.let_players_roll(table, players_roll)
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


def rematch(game_id: str) -> Game:
    """The same mission, line-up, options and players again. Everyone who asks gets the same new game."""
    with writing():
        old = store.find_game(game_id, lock=True)
        if old.rematch:
            return old.rematch
        if not old.over:
            raise Refusal("Finish this game before starting a rematch.")
        table, ruleset = store.load(old), RULESETS[old.rules]
        known = own_types.charts_for(table.terms, club_charts(ruleset))[AIRCRAFT]
        if missing := [plane.type.title for plane in table.planes if plane.type.key not in known]:
            raise Refusal(f"The club no longer has the {missing[0]}. Set up a new game instead.")
        planes = [plane for plane in table.planes if not is_replacement(plane)]
        forces = [Entry(p.side, p.type.key, p.name, p.marking, p.options) for p in planes]
        flown_by = {number: plane.seat for number, plane in enumerate(planes, 1)}
        sides = [side.key for side in table.sides]
        new = start_game(
            ruleset,
            table.terms,
            forces,
            table.charts.switches,
            table.seats,
            flown_by,
            sides,
            grades=bandits.grades(table),
            players_roll=bandits.players_roll(table),
            rematch_of=table,
        )
        seats = {seat.number: seat for seat in new.seats.all()}
        models.Phone.objects.bulk_create(
            models.Phone(game=new, seat=seats[number], digest=digest, address=address)
            for number, digest, address in old.phones.values_list("seat__number", "digest", "address")
        )
        old.rematch = new
        old.save(update_fields=["rematch"])
        log.notice(old, table, "A rematch has begun.")
    return new
