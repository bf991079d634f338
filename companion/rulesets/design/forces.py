"""Sides, planes and arrivals in the designer."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count

from companion.rules.arrivals import HIDDEN, RESERVE, Arrival
from companion.rules.charts import AIRCRAFT, Value
from companion.rules.conditions import Planes, TurnReached
from companion.rules.mission_edits import in_reserve, numbers_of
from companion.rules.mission_limits import LONGEST_TITLE
from companion.rules.missions import Entry, SideBriefing
from companion.rules.pieces import LONGEST_NAME, Side
from companion.rules.sources import MARKED
from companion.rulesets.design.condition_form import ask_condition
from companion.rulesets.design.form import TermForm
from companion.rulesets.design.vocabulary import Term
from companion.rulesets.design.words import Words, sentence, series
from companion.rulesets.fields import Chips, Choice
from companion.rulesets.forms import EntryForm

PUBLIC = "In a game, only this side sees it. In the library, which is public, anyone can read it."


def _new_side(words: Words) -> Side:
    return Side(next(key for number in count(1) if (key := f"side-{number}") not in dict(words.mission.sides)), "")


def _briefing_of(words: Words, side: Side) -> str:
    return next((each.text for each in words.mission.side_briefings if each.side == side.key), "")


def _ask_side(form: TermForm, old: Side) -> Side:
    title = form.text("title", "The side's name", old.title, LONGEST_NAME)
    before = _briefing_of(form.words, old)
    text = form.prose("briefing", "Its own briefing", before, hint=PUBLIC)
    if text != before:
        others = [each for each in form.mission.side_briefings if each.side != old.key]
        own = [SideBriefing(old.key, text)] if text else []
        form.mission = replace(form.mission, side_briefings=(*others, *own))
    return Side(old.key, title)


def _say_side(words: Words, side: Side) -> str:
    text = _briefing_of(words, side)
    return f"Briefed: “{text}”" if text else "It has no briefing of its own yet."


SIDE = Term(Side, "side", "A side", "", _new_side, _ask_side, _say_side, read_back=False)


def _new_plane(words: Words) -> Entry:
    """One for the first side that has none, or else like the last."""
    flown = {entry.side for entry in words.mission.forces}
    empty = [side.key for side in words.mission.sides if side.key not in flown]
    if empty:
        return Entry(empty[0], _usual_type(words, empty[0]))
    return Entry(words.forces[-1].side, words.forces[-1].type)


def _usual_type(words: Words, side: str) -> str:
    """The first that the side flies in a built-in mission, so that the Luftwaffe is not offered a Mustang."""
    flown = (entry.type for mission in words.ruleset.missions for entry in mission.forces if entry.side == side)
    return next(flown, words.charts[AIRCRAFT].rows[0].key)


def _ask_plane(form: TermForm, old: Entry) -> Entry:
    vocabulary = form.words.ruleset.vocabulary
    side = form.side("side", "Side", old.side)
    kind = form.choice("type", "Type", {row.key: row.title for row in form.words.charts[AIRCRAFT]}, old.type)
    if not any(entry is old for entry in form.mission.forces):
        form.copies = min(form.number("copies", "How many", 1, 1, 6), 6)
    name, marking = "", ""
    if form.copies == 1:
        name = form.text("name", "Call sign or name", old.name, LONGEST_NAME, required=False, hint="Optional.")
        marking = form.text("marking", "Marking", old.marking, LONGEST_NAME, required=False)
    starts = [Choice("", "On the table"), Choice(RESERVE, "In reserve", "until an arrival")]
    if form.words.can_hide:
        starts.append(Choice(HIDDEN, "Hidden", "until it appears"))
    started = next((way for way in (RESERVE, HIDDEN) if old.options.get(way)), "")
    start = form.choice("start", "It starts", starts, started)

    options = _ask_options(form, kind, _options_for(form.words, old, kind))
    if start != started:
        options = {key: value for key, value in options.items() if key not in (RESERVE, HIDDEN)}
        options |= {start: True} if start else {}
    return Entry(side, kind, name, marking, vocabulary.more_options(form, options))


def _entry_form(words: Words, kind: str, data: Mapping[str, object]) -> EntryForm:
    return words.ruleset.entry_form(data, words.charts, words.mission, words.charts[AIRCRAFT][kind])


def _options_for(words: Words, old: Entry, kind: str) -> Mapping[str, Value]:
    """The plane's options, less any that a new type cannot have."""
    if kind == old.type:
        return old.options
    was, now = _entry_form(words, old.type, old.options), _entry_form(words, kind, old.options)
    dropped = (was.fields.keys() - now.fields.keys()) | now.errors.keys()
    return {key: value for key, value in old.options.items() if key not in dropped}


