"""Starting a game, and starting it again."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle

from companion import models
from companion.models import Game
from companion.models.game import new_code
from companion.play import log, store
from companion.play.club_charts import club_charts
from companion.play.frozen import freeze
from companion.play.rows import rows_of
from companion.play.writing import writing
from companion.rules.charts import AIRCRAFT, Charts, Value
from companion.rules.missions import Entry, Mission
from companion.rules.pieces import Plane, Seat, Side
from companion.rules.refusals import Refusal
from companion.rules.table import Table
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet

MOST_PLANES = 60
MOST_SEATS = 24
SCOREKEEPER = Seat(1, "", "Scorekeeper", host=True, taken=False)


def deal_seats(sides: Iterable[Side], players: Mapping[str, int], host_side: str = "") -> tuple[Seat, ...]:
    """A seat for each player of each side. The host takes the first seat of `host_side`, or the first of all."""
    seats: list[Seat] = []
    for side in sides:
        count = max(1, players.get(side.key, 1))
        for place in range(1, count + 1):
            name = side.title if count == 1 else f"{side.title} {place}"
            seats.append(Seat(len(seats) + 1, side.key, name, taken=False))
    host = next((seat for seat in seats if seat.side == host_side), seats[0])
    return tuple(seat._replace(host=seat is host) for seat in seats)


def sides_in_play(mission: Mission, forces: Iterable[Entry]) -> tuple[Side, ...]:
    """The first two sides always play; any others only if they have a plane."""
    flown = {entry.side for entry in forces}
    return tuple(side for place, side in enumerate(mission.sides) if place < 2 or side.key in flown)


def default_switches(ruleset: RuleSet, mission: Mission, charts: Charts) -> set[str]:
    return {s.key for s in ruleset.switches_for(mission) if charts.on(s.key) or s.key in mission.switches_on}


def named(forces: Sequence[Entry], charts: Charts) -> Iterator[Entry]:
    """Entries with no name are called after the first word of their type, and lettered where there are several."""
    stems = [charts[AIRCRAFT][entry.type].title.split()[0] for entry in forces]
    totals, seen = Counter(stems), Counter[str]()
    for entry, stem in zip(forces, stems, strict=True):
        seen[stem] += 1
        letter = chr(ord("A") + seen[stem] - 1) if seen[stem] <= 26 else seen[stem]
        yield replace(entry, name=entry.name or (f"{stem} {letter}" if totals[stem] > 1 else stem))


def entry_options(ruleset: RuleSet, mission: Mission, charts: Charts, entry: Entry) -> dict[str, Value]:
    """An entry's options, checked, with the form's defaults for those left out."""
    if entry.type not in charts[AIRCRAFT] or entry.side not in dict(mission.sides):
        raise Refusal("The line-up holds an aircraft type or a side that this game does not have.")
    form = ruleset.entry_form(entry.options, charts, mission, charts[AIRCRAFT][entry.type])
    if not form.is_valid():
        raise Refusal(" ".join(str(message) for messages in form.errors.values() for message in messages))
    return {**entry.options, **form.cleaned_data}


def lay_table(
    ruleset: RuleSet,
    mission: Mission,
    charts: Charts,
    forces: Sequence[Entry] | None = None,
    seats: Sequence[Seat] = (SCOREKEEPER,),
    flown_by: Mapping[int, int] | None = None,
) -> Table:
    """A game at its start, stored nowhere. Planes are dealt round a side's seats, unless `flown_by` seats them."""
    forces = mission.forces if forces is None else forces
    if not 1 <= len(forces) <= MOST_PLANES:
        raise Refusal(f"A game needs from 1 to {MOST_PLANES} aircraft.")
    forces = [replace(entry, options=entry_options(ruleset, mission, charts, entry)) for entry in forces]
    sides = sides_in_play(mission, forces)
    dealer = {side.key: cycle([seat.number for seat in seats if seat.side in (side.key, "")]) for side in sides}
    planes = []
    for number, entry in enumerate(named(forces, charts), 1):
        seat = (flown_by or {}).get(number) or next(dealer[entry.side])
        kind = charts[AIRCRAFT][entry.type]
        planes.append(Plane(number, entry.side, kind, entry.name, entry.marking, seat, options=entry.options))
    table = Table(mission.key, charts, sides, tuple(seats), tuple(planes), phase=next(iter(ruleset.phases), ""))
    for plane in planes:
        table = ruleset.equip(table, plane)
    return ruleset.begin(table)


def start_game(
    ruleset: RuleSet,
    mission: Mission,
    forces: Sequence[Entry] | None = None,
    switches: Iterable[str] | None = None,
    seats: Sequence[Seat] = (SCOREKEEPER,),
    flown_by: Mapping[int, int] | None = None,
) -> Game:
    """Store a new game, played by the club's charts as they stand now."""
    charts = club_charts(ruleset)
    charts = charts.with_switches(*(default_switches(ruleset, mission, charts) if switches is None else switches))
    table = lay_table(ruleset, mission, charts, forces, seats, flown_by)
    with writing():
        code = next(code for code in iter(new_code, None) if not Game.objects.filter(code=code).exists())
        frozen = freeze(charts, table.sides)
        game = Game.objects.create(
            rules=ruleset.key, mission=mission.key, title=mission.title, code=code, frozen=frozen
        )
        models.Seat.objects.bulk_create(models.Seat(game=game, **seat._asdict()) for seat in table.seats)
        store.write(game, {key: [None, values] for key, values in rows_of(table).items()})
        log.notice(game, table, f"{mission.title} begins.")
    return game


def rematch(game_id: str) -> Game:
    """The same line-up, options and players again. Everyone who asks gets the same new game."""
    with writing():
        old = store.find_game(game_id, lock=True)
        if old.rematch:
            return old.rematch
        if not old.over:
            raise Refusal("Finish this game before starting a rematch.")
        table, ruleset = store.load(old), RULESETS[old.rules]
        known = club_charts(ruleset)[AIRCRAFT]
        if missing := [plane.type.title for plane in table.planes if plane.type.key not in known]:
            raise Refusal(f"The club no longer has the {missing[0]}. Set up a new game instead.")
        forces = [Entry(p.side, p.type.key, p.name, p.marking, p.options) for p in table.planes]
        flown_by = {plane.number: plane.seat for plane in table.planes}
        new = start_game(ruleset, ruleset.mission[old.mission], forces, table.charts.switches, table.seats, flown_by)
        seats = {seat.number: seat for seat in new.seats.all()}
        models.Phone.objects.bulk_create(
            models.Phone(game=new, seat=seats[number], digest=digest)
            for number, digest in old.phones.values_list("seat__number", "digest")
        )
        old.rematch = new
        old.save(update_fields=["rematch"])
        log.notice(old, table, "A rematch has begun.")
    return new
