"""One level of Top Gun's rules, whole: for its card, or cut down to what a mission uses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.rules.charts import AIRCRAFT, Cell, Chart, Charts, Figure, Row, chart, text
from companion.rules.sources import Source, weakest
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.charts import EFFECTS
from companion.rules.topgun.control_sheet import CONTROL_SHEET
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.mission_parts import SCHOOL_SWITCHES, SCHOOL_TITLES
from companion.rules.topgun.rolls import Weather
from companion.rules.topgun.special_rules import Carrier, PersonalPilots
from companion.rulesets.excerpts import Excerpt, Section, only_if, with_columns, with_rows, without_rows
from companion.rulesets.topgun import reference as words

_SCHOOLS = {"flight-school": School.FLIGHT, "top-gun-school": School.TOP_GUN, "flight-deck": School.FLIGHT_DECK}
LEVELS = {key: SCHOOL_TITLES[school] for key, school in _SCHOOLS.items()}
PLAIN_ARC = "plain-arc"
_WEATHERS = frozenset({"weather-1", "weather-2", "rain", "heavy", "night"})


@dataclass(frozen=True)
class Scope:
    """What is to be covered. The charts' switches are the options in play."""

    school: School
    charts: Charts
    types: frozenset[str]
    fuel: bool
    lands: bool
    # The keys of the landing chart's rows for the weathers that may be met.
    weathers: frozenset[str]
    earns_skill: bool

    @property
    def deck(self) -> bool:
        return self.school is School.FLIGHT_DECK

    def on(self, switch: str) -> bool:
        return self.charts.on(switch) and switch in SCHOOL_SWITCHES[self.school]


def for_card(charts: Charts, level: str) -> Excerpt:
    """A level with its usual options, and the rulebook's own types."""
    school = _SCHOOLS[level]
    deck = school is School.FLIGHT_DECK
    options = (charts.switches | {"skill", "bailing", "elevation"}) - {"terrain", "battletech", "printed_charts"}
    types = frozenset(row.key for row in charts[AIRCRAFT] if row.key in CONTROL_SHEET)
    scope = Scope(school, charts.with_switches(*options), types, deck, deck, _WEATHERS, earns_skill=False)
    return _excerpt(scope)


def for_mission(table: Table) -> Excerpt:
    mission, deck = table.terms, sheet.on_deck(table)
    carriers = mission.rules_of(Carrier)
    weathers = frozenset(key for carrier in carriers for key in _rows_for(carrier.weather))
    scope = Scope(
        school=sheet.school(table),
        charts=table.charts,
        types=frozenset(plane.type.key for plane in table.planes),
        fuel=any("fuel" in plane.tracks for plane in table.planes),
        lands=deck and (bool(carriers) or table.charts.on("both_land")),
        weathers=_WEATHERS if mission.free else weathers,
        earns_skill=bool(mission.rule_of(PersonalPilots)),
    )
    return _excerpt(scope)


def _rows_for(weather: Weather) -> tuple[str, ...]:
    return f"weather-{weather.seas}", weather.rain, only_if(weather.night, "night")


def _excerpt(scope: Scope) -> Excerpt:
    if scope.school is School.FLIGHT:
        sections, charts = _flight_school_sections(scope), _flight_school_charts(scope)
    else:
        sections, charts = _sections(scope), _charts(scope)
    # A club with the printed charts has the real pictures in place of these.
    ours = {"maneuvers", "firing-arc", PLAIN_ARC, "angles", "zones"} if scope.on("printed_charts") else set()
    return Excerpt(
        sections=list(sections),
        charts=[each for each in charts if each.key not in ours],
        level=SCHOOL_TITLES[scope.school],
        idle_switches=scope.charts.switches - SCHOOL_SWITCHES[scope.school],
    )


def _sequence(scope: Scope) -> Section:
    steps = (
        words.PLOT + only_if(scope.fuel, f" {words.FUEL}"),
        words.MOVE + only_if(scope.deck, " Roll for jet wash and near collisions."),
        only_if(scope.deck, f"Decoys: {words.DECOYS}"),
        words.FIRE,
        words.END,
    )
    return Section("Sequence of play", steps, numbered=True)


def _flight_school_sections(scope: Scope) -> Iterator[Section]:
    needs, source = scope.charts["rolls"]["school"].figures["needs"]
    yield _sequence(scope)
    flying = (
        "The red die picks a row of the Maneuver Chart. The white die picks a column, and is the speed.",
        words.ANY_CODE,
        "Speed may change freely from turn to turn, and any number of planes may share a hex.",
    )
    yield Section("Flying", flying)
    shooting = (
        f"A target anywhere in the arc is hit on a 2D6 roll of {needs}{source.mark} or more.",
        f"Every plane starts with a Top End of 6. {words.LOST}",
    )
    yield Section("Shooting", shooting)