def _ask_options(form: TermForm, kind: str, old: Mapping[str, Value]) -> dict[str, Value]:
    """The choices that set-up asks for. Each type has inputs of its own, since they offer different chips."""
    prefix = f"{kind}-option-"
    sent = {name.removeprefix(prefix): values for name, values in form.data.lists() if name.startswith(prefix)}
    before, now = _entry_form(form.words, kind, old), _entry_form(form.words, kind, sent or old)
    changed = now.is_valid() and not (before.is_valid() and before.cleaned_data == now.cleaned_data)
    # A form that has been checked keeps its inputs' names, so the one that is drawn is a fresh one.
    form.others.append(_entry_form(form.words, kind, sent or old).prefixed(prefix))
    if not changed:
        return dict(old)
    return {key: value for key, value in old.items() if key not in before.fields} | now.cleaned_data


def _option_words(words: Words, entry: Entry) -> Iterator[str]:
    """Those of its options that are not the usual ones."""
    fields = _entry_form(words, entry.type, entry.options).fields
    for key, value in entry.options.items():
        field = fields.get(key)
        if key in (RESERVE, HIDDEN) or value == (field.initial if field else False):
            continue
        label = str(field.label) if field else words.ruleset.vocabulary.option_labels.get(key, key)
        chips = field.choices if isinstance(field, Chips) else []
        shown = next((chip.label for chip in chips if chip.value == value), value)
        # A mark is about the usual value, and this is the designer's own.
        label = label.partition(",")[0].rstrip("".join(source.mark for source in MARKED))
        yield label if value is True else f"{label}: {'no' if value is False else shown}"


def _say_plane(words: Words, entry: Entry) -> str:
    start = ", in reserve" if entry.options.get(RESERVE) else ", hidden" if entry.options.get(HIDDEN) else ""
    marking = f", marked {entry.marking}" if entry.marking else ""
    what = f"{words.whose(entry.side, words.type(entry.type))}{marking}{start}"
    return " ".join(map(sentence, [what, *_option_words(words, entry)]))


PLANE = Term(Entry, "plane", "Planes", "", _new_plane, _ask_plane, _say_plane)


def _new_arrival(words: Words) -> Arrival:
    """For the planes in reserve that no arrival brings on, or else for the last plane that is not hidden."""
    mission = words.mission
    awaited = {number for arrival in mission.arrivals for number in numbers_of(mission, arrival.planes)}
    waiting = [number for number in in_reserve(mission, Planes()) if number not in awaited]
    in_sight = [(number, entry) for number, entry in enumerate(mission.forces, 1) if not entry.options.get(HIDDEN)]
    if waiting or not in_sight:
        planes = Planes(side=mission.forces[waiting[0] - 1].side if waiting else words.last_side)
    else:
        number, last = in_sight[-1]
        planes = Planes(side=last.side, name=last.name, number=0 if last.name else number)
    return Arrival("Reinforcements", planes, TurnReached(3), "the home edge")


def _ask_arrival(form: TermForm, old: Arrival) -> Arrival:
    planes = form.planes("planes", old.planes)
    if not in_reserve(form.mission, planes):
        listed = form.mission.forces
        held = [number for number in numbers_of(form.mission, planes) if not listed[number - 1].options.get(HIDDEN)]
        forces = (
            replace(entry, options={**entry.options, RESERVE: True}) if number in held else entry
            for number, entry in enumerate(form.mission.forces, 1)
        )
        # Which planes are of a class is known only at the table.
        if not planes.states:
            form.mission = replace(form.mission, forces=tuple(forces))
    return Arrival(
        planes=planes,
        when=ask_condition(form, "when", "They arrive when", old.when),
        place=form.text("place", "They enter at", old.place, hint="As the table will say it: “the north edge”."),
        title=form.text("title", "What the table calls them", old.title, LONGEST_TITLE),
    )


def _say_arrival(words: Words, arrival: Arrival) -> str:
    names = [words.forces[number - 1].name for number in in_reserve(words.mission, arrival.planes)]
    if names and not arrival.planes.states:
        who = f"{series(names)} {'arrives' if len(names) == 1 else 'arrive'}"
    else:
        who = f"{words.each(arrival.planes)} in reserve arrives"
    if isinstance(arrival.when, TurnReached):
        # Nothing arrives before the first turn has been played.
        when = f"on turn {max(2, arrival.when.turn)}"
    else:
        when = f"at the start of a turn, once {words.when(arrival.when)}"
    return sentence(f"{arrival.title}: {who} at {arrival.place} {when}")


ARRIVAL = Term(Arrival, "arrival", "An arrival", "", _new_arrival, _ask_arrival, _say_arrival)
