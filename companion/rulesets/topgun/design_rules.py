"""The form and the sentence of each of Top Gun's special rules."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from companion.rules.conditions import HasFired, Planes, TurnReached
from companion.rules.pieces import LONGEST_NAME
from companion.rules.topgun.maneuvers import School
from companion.rules.topgun.positions.starting import EDGE_ROWS
from companion.rules.topgun.rolls import RAINS, ROUGHEST_SEAS, Weather
from companion.rules.topgun.sheet import HIGHEST_SKILL, school_of
from companion.rules.topgun.special_rules import (
    ANYWHERE,
    AT_EDGE,
    EDGES,
    FAR,
    HOME,
    OWN_HALF,
    Carrier,
    ExitBonus,
    Exits,
    Ground,
    Harassment,
    HoldFire,
    Linger,
    PersonalPilots,
    Schooling,
    Stalemate,
    Starts,
    StartsTailing,
    Withdrawal,
)
from companion.rulesets.design.condition_form import any_plane_lost, ask_condition, ask_has_fired
from companion.rulesets.design.form import TermForm
from companion.rulesets.design.victory import as_it_is, ask_bonus, new_bonus
from companion.rulesets.design.vocabulary import Term
from companion.rulesets.design.words import Words, counted, sentence, series
from companion.rulesets.topgun.design_mat import say_size

_SCHOOLS = {1: "Flight School", 2: "Top Gun School", 3: "Off the Flight Deck"}
_RAINS = dict(zip(RAINS, ("no rain", "rain", "heavy rain"), strict=True))
_ZONES = {ANYWHERE: "anywhere", OWN_HALF: "in its own half", AT_EDGE: f"within {EDGE_ROWS} rows of its own edge"}
_ANY_EDGE = {"": "any edge", **EDGES}


def _chips(phrases: dict[str, str]) -> dict[str, str]:
    return {key: phrase.capitalize() for key, phrase in phrases.items()}


def _ask_school(form: TermForm, old: Schooling) -> Schooling:
    hint = "Top Gun School adds missiles and tailing. Off the Flight Deck adds the other options, and landing."
    return Schooling(School(form.choice("school", "Level of the rules", _SCHOOLS, int(old.school), hint)))


def _ask_carrier(form: TermForm, old: Carrier) -> Carrier:
    side = form.side("side", "The side that lands", old.side)
    weather = Weather(
        seas=form.number("seas", "How rough the seas are", old.weather.seas, 0, ROUGHEST_SEAS),
        rain=form.choice("rain", "Rain", _chips(_RAINS), old.weather.rain),
        night=form.yes_or_no("night", "At night", old.weather.night),
    )
    return Carrier(side, weather)


def _say_carrier(words: Words, rule: Carrier) -> str:
    if school_of(words.mission) is not School.FLIGHT_DECK:
        return "Nobody lands on a carrier at this level of the rules."
    seas, rain, night = rule.weather
    weather = (
        f"{'at night' if night else 'by day'}, with {f'seas of {seas}' if seas else 'calm seas'} and {_RAINS[rain]}"
    )
    lands = words.side_that(rule.side, "lands on its", "land on their")
    return sentence(f"{lands} carrier after the fight, {weather}")


def _new_hold_fire(words: Words) -> HoldFire:
    who = f"The {words.side(words.first_side)} planes"
    return HoldFire(words.first_side, HasFired(words.last_side), who, f"{words.side(words.last_side)} plane")


def _ask_hold_fire(form: TermForm, old: HoldFire) -> HoldFire:
    side = form.side("side", "The side that holds its fire", old.side)
    with form.under("until"):
        until = ask_has_fired(form, "Until this side has fired", old.until)
    or_when = None
    if form.yes_or_no("or", "Or until something else happens", old.or_when is not None):
        or_when = ask_condition(form, "when", "Or until", old.or_when or TurnReached(5))
    who = form.text("who", "What the table calls those who hold fire", old.who, hint="Such as “The F-14s”.")
    enemy = form.text("enemy", "What it calls one of their enemies", old.enemy, hint="Such as “MiG”.")
    return HoldFire(side, until, who, enemy, or_when)


def _say_hold_fire(words: Words, rule: HoldFire) -> str:
    otherwise = f", or until {words.when(rule.or_when)}" if rule.or_when else ""
    return sentence(f"{words.the_side(rule.side)} may not fire until {words.when(rule.until)}{otherwise}")


def _ask_withdrawal(form: TermForm, old: Withdrawal) -> Withdrawal:
    return Withdrawal(
        planes=form.planes("planes", old.planes, states="Only those that are"),
        when=ask_condition(form, "when", "They must leave when", old.when),
        edge=form.choice("edge", "By", _chips(_ANY_EDGE), old.edge),
        reason=form.text("reason", "The reason that the table gives", old.reason),
    )


def _say_withdrawal(words: Words, rule: Withdrawal) -> str:
    must = f"{words.each(rule.planes)} must leave by {_ANY_EDGE[rule.edge]}"
    return f"When {words.when(rule.when)}, {must}. “{rule.reason}”"


def _ask_exits(form: TermForm, old: Exits) -> Exits:
    return Exits(
        form.planes("planes", old.planes), form.several("edges", "May leave only by", _chips(EDGES), old.edges)
    )


def _say_exits(words: Words, rule: Exits) -> str:
    edges = series((EDGES[edge] for edge in rule.edges), "or")
    # A plane goes by the first of these rules that fits it.
    earlier = takewhile(lambda other: other != rule, words.mission.rules_of(Exits))
    covered = {name for other in earlier for name in words.names(other.planes)}
    unless = ", unless its exits are given above" if covered.intersection(words.names(rule.planes)) else ""
    return sentence(f"{words.each(rule.planes)} may leave only by {edges}{unless}")


def _ask_exit_bonus(form: TermForm, old: ExitBonus) -> ExitBonus:
    edge = form.choice("edge", "For leaving by", _chips(_ANY_EDGE), old.edge)
    return ExitBonus(ask_bonus(form, old.bonus, states="Only those that are"), edge)


def _say_exit_bonus(words: Words, rule: ExitBonus) -> str:
    earns = f"earns its side {rule.bonus.vp.value} VP for leaving by {_ANY_EDGE[rule.edge]}"
    return sentence(f"{words.each(rule.bonus.planes)} {earns}")


def _ask_linger(form: TermForm, old: Linger) -> Linger:
    return Linger(
        form.side("side", "Side", old.side), form.number("turns", "Turns after it first fires", old.turns, 1, 12)
    )


def _say_linger(words: Words, rule: Linger) -> str:
    stays = f"only if it stays {counted(rule.turns, 'whole turn')} after it first fires"
    return f"A plane of {words.the_side(rule.side)} gets away {stays}."


def _ask_tailing(form: TermForm, old: StartsTailing) -> StartsTailing:
    side = form.side("side", "The side that is tailing", old.side)
    whom = form.text(
        "whom", "What the table calls one of its enemies", old.whom, 2 * LONGEST_NAME, hint="Such as “a Tomcat”."
    )
    return StartsTailing(side, whom)


def _ask_starts(form: TermForm, old: Starts) -> Starts:
    planes = form.planes("planes", old.planes)
    return replace(
        old,
        planes=planes,
        # Places are those of one side's planes.
        places=old.places if planes.side == old.planes.side else (),
        zone=form.choice("zone", "Each may start", _chips(_ZONES), old.zone),
        within=form.number("within", "At most so many hexes apart", old.within, 0, 10, "0 is no limit."),
        from_enemy=form.number("from-enemy", "At least so many hexes from the enemy", old.from_enemy, 0, 10),
        stack=form.number("stack", "Planes to a hex, where you have not placed them", old.stack, 1, 4),
    )


def _say_starts(words: Words, rule: Starts) -> str:
    terms = [] if rule.zone == ANYWHERE else [_ZONES[rule.zone]]
    if rule.within:
        terms.append(f"within {counted(rule.within, 'hex', 'hexes')} of the others")
    if rule.from_enemy:
        terms.append(f"at least {counted(rule.from_enemy, 'hex', 'hexes')} from the enemy")
    stacked = f", usually {rule.stack} to a hex" if rule.stack > 1 else ""
    placed = " Their usual places are on the set-up map." if rule.places else ""
    return sentence(f"{words.each(rule.planes)} may start {series(terms) or 'anywhere'}{stacked}") + placed


def _ask_own_pilots(form: TermForm, old: PersonalPilots) -> PersonalPilots:
    hint = "For pilots whose skill carries from game to game. Mark their planes under Forces, or leave that to set-up."
    return PersonalPilots(form.number("level", "Their least Piloting Skill", old.lowest_level, 1, HIGHEST_SKILL, hint))


TERMS: tuple[Term[Any], ...] = (
    Term(
        shape=Schooling,
        key=Schooling.kind,
        title="Level of the rules",
        hint="Without this, it is Off the Flight Deck",
        blank=lambda words: Schooling(School.TOP_GUN),
        ask=_ask_school,
        say=lambda words, rule: f"The rules are those of {_SCHOOLS[rule.school]}.",
        once=True,
    ),
    Term(
        shape=Carrier,
        key=Carrier.kind,
        title="Carrier landing",
        hint="Who lands after the fight, and in what weather",
        blank=lambda words: Carrier(words.first_side),
        ask=_ask_carrier,
        say=_say_carrier,
        once=True,
    ),
    Term(
        shape=HoldFire,
        key=HoldFire.kind,
        title="Hold fire",
        hint="A side may not fire until it is fired on",
        blank=_new_hold_fire,
        ask=_ask_hold_fire,
        say=_say_hold_fire,
    ),
    Term(
        shape=Harassment,
        key=Harassment.kind,
        title="Harassment",
        hint="A long lock drives a plane off",
        blank=lambda words: Harassment(),
        ask=lambda form, old: Harassment(form.number("turns", "Turns of lock", old.turns, 1, 6)),
        say=lambda words, rule: f"A lock held for {counted(rule.turns, 'turn')} running drives a plane off.",
        once=True,
    ),
    Term(
        shape=Withdrawal,
        key=Withdrawal.kind,
        title="Withdrawal",
        hint="When planes must leave, and by which edge",
        blank=lambda words: Withdrawal(
            Planes(side=words.last_side), any_plane_lost(words.last_side), "Losses are too heavy."
        ),
        ask=_ask_withdrawal,
        say=_say_withdrawal,
    ),
    Term(
        shape=Exits,
        key=Exits.kind,
        title="Exits",
        hint="The only edges by which planes may leave",
        blank=lambda words: Exits(Planes(side=words.first_side), (HOME,)),
        ask=_ask_exits,
        say=_say_exits,
    ),
    Term(
        shape=ExitBonus,
        key=ExitBonus.kind,
        title="Exit bonus",
        hint="VP for leaving the map",
        blank=lambda words: ExitBonus(new_bonus(words, Planes(side=words.first_side), "got through"), FAR),
        ask=_ask_exit_bonus,
        say=_say_exit_bonus,
    ),
    Term(
        shape=Linger,
        key=Linger.kind,
        title="Stay after firing",
        hint="How long a plane must stay to have got away",
        blank=lambda words: Linger(words.last_side, 4),
        ask=_ask_linger,
        say=_say_linger,
    ),
    Term(
        shape=StartsTailing,
        key=StartsTailing.kind,
        title="Start on a tail",
        hint="A side begins behind its enemies",
        blank=lambda words: StartsTailing(words.last_side, "an enemy"),
        ask=_ask_tailing,
        say=lambda words, rule: f"Each plane of {words.the_side(rule.side)} starts on the tail of {rule.whom}.",
    ),
    Term(
        shape=Starts,
        key=Starts.kind,
        title="Where planes may start",
        hint="How far the players may move them at set-up",
        blank=lambda words: Starts(Planes(side=words.first_side), OWN_HALF),
        ask=_ask_starts,
        say=_say_starts,
    ),
    Term(
        shape=Stalemate,
        key=Stalemate.kind,
        title="Stalemate",
        hint="Tells the players when only a draw is left",
        blank=lambda words: Stalemate(any_plane_lost(words.first_side)),
        ask=lambda form, old: Stalemate(ask_condition(form, "when", "Only a draw is left when", old.when)),
        say=lambda words, rule: f"Once {words.when(rule.when)}, the players are told that only a draw is left.",
    ),
    Term(
        shape=PersonalPilots,
        key=PersonalPilots.kind,
        title="Players' own pilots",
        hint="The least skill that they fly with",
        blank=lambda words: PersonalPilots(1),
        ask=_ask_own_pilots,
        say=lambda words, rule: f"A player's own pilot flies at Piloting Skill {rule.lowest_level} or better.",
        once=True,
    ),
    Term(
        Ground,
        Ground.kind,
        "The mat",
        "",
        lambda words: Ground(),
        as_it_is,
        lambda words, rule: say_size(words),
        listed=False,
    ),
)
