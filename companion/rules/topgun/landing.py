"""Back to the carrier (ruling 21)."""

from companion.rules import checks
from companion.rules.dice import Dice
from companion.rules.odds import Quote
from companion.rules.pieces import Fate, Plane, Status
from companion.rules.table import Table
from companion.rules.topgun import rolls, sheet
from companion.rules.topgun.rolls import RAINS, ROUGHEST_SEAS, Weather
from companion.rules.topgun.sheet import DITCHED, LANDING
from companion.rules.topgun.special_rules import Carrier

WEATHER = "weather"


def must_land(table: Table, plane: Plane) -> bool:
    if table.phase != LANDING or not sheet.on_deck(table) or plane.status not in (Status.FLYING, Status.LEFT):
        return False
    return lands_on_carrier(table, plane)


def lands_on_carrier(table: Table, plane: Plane) -> bool:
    return table.charts.on("both_land") or any(carrier.side == plane.side for carrier in table.terms.rules_of(Carrier))


def weather_at(table: Table) -> Weather:
    """The weather that the last landing was made in, or else the mission's."""
    carrier = table.terms.rule_of(Carrier)
    return table.detail(Weather, WEATHER) or (carrier.weather if carrier else Weather())


def landing_quote(table: Table, plane: Plane, weather: Weather) -> Quote:
    lost, over = sheet.top_end_lost(plane), sheet.turns_over_fuel(plane)
    return rolls.landing(table.charts, lost, weather, plane.count("skill"), over)


def land(
    table: Table, plane: Plane, dice: Dice, seas: int | None = None, rain: str | None = None, night: bool | None = None
) -> Table:
    """Any of the weather that is left out stays as it was."""
    checks.require(must_land(table, plane), f"{plane} has no landing to make.")
    before = weather_at(table)
    weather = Weather(
        seas=before.seas if seas is None else checks.whole_number("The weather class", seas, 0, ROUGHEST_SEAS),
        rain=before.rain if rain is None else checks.one_of("Rain", rain, RAINS),
        night=before.night if night is None else checks.yes_or_no("Night", night),
    )
    quote = landing_quote(table, plane, weather)
    if weather != before:
        table = table.note(WEATHER, details=weather)
    roll, safe = dice.test("landing", "Landing", quote)
    table = table.announce(
        f"{plane} needs {quote.needs}{quote.mark} to land, rolls {roll} and {'is down safely' if safe else 'splashes'}."
    )
    if safe:
        return table.update(plane, status=Status.LANDED)
    rescue = rolls.plain_roll(table.charts, "splash")
    roll, saved = dice.test("rescue", "Rescue from the sea", rescue)
    table = table.destroy(plane, Fate.EJECTED if saved else Fate.KILLED).mark(plane, DITCHED)
    return table.announce(
        f"The pilot needs {rescue.needs}{rescue.mark}, rolls {roll} and is {'rescued' if saved else 'lost'}."
    )
