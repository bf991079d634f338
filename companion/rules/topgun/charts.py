"""Top Gun's tables, and its optional and house rules."""

from itertools import pairwise

from companion.rules import scoring
from companion.rules.charts import Chart, ChartError, Charts, Figure, Switch, chart, choice, roll_chart, whole
from companion.rules.sources import Source
from companion.rules.topgun.control_sheet import CONTROL_SHEET
from companion.rules.topgun.cowboys_missions import COWBOYS
from companion.rules.topgun.diagrams import ANGLE_BY_FACING, ANGLES, FIRING_ARC, MANEUVERS, ZONES
from companion.rules.topgun.special_rules import exit_bonuses_of

PRINTED = Source.PRINTED
EFFECTS = {
    "none": "No effect",
    "avoided": "Missile avoided",
    "lose": "Lose Top End",
    "lose-r": "Lose this and R turns, or else one more",
    "engine": "Engine explodes",
    "pilot": "Pilot killed",
    "explodes": "Plane explodes",
}


def _ours(value: int) -> Figure:
    return Figure(value, Source.STAND_IN)


def _damage(key: str, title: str, *results: tuple[str, int]) -> Chart:
    columns = [choice("effect", "Result", EFFECTS), whole("lost", "Top End lost", 0, 6)]
    return roll_chart(f"{key}-damage", title, 2, columns, [(n, n, r) for n, r in enumerate(results, 2)], PRINTED)


_ENGINE, _PILOT, _NONE, _AVOIDED, _EXPLODES = (
    (effect, 0) for effect in ("engine", "pilot", "none", "avoided", "explodes")
)
_ONE, _TWO, _THREE, _FOUR = (("lose", lost) for lost in (1, 2, 3, 4))
_R = ("lose-r", 1)
DAMAGE = (
    _damage(
        "school", "Flight School damage", _ENGINE, _THREE, _TWO, _TWO, _ONE, _NONE, _ONE, _TWO, _TWO, _THREE, _PILOT
    ),
    _damage("gun", "Gun damage", _ENGINE, _THREE, _TWO, _R, _ONE, _NONE, _ONE, _R, _TWO, _THREE, _PILOT),
    _damage(
        "missile",
        "Missile damage",
        _AVOIDED,
        _AVOIDED,
        _TWO,
        _FOUR,
        _EXPLODES,
        _EXPLODES,
        _EXPLODES,
        _FOUR,
        _TWO,
        _AVOIDED,
        _AVOIDED,
    ),
)

TO_HIT = chart(
    "to-hit",
    "To-Hit modifiers",
    "Situation",
    [whole("value", "To-Hit", -6, 6)],
    [
        ("afterburner", "Afterburner (IR, target flew a 6)", -1),
        ("decoy", "Chaff against RG, flare against IR", 2),
        ("level", "One level off the aim", 1),
        ("skill", "Each level of the firer's skill", -1),
        ("elusive", "Target of skill 4 or more", 1),
    ],
    PRINTED,
    "A lock-on halves an RG missile's hex number. Each further turn in the gun arc halves the gun's. Halves round up.",
)

ROLLS = chart(
    "rolls",
    "Other rolls",
    "Roll",
    [whole("needs", "2D6 needs", 2, 13)],
    [
        ("school", "Hit in Flight School", 6),
        ("wash", "Jet wash", 3),
        ("collision", "Near collision", 4),
        ("recovery", "Recover from a spin", 3),
        ("eject", "Eject: damaged, spinning or out of fuel", 4),
        ("wreck", "Eject: destroyed plane", 8),
        ("splash", "Survive a splash", _ours(8)),
    ],
    PRINTED,
)

LANDING = chart(
    "landing",
    "Landing modifiers",
    "Situation",
    [whole("value", "To the roll", -12, 6)],
    [
        *((f"lost-{lost}", f"{lost} Top End lost", value) for lost, value in enumerate((-1, -1, -3, -5, -7), 1)),
        ("weather-1", "Moderate seas", -1),
        ("weather-2", "Rough seas", -2),
        ("rain", "Rain", -1),
        ("heavy", "Heavy rain", _ours(-2)),
        ("night", "Night", _ours(-1)),
        ("fuel", "Each turn over Combat Fuel", -1),
        ("skill", "Each skill level", 1),
    ],
    PRINTED,
    "A natural 2, or a modified 2 or less, is a splash.",
)


