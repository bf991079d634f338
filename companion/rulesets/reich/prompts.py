"""What players forget, brought up at the right moment."""

from collections.abc import Iterator

from companion.rules.pieces import Plane, Status
from companion.rules.reich import combat, damage, flying, jet, losses, sequence, sheet, sturmbock
from companion.rules.reich.rolls import Weapon
from companion.rules.reich.sheet import MAY_BAIL
from companion.rules.table import Table
from companion.rules.turns import names
from companion.rulesets import dock
from companion.rulesets.base import Aside, Button, Cue, Prompt, Remark
from companion.rulesets.mission_prompts import mission_prompts


def prompts(table: Table) -> Iterator[Prompt]:
    for plane in table.planes:
        yield from _owed(table, plane)
    if late := sequence.not_ready(table):
        if table.me not in late:
            yield Cue(f"Waiting for {names(late)}.")
        elif len(late) > 1:
            yield Cue("Move on the table, then fire if you can. Tap Ready when done.")
        else:
            yield Cue("No one else is awaited. Move on when you are done.")
    elif table.scorekeeper and table.me and _untouched(table):
        button = dock.label(table, (), sequence.fight_is_over(table))
        yield Cue(f"Move by your base game's rules, fire any shots, then tap {button}.")
    yield from mission_prompts(table)
    for plane in table.planes:
        if enemy := flying.tailed_by(table, plane):
            yield Aside(f"{plane} is tailing {enemy}.", (Button("No longer", "break-off", plane.number),))
        if table.controls(plane):
            yield from _reminders(table, plane)


def _untouched(table: Table) -> bool:
    """Whether nothing has been entered yet, so that a newcomer may wonder how to begin."""
    fired = (combat.has_fired(table, plane, weapon) for plane in table.planes for weapon in Weapon)
    as_begun = all(plane.status in (Status.FLYING, Status.RESERVE) for plane in table.planes)
    return table.turn == 1 and as_begun and not any(fired)


def _owed(table: Table, plane: Plane) -> Iterator[Prompt]:
    """What the turn or the ending waits for from the plane, which every seat is shown."""
    for hit in damage.hits_owed(plane):
        button = Button("Enter damage", "damage", plane.number, {"by": hit.by})
        yield Prompt(f"{plane} draws {damage.hit_words(table, hit)}", (button,))
    if plane.marker(MAY_BAIL):
        odds = losses.bail_out_quote(table, plane)
        button = Button(f"Bail out {odds.percent}{odds.mark}", "bail-out", plane.number)
        yield Prompt(f"The pilot of {plane} may get out.", (button,))
    if sheet.gliding(plane) and sequence.fight_is_over(table):
        yield Prompt(f"The fight is over, and {plane} has no engine. How does its glide end?", _ends_of_glide(plane))


def _ends_of_glide(plane: Plane) -> tuple[Button, ...]:
    return (
        Button("It is down", "write-off", plane.number, {"pilot": losses.SURVIVES}),
        Button("Bail out", "abandon", plane.number),
        Button("Glides off the map", "leave", plane.number),
    )


def _reminders(table: Table, plane: Plane) -> Iterator[Prompt]:
    number = plane.number
    if not plane.flying:
        if combat.has_last_shot(table, plane):
            yield Prompt(
                f"Fire is simultaneous§: {plane} still has its shot this turn.", (Button("Fire", "fire", number),)
            )
        return
    bail = Button("Bail out", "abandon", number)
    if flying.burning(table, plane):
        buttons = (Button("Damage", "other-damage", number), Button("It is out", "fire-out", number), bail)
        yield Aside(f"{plane} is on fire: play your base game's fire rule.", buttons)
    if sheet.gliding(plane) and not sequence.fight_is_over(table):
        yield Aside(f"{plane} has no engine, and glides‡.", _ends_of_glide(plane))
    if jet.may_check(table, plane) and not any(jet.checked(table, plane, cause) for cause in jet.CAUSES):
        checks = (Button(label, "engine-check", number, {"cause": cause}) for cause, label in jet.CAUSES.items())
        yield Aside(f"{plane} must check its engines if it flew at top speed or slowed down.", tuple(checks))
    if sturmbock.rammable(table, plane) and not sturmbock.ram_objection(table, plane):
        yield Aside(f"{plane} cannot fire, and may ram.", (Button("Ram", "ram", number),))
    if barred := flying.barred_manoeuvre(table, plane):
        yield Remark.on(plane, f"{plane} may not repeat manoeuvre {barred} this turn.")
