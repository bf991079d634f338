"""Defence of the Reich on paper."""

from collections.abc import Iterator

from companion.rules.charts import Charts
from companion.rules.reich.aircraft import is_bomber
from companion.rules.reich.charts import marked_figure
from companion.rules.reich.missions import ALLIES, LUFTWAFFE, STARTER
from companion.rules.table import Table
from companion.rulesets.paper import Paper, Section, Sketch, Spot, Token, lined_up, opposite_edges
from companion.rulesets.reich.record_sheet import record_sheet


def reference(charts: Charts) -> Iterator[Section]:
    def figure(key: str) -> str:
        return marked_figure(charts, key)

    gunfire = (
        "Choose a burst, and cross off its ammunition. Observers and bombers use none§; a bomber's burst is short†.",
        "Add up the combat value: the base for the range, each row that applies, the n of 2F+n† and the target's size.",
        "Roll a D6 and read off the chits. Heavy cannon: twice the red, and none of the blue.",
        "The target draws them and crosses off boxes. Wing, fuselage or tail gone: it is down‡. No engine: it glides‡.",
    )
    yield Section("Gunfire", gunfire, numbered=True)
    special = (
        f"BK5: one round a turn, and a hit destroys. Jams for good on {figure('bk5-jam')} or less.",
        f"Wgr21: any number at one target, rolled singly. Each hit draws D6 × {figure('wgr21-pip')} red chits. "
        "No other forward fire that turn. The carrier is Loaded until the last is gone.",
        f"R4M: a single salvo. From the side, take {figure('r4m-side')} off the roll.",
    )
    yield Section("Special weapons", special)
    sturmbock = (
        "Under a bomber's fire its red chits turn blue, and each time it may discard one that shows fuselage damage.",
        "Short bursts only, except at a heavy bomber.",
        "Once unable to fire it may ram: same hex, same facing, after taking the defensive fire.",
        "A pilot who has downed no heavy bomber, and was not downed himself, ends the game dead, on half VP.",
    )
    yield Section("Sturmbock", sturmbock)
    jet = (
        "After a turn at top speed, draw a red chit. Engine damage: a random engine is lost, and the jet is on fire.",
        "After slowing down, draw a red chit. Engine damage: one engine flames out.",
        f"Top speed on one engine is {figure('one-engine')}.",
    )
    yield Section("Me262", jet)
    pilots = (
        "A plane with a high roll rate can be tailed only by another, or by a better pilot: novice, average, ace†.",
        f"Bail out on a D6 of {figure('bail-out')} or more. Take {figure('bail-out-ram')} off the roll after ramming.",
        "Plotting, movement, fires, the dive bonus and Loaded follow your base game.",
    )
    yield Section("Pilots and flying", pilots)


def sketch(table: Table) -> Sketch:
    if table.mission != STARTER.key:
        return opposite_edges(table)
    allies = table.planes_of(ALLIES)
    bombers = lined_up([plane for plane in allies if is_bomber(plane.type)], 0.36, 90)
    formation = (spot._replace(down=0.3 + 0.5 * spot.down) for spot in bombers)
    escorts = (Spot(plane, 0.4, 0.16, 90) for plane in allies if not is_bomber(plane.type))
    spots = (*formation, *escorts, *lined_up(table.planes_of(LUFTWAFFE), 0.06, 90))
    return Sketch(spots, "The bombers fly straight for the far edge, with the Germans behind them.")


PAPER = Paper(
    sheet=record_sheet,
    per_page=4,
    reference=reference,
    sketch=sketch,
    tokens=(Token("On fire"), Token("Loaded"), Token("Tailing"), Token("Straggler"), Token("Gliding")),
)
