"""What the players are told and offered, in the designer: the title, briefing, options, reminders and sketch."""

from dataclasses import replace

from companion.rules.conditions import Planes, TurnReached
from companion.rules.mission_limits import LONGEST_TITLE
from companion.rules.missions import Formation, Mission, Reminder
from companion.rulesets.design.beginnings import is_untitled
from companion.rulesets.design.condition_form import ask_condition
from companion.rulesets.design.form import TermForm
from companion.rulesets.design.vocabulary import Page, Term
from companion.rulesets.design.words import Words, sentence

_ON, _OFF, _BARRED = "on", "off", "barred"
_HEADINGS = {0: "up", 90: "right", 180: "down", 270: "left"}


def _ask_title(form: TermForm, old: Mission) -> Mission:
    # The stand-in need not be rubbed out first, and stays until something is typed.
    titled = not is_untitled(old.title)
    return replace(
        old,
        title=form.text("title", "Title", old.title if titled else "", LONGEST_TITLE, required=titled) or old.title,
        summary=form.text("summary", "In one line", old.summary, required=False, hint="Shown in lists of missions."),
    )


TITLE = Page(
    "title",
    "Title",
    _ask_title,
    lambda words: f"{sentence(words.mission.title)} {words.mission.summary}",
    read_back=False,
)


def _ask_paragraph(form: TermForm, old: tuple[str, str]) -> tuple[str, str]:
    heading = form.text("heading", "Heading", old[0], LONGEST_TITLE)
    return heading, form.prose("text", "What every side is told", old[1], required=True)


PARAGRAPH: Term[tuple[str, str]] = Term(
    shape=tuple,
    key="paragraph",
    title="A paragraph for everyone",
    hint="",
    blank=lambda words: ("" if words.mission.briefing else "Situation", ""),
    ask=_ask_paragraph,
    say=lambda words, paragraph: paragraph[1],
    read_back=False,
)


def _ask_options(form: TermForm, old: Mission) -> Mission:
    rulebook = form.words.ruleset.rulebook
    note = "Never with a hidden plane" if form.words.can_hide else ""
    may_change = form.yes_or_no("open", "Players may change the forces", old.ours, note)
    offered = {switch.key for switch in rulebook.switches_for(old)}
    chosen = {}
    for switch in rulebook.switches:
        was = _ON if switch.key in old.switches_on else _OFF if switch.key in offered else _BARRED
        ways = {_ON: "On", _OFF: "Offered", _BARRED: "Not offered"}
        chosen[switch.key] = form.choice(f"switch-{switch.key}", switch.title, ways, was, switch.help)
    now_offered = frozenset(key for key, way in chosen.items() if way != _BARRED)
    return replace(
        old,
        ours=may_change,
        switches=old.switches if now_offered == offered else now_offered,
        switches_on=frozenset(key for key, way in chosen.items() if way == _ON),
    )


def _say_options(words: Words) -> str:
    mission, switches = words.mission, words.ruleset.switches_for(words.mission)
    said = ["The forces are fixed." if mission.forces_fixed else "The players may change the forces."]
    if on := [switch.title for switch in switches if switch.key in mission.switches_on]:
        said.append(f"Switched on: {'; '.join(on)}.")
    if offered := [switch.title for switch in switches if switch.key not in mission.switches_on]:
        said.append(f"Offered at set-up: {'; '.join(offered)}.")
    return " ".join(said)


OPTIONS = Page("options", "Options", _ask_options, _say_options, read_back=False)


def _ask_reminder(form: TermForm, old: Reminder) -> Reminder:
    return Reminder(
        text=form.text("text", "The message", old.text),
        when=ask_condition(form, "when", "It is shown once", old.when),
        offers_end=form.yes_or_no("offers-end", "With a button to end the game", old.offers_end),
    )


def _say_reminder(words: Words, reminder: Reminder) -> str:
    offer = ", and offers to end the game" if reminder.offers_end else ""
    return sentence(f"once {words.when(reminder.when)}, the table shows “{reminder.text or '…'}”{offer}")


REMINDER = Term(
    shape=Reminder,
    key="reminder",
    title="A reminder",
    hint="",
    blank=lambda words: Reminder(TurnReached(3), ""),
    ask=_ask_reminder,
    say=_say_reminder,
)


def _ask_share(form: TermForm, name: str, label: str, old: float) -> float:
    percent = form.required_number(name, label, round(100 * old), high=100)
    return old if percent == round(100 * old) else percent / 100


def _ask_formation(form: TermForm, old: Formation) -> Formation:
    headings: dict[float, str] = {degrees: way.capitalize() for degrees, way in _HEADINGS.items()}
    headings.setdefault(old.heading, f"{old.heading:g}°")
    return Formation(
        planes=form.planes("planes", old.planes),
        across=_ask_share(form, "across", "How far from the left edge, in %", old.across),
        top=_ask_share(form, "top", "Spread from, in % from the top", old.top),
        bottom=_ask_share(form, "bottom", "Spread to, in % from the top", old.bottom),
        heading=form.choice("heading", "Facing", headings, old.heading),
    )


def _say_formation(words: Words, formation: Formation) -> str:
    top, bottom = f"{formation.top:.0%}", f"{formation.bottom:.0%}"
    down = top if top == bottom else f"between {top} and {bottom}"
    facing = _HEADINGS.get(int(formation.heading), f"{formation.heading:g}° clockwise from up")
    where = f"{formation.across:.0%} of the way across and {down} of the way down"
    return sentence(f"{words.each(formation.planes)} starts {where}, facing {facing}")


FORMATION = Term(
    shape=Formation,
    key="formation",
    title="A formation",
    hint="",
    blank=lambda words: Formation(Planes(side=words.first_side), across=0.1, heading=90),
    ask=_ask_formation,
    say=_say_formation,
)


def _ask_note(form: TermForm, old: Mission) -> Mission:
    note = form.text("note", "A note under the pack's sketch", old.layout.note, required=False)
    return replace(old, layout=replace(old.layout, note=note))


NOTE = Page("note", "Note on the set-up", _ask_note, lambda words: words.mission.layout.note or "There is none.")
