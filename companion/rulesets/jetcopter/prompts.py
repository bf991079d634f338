"""What players forget, brought up at the right moment."""

from collections.abc import Iterator

from companion.rules.jetcopter import cargo, criticals, damage, ending, flight, ordnance, sheet
from companion.rules.jetcopter.charts import ALTITUDES, SEATS, effect, signed
from companion.rules.jetcopter.sheet import CONTROL_ROLL, CRASH_HITS, TOUCHDOWN
from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rulesets.base import Aside, Button, Cue, Prompt
from companion.rulesets.jetcopter.sheet_forms import landing_words
from companion.rulesets.mission_prompts import mission_prompts


def prompts(table: Table) -> Iterator[Prompt]:
    for plane in table.planes:
        waiting = "" if table.controls(plane) else f" Over to {table.seat_of(plane).name}."
        for prompt in (*owed(table, plane), *_coming_down(table, plane), *_bombs(table, plane)):
            yield prompt._replace(text=prompt.text + waiting)
    yield from mission_prompts(table)
    if table.me and not ending.may_end_turn(table):
        yield Cue(f"{ending.keepers(table)[0].name} ends each turn, after entering what was played on paper.")
    if ending.may_end_fight(table):
        yield Prompt(_ending_words(table), (Button("End the fight", "finish"),))
    elif table.turn == 1 and table.me and not any(map(sheet.damaged, table.planes)):
        yield Cue("Play in Dark Future's order, and enter things as they happen. Phases need no taps.")


def _ending_words(table: Table) -> str:
    """Why the fight can be ended, and by whom."""
    who = "End the fight" if table.me and table.me.host else "The host can end the fight"
    if ending.is_last_turn(table):
        return f"This is the mission's last turn. {who} once it is played out."
    if ending.sky_cleared(table):
        return f"The air battle is over. {who}, or play on with the cars."
    return f"The mission has reached its end. {who}, or play on."


def owed(table: Table, plane: Plane) -> Iterator[Prompt]:
    """What must be settled now, in order."""
    number = plane.number
    for seat in criticals.seats_hit(table, plane):
        yield Prompt(f"{SEATS[seat]} of {plane} is hit.", (Button("How badly?", "wound", number, {"member": seat}),))
    if count := damage.criticals_owed(plane):
        text = f"{plane} has taken {'a critical' if count == 1 else f'{count} criticals'}."
        yield Prompt(text, (Button("Name it", "critical", number),))
    if plane.marker(CONTROL_ROLL):
        yield Prompt(f"{plane} must make a control roll.", (Button("Control roll", "control", number),))
    elif plane.marker(TOUCHDOWN):
        yield Prompt(f"{plane} is at ground level. {landing_words(table, plane)}", (Button("Landing", "land", number),))
    if crash := plane.marker(CRASH_HITS):
        text = f"{plane} has crashed. " + ("Are there more hits?" if crash.value else "What hits does it take?")
        over = Button("No more hits" if crash.value else "No hits", "crash-over", number)
        yield Prompt(text, (Button("Enter a hit", "hit", number), over))
    if cargo.undecided(table, plane):
        text = f"{plane} went down with its cargo on the sling."
        yield Prompt(text, (Button("What became of it?", "cargo-falls", number),))


def _coming_down(table: Table, plane: Plane) -> Iterator[Prompt]:
    height = ALTITUDES[sheet.altitude(plane)]
    if flight.falling(table, plane):
        text = f"{plane} has no rotors, at {height}. It drops a level in each phase that it moves."
        yield Prompt(text, (Button("It moved", "fall", plane.number),))
    elif flight.gliding(table, plane) and not plane.marker(CONTROL_ROLL):
        text = f"{plane} has no engine, at {height}. Each move needs an altitude test."
        yield Prompt(text, (Button("It moved", "descend", plane.number),))
    elif flight.drifting(table, plane):
        test = signed(effect(table.charts, "engine-altitude"))
        text = f"{plane} has no driver, at {height}. Each move needs an altitude test at {test}."
        yield Prompt(text, (Button("It moved", "descend", plane.number),))


def _bombs(table: Table, plane: Plane) -> Iterator[Prompt]:
    for bomb in ordnance.bombs_falling(table, plane):
        due = "was due" if bomb.turn < table.turn else "lands"
        aim = "on target" if bomb.on_target else "scattered"
        text = f"A bomb from {plane} {due} {bomb.when(table.turn)} ({ALTITUDES[bomb.altitude]}, {aim})."
        kind = Aside if bomb.turn > table.turn else Prompt
        yield kind(text, (Button("It lands", "bomb-lands", plane.number, {"bomb": bomb.number}),))