def _check_ascending(levels: Chart) -> None:
    if any(low.whole("points") >= high.whole("points") for low, high in pairwise(levels)):
        raise ChartError("Each skill level must need more points than the one before.")


SKILL_LEVELS = chart(
    "skill-levels",
    "Piloting Skill",
    "Level",
    [whole("points", "Skill points", 1, 999)],
    [(str(level), str(level), points) for level, points in enumerate((10, 20, 30, 45, 60), 1)],
    PRINTED,
    "Each level allows a rating one above Top End. 2: two specials running. 3: any R turn. 4: harder to hit.",
    _check_ascending,
)
SKILL_POINTS = chart(
    "skill-points",
    "Earning skill points",
    "For",
    [whole("points", "Points")],
    [("kill", "A kill", 3), ("damaged", "Bringing a damaged plane out", 1)],
    PRINTED,
)

BATTLETECH = chart(
    "battletech",
    "Against AeroSpace fighters",
    "Weapon",
    [whole("damage", "Damage")],
    [("gun", "Guns", 2), ("missile", "Missile", 8), ("bomb", "Bomb (Attack Strength)", 10)],
    PRINTED,
)
_LIGHT = ("Small laser", "Machine gun", "Flamer", "SRM-2", "LRM-5", "AC/2")
AEROTECH = chart(
    "aerotech",
    "AeroTech weapons",
    "Weapon",
    [choice("table", "Damage table", {"gun": "Gun", "missile": "Missile"})],
    [
        *((name.lower().replace(" ", "-").replace("/", "-"), name, "gun") for name in _LIGHT),
        ("other", "Any other weapon", "missile"),
    ],
    PRINTED,
)


# The missions hold these figures. As charts, they can be looked up, and typed over by a club.
LADDERS = tuple(
    scoring.as_chart(
        mission.scoring.chart,
        f"Cowboys {number}: VP",
        scoring.rows(mission.scoring, exit_bonuses_of(mission)),
    )
    for number, mission in enumerate(COWBOYS, 1)
)

CHARTS = Charts.of(
    CONTROL_SHEET,
    MANEUVERS,
    FIRING_ARC,
    ANGLES,
    TO_HIT,
    *DAMAGE,
    ROLLS,
    LANDING,
    ZONES,
    ANGLE_BY_FACING,
    SKILL_LEVELS,
    SKILL_POINTS,
    *LADDERS,
    BATTLETECH,
    AEROTECH,
)

SWITCHES = (
    Switch("radar", "Radar", "The app follows the miniatures, and finds every shot.", house_rule=False),
    Switch("skill", "Piloting Skill", "Better odds, harder maneuvers, skill points.", True, house_rule=False),
    Switch("bailing", "Bailing out", "Pilots may eject.", True, house_rule=False),
    Switch("elevation", "Elevation", "Six levels, with climbs and dives.", house_rule=False),
    Switch("terrain", "Terrain", "Peaks block fire and can be hit.", house_rule=False),
    Switch("battletech", "BattleTech crossover", "AeroSpace fighters and bombs; no plotting ahead.", house_rule=False),
    Switch("printed_charts", "We have the printed charts", "Plain numbers in place of our pictures.", house_rule=False),
    Switch("halve_once", "Gun tracking halves once only", "Not again each turn."),
    Switch("victim_chooses", "The victim chooses on a gun 5 or 9", "1 Top End and R turns, or 2 Top End."),
    Switch("nose_to_nose", "Near collisions only nose to nose", "For the radar: each must be just ahead of the other."),
    Switch("both_land", "Both sides land", "Not only the Americans."),
    Switch("any_loss", "Any loss on the table scores", "Crashes too, not only planes shot down."),
    Switch("higher_bonus", "Only the higher exit bonus counts", "They do not add up."),
)