def _flight_school_charts(scope: Scope) -> Iterator[Chart]:
    charts = scope.charts
    arc, maneuvers = charts["firing-arc"], charts["maneuvers"]
    shape = weakest(*(row.source() for row in arc))
    yield _damage("Damage", {"Result": charts["school-damage"]})
    yield replace(arc, key=PLAIN_ARC, note=f"A plane may fire into any shaded hex{shape.mark}.")
    plain = with_rows(maneuvers, {row.key for row in maneuvers if not row.key.startswith("6")})
    yield replace(plain, note="Red die down the side, white die across. Fly from the dot to the jet.")


def _sections(scope: Scope) -> Iterator[Section]:
    deck = scope.deck
    yield _sequence(scope)
    flying = (
        f"The white die may not pass Top End. {words.LOST}",
        "Speed changes by the type's Acc or Brake at most." if deck else words.SPEED,
        words.STACKS,
        words.SPECIALS,
        words.NO_REPEATS,
        words.TAILING,
    )
    yield Section("Flying", flying)
    shooting = (
        "2D6 must reach the hex's number plus the target angle. Guns never run out.",
        words.MISSILES if deck else "Each plane has two missiles.",
    )
    yield Section("Shooting", shooting)
    yield Section("Spins", (words.JET_WASH, words.SPIN) if deck else ())
    skill = "Each level allows a rating one above Top End. Level 2 may fly two specials running, and 3 any R turn."
    yield Section("Piloting Skill", (only_if(scope.on("skill") and not scope.earns_skill, skill),))
    yield Section("Elevation (optional)", words.ELEVATION.lines if scope.on("elevation") else ())
    terrain = "A plane that enters a peak's hex at or below its height is destroyed. Peaks block shots and locks."
    yield Section("Terrain (optional)", (only_if(scope.on("terrain"), terrain),))
    crossover = "Nobody plots ahead: each plane chooses its maneuver as it moves, in AeroTech's order of initiative."
    yield Section("BattleTech crossover (optional)", (only_if(scope.on("battletech"), crossover),))


def _charts(scope: Scope) -> Iterator[Chart]:
    charts, deck, skill = scope.charts, scope.deck, scope.on("skill")
    yield replace(charts["firing-arc"], note="To-Hit Numbers for guns (G) and missiles (M).")
    yield replace(charts["angles"], note="")
    used = {"afterburner": deck, "decoy": deck, "level": scope.on("elevation"), "skill": skill, "elusive": skill}
    to_hit = with_rows(charts["to-hit"], {key for key in used if used[key]})
    yield to_hit if deck else replace(to_hit, note="")
    note = "“And R” takes R turns too, or one more Top End if there are none to lose."
    yield _damage("Damage", {"Gun": charts["gun-damage"], "Missile": charts["missile-damage"]}, note)
    yield charts["zones"] if deck else _tailing_zones(charts["zones"])
    if deck:
        yield from _deck_charts(scope)
    ratings = "A special is not rated by its white die: Scissors is 4, Brake 1§, and the others the plane's speed§."
    yield replace(charts["maneuvers"], note=f"{charts['maneuvers'].note} {ratings}")


def _deck_charts(scope: Scope) -> Iterator[Chart]:
    charts = scope.charts
    if scope.lands:
        unused = {only_if(not scope.fuel, "fuel"), only_if(not scope.on("skill"), "skill")}
        landing = without_rows(charts["landing"], unused | (_WEATHERS - scope.weathers))
        who = "every" if scope.on("both_land") else "each American§"
        yield replace(landing, note=f"After the fight {who} plane rolls 2D6. {landing.note}")
    unused = {"school"}
    if not scope.on("bailing"):
        unused |= {"eject", "wreck"}
    if not scope.lands:
        unused.add("splash")
    yield without_rows(charts["rolls"], unused)
    if scope.on("skill") and scope.earns_skill:
        yield from (charts["skill-levels"], charts["skill-points"])
    if scope.on("battletech"):
        yield from (charts["battletech"], charts["aerotech"])
    types = replace(with_rows(charts[AIRCRAFT], scope.types), note="")
    flat = {column.key for column in types.columns} - {"climb", "dive"}
    yield types if scope.on("elevation") else with_columns(types, flat)


def _damage(title: str, tables: dict[str, Chart], note: str = "") -> Chart:
    """Damage tables side by side, each as one column of words."""
    rows: list[list[Cell]] = [
        [roll, roll, *(_result(table.at(roll)) for table in tables.values())] for roll in range(2, 13)
    ]
    columns = [text(heading, heading) for heading in tables]
    return replace(chart("damage", title, "2D6", columns, rows, Source.PRINTED, note), by_roll=True)


def _result(row: Row) -> Figure:
    effect, lost = row.text("effect"), row.whole("lost")
    said = {"lose": f"Lose {lost} Top End", "lose-r": f"Lose {lost} and R"}.get(effect, EFFECTS[effect])
    return Figure(said, row.source())


def _tailing_zones(zones: Chart) -> Chart:
    """The zones without those for jet wash and IR missiles."""
    wash = {(row.key, "zone"): Figure("tailing", row.source()) for row in zones if row.text("zone") == "wash"}
    drawn = with_rows(zones.with_figures(wash), {row.key for row in zones if row.text("zone") != "ir"})
    return replace(drawn, title="Vision and tailing zones", note="V is forward vision, and T the tailing zone.")
