"""What the players call each track, and each marker that Adjust may clear."""

from companion.rules.jetcopter import cargo, criticals, sheet
from companion.rules.jetcopter.charts import SEATS
from companion.rules.jetcopter.gunnery import CARGO, FACES
from companion.rules.jetcopter.sheet import BOMBS, GEAR, NOTES, PASSIVES, POINTS, ROTOR_HITS, ROTORS, SLOTS

LABELS = {
    POINTS: "Damage points",
    **{sheet.shots_track(slot): f"Weapon {slot} shots" for slot in SLOTS},
    **{store: store.title() for store in (BOMBS, *PASSIVES)},
    CARGO: "Cargo",
    ROTOR_HITS: "Rotor hits",
    **{sheet.armour_track(face): f"{face.title()} armour" for face in FACES},
    ROTORS: "rotor damage",
    GEAR: "gear damage",
    sheet.VERTICAL: "vertical control surfaces",
    sheet.CONTROLS: "control surfaces",
    **{kind: kind for kind in (*criticals.SWITCHES, sheet.FORCED, *map(sheet.weapon_lost, SLOTS), *NOTES)},
    **{sheet.seat_out(seat): f"{title} out of action" for seat, title in list(SEATS.items())[1:]},
    sheet.CRITICAL: "criticals owed",
    sheet.CONTROL_ROLL: "control roll owed",
    sheet.TOUCHDOWN: "landing roll owed",
    sheet.CRASH_HITS: "crash hits owed",
    cargo.FELL: "the cargo's fate",
}
