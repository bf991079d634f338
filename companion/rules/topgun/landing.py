"""Back to the carrier (ruling 21)."""

import json

from companion.rules.dice import Dice
from companion.rules.odds import Quote
from companion.rules.pieces import Fate, Plane, Status
from companion.rules.table import Table
from companion.rules.topgun import rolls, sheet
from companion.rules.topgun.missions import US, scenario
from companion.rules.topgun.rolls import Weather
from companion.rules.topgun.sheet import DITCHED, LANDING

WEATHER = "weather"


def must_land(table: Table, plane: Plane) -> bool:
    lands = plane.side == US or table.charts.on("both_land")
    return table.phase == LANDING and sheet.on_deck(table) and lands and plane.status in (Status.FLYING, Status.LEFT)


def weather_at(table: Table) -> Weather:
    """The mission's, or whatever the last landing was made in."""
    noted = table.marker(WEATHER)
    return Weather(*json.loads(noted.text)) if noted else scenario(table).weather


def landing_quote(table: Table, plane: Plane, weather: Weather) -> Quote:
    lost, over = sheet.top_end_lost(plane), sheet.turns_over_fuel(plane)
    return rolls.landing(table.charts, lost, weather, plane.count("skill"), over)


def land(table: Table, plane: Plane, dice: Dice, seas: int, rain: str, night: bool) -> Table:
    weather = Weather(seas, rain, night)
    quote = landing_quote(table, plane, weather)
    if weather != weather_at(table):
        table = table.note(WEATHER, text=json.dumps(weather))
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
