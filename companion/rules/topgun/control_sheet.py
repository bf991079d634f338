"""The Control Sheet. Four rows survive whole; the rest are ours wherever they are not marked printed."""

from companion.rules.charts import AIRCRAFT, Cell, Figure, Value, chart, choice, flag, whole
from companion.rules.sources import Source

NO_FAST_TURNS = ("no-5-turns", "no-5-6-turns")
NO_FAST_R = "no-5-6-r"
RESTRICTIONS = {
    "none": "None",
    "no-5-turns": "No speed 5 turns",
    "no-5-6-turns": "No 5 or 6 turns",
    NO_FAST_R: "No 5 or 6 R",
}


def _printed(*values: Value) -> list[Cell]:
    return [Figure(value, Source.PRINTED) for value in values]


CONTROL_SHEET = chart(
    AIRCRAFT,
    "Control Sheet",
    "Type",
    [
        whole("top_end", "Top End", 1, 6),
        whole("acc", "Acc", 0, 5),
        whole("brake", "Brake", 0, 5),
        flag("r_turns", "R turns"),
        choice("restriction", "Restriction", RESTRICTIONS),
        whole("ir", "IR", 0, 12),
        whole("rg", "RG", 0, 12),
        whole("chaff", "Chaff", 0, 12),
        whole("flares", "Flares", 0, 12),
        whole("climb", "Climb", 0, 5),
        whole("dive", "Dive", 0, 5),
        whole("locks", "Locks", 1, 4),
    ],
    [
        ("f-14", "F-14 Tomcat", 6, 3, 3, *_printed(True, NO_FAST_R), 2, 4, 3, 3, 3, 3, *_printed(2)),
        ("f-18", "F-18 Hornet", 6, 3, 3, True, "none", 2, 2, 3, 3, 3, 3, *_printed(1)),
        ("f-5", "F-5 Tiger II / A-4 Skyhawk", *_printed(6, 2, 2, True), "none", 2, 0, 1, 1, 2, 2, *_printed(1)),
        ("a-6", "A-6 Intruder", *_printed(5, 2, 2, False, "no-5-turns", 0, 0, 1, 1, 1, 2, 1)),
        ("a-7", "A-7 Corsair II", *_printed(5, 2, 2, False, "no-5-turns", 2, 0, 1, 1, 1, 2, 1)),
        ("mig-28", "MiG-28 Fantasy", *_printed(6, 3, 3, True, "none", 2, 2, 3, 3, 3, 3, 1)),
        ("mig-25", "MiG-25 Foxbat", *_printed(6, 2, 1, False, "no-5-6-turns", 4, 4, 2, 2, 1, 3, 1)),
        ("mig-23", "MiG-23 Flogger", *_printed(6, 3, 3, True), "none", 2, 2, 2, 2, 2, 2, *_printed(1)),
        ("mig-21", "MiG-21", 6, 2, 2, True, "none", 2, 0, 1, 1, 2, 2, *_printed(1)),
        ("su-22", "SU-22", 5, 2, 2, False, "none", 2, 0, 1, 1, 1, 2, *_printed(1)),
    ],
    Source.STAND_IN,
    "Used Off the Flight Deck. In the two schools all types fly alike.",
)
