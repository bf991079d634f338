"""What the table page shows, worked out from one seat's view."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from companion.play import log, undo
from companion.play.perform import actions_for, moment_of
from companion.rules.pieces import Fate, Plane, Score, Seat, Side
from companion.rules.table import Table
from companion.rulesets.base import Action, Button, Place, Prompt
from companion.rulesets.forms import ActionForm
from companion.views.access import Sitting

SIDE_SIGNS = "▲▼◆●"
# From this many planes in play, a strip of names leads to each card.
JUMP_FROM = 7


class Card(NamedTuple):
    head: Mapping[str, Any]
    # Empty for a plane that is out of the fight.
    body: Mapping[str, Any]
    buttons: list[Button]
    more: bool


class Team(NamedTuple):
    side: Side
    place: int
    sign: str
    standing: str
    cards: list[Card]


def buttons_at(sat: Sitting, place: Place, plane: Plane | None = None) -> list[Button]:
    if sat.game.posted:
        return []
    return [
        Button(action.title(sat.view, plane), action.key, plane.number if plane else 0, at_once=_has_no_form(action))
        for action in actions_for(sat.game.rules).values()
        if action.place is place and action.open_to(sat.view, plane)
    ]


def _has_no_form(action: Action) -> bool:
    return action.form is ActionForm


def _usable(sat: Sitting, buttons: Iterable[Button]) -> Iterator[Button]:
    for button in buttons:
        action = actions_for(sat.game.rules)[button.action]
        if action.open_to(sat.view, sat.view.plane(button.plane) if button.plane else None):
            yield button._replace(at_once=button.at_once or _has_no_form(action))


def _sorted_prompts(sat: Sitting, prompts: Iterable[Prompt]) -> list[tuple[Prompt, bool]]:
    """Each with whether it is for other seats to answer. Those come last."""
    seen = [(Prompt(text, tuple(_usable(sat, buttons))), bool(buttons)) for text, buttons in prompts]
    return sorted(((prompt, asks and not prompt.buttons) for prompt, asks in seen), key=lambda pair: pair[1])


def _card(sat: Sitting, plane: Plane, sign: str) -> Card:
    view, buttons = sat.view, buttons_at(sat, Place.CARD, plane)
    kind = "" if plane.name.startswith(plane.type.title) else plane.type.title
    details = (kind, plane.marking, "" if view.scorekeeper else view.seat_of(plane).name)
    head = {
        "number": plane.number,
        "sign": sign,
        "name": plane.name,
        "details": " · ".join(filter(None, details)),
        "status": plane.status.value,
        "state": plane.status.title() if not plane.flying else "Hidden" * plane.hidden,
    }
    body = sat.ruleset.card(view, plane)
    in_play = plane.flying or buttons or body.get("in_play")
    return Card(head, body if in_play else {}, buttons, view.controls(plane) and not sat.game.posted)


def teams(sat: Sitting) -> list[Team]:
    """Each side with its cards: the seat's own planes first, and those out of the fight last."""
    view, made = sat.view, []
    for place, side in enumerate(view.sides):
        cards = [_card(sat, plane, SIDE_SIGNS[place]) for plane in view.planes_of(side.key)]
        cards.sort(key=lambda card: (not card.body, not card.more))
        made.append(Team(side, place, SIDE_SIGNS[place], sat.ruleset.standing(view, side.key), cards))
    return made


def _jump(sides: list[Team]) -> list[tuple[int, str, int, str]]:
    links = [(t.place, t.sign, card.head["number"], card.head["name"]) for t in sides for card in t.cards if card.body]
    return links if len(links) >= JUMP_FROM else []


class Sortie(NamedTuple):
    plane: Plane
    fate: str
    kills: int
    skill_points: int


def debrief(sat: Sitting) -> list[dict[str, Any]]:
    """For each side: its itemised scores, and what became of each plane."""
    view = sat.view

    def sortie(plane: Plane, scores: list[Score]) -> Sortie:
        own = [score for score in scores if score.plane == plane.number]
        state = "destroyed" if plane.destroyed else "damaged" if plane.fate is Fate.DAMAGED else "intact"
        fate = plane.fate if sat.ruleset.crewed(plane.type) else state
        return Sortie(plane, fate, sum(score.kills for score in own), sum(score.skill_points for score in own))

    sides = []
    for place, side in enumerate(view.sides):
        scores = [score for score in view.scores.values() if score.side == side.key]
        sorties = [sortie(plane, scores) for plane in view.planes_of(side.key)]
        itemised = [score for score in scores if score.vp or score.kills]
        vp = view.vp_shown(side.key) if view.vp(side.key) else ""
        sides.append({"side": side, "sign": SIDE_SIGNS[place], "vp": vp, "scores": itemised, "sorties": sorties})
    return sides


def seating(view: Table) -> list[tuple[Seat, list[Plane]]]:
    return [(seat, [plane for plane in view.planes if plane.seat == seat.number]) for seat in view.seats]


def page_context(sat: Sitting) -> dict[str, Any]:
    """What any page under a game needs. The game's own row stays out: it holds the secret of the dice."""
    return {
        "view": sat.view,
        "ruleset": sat.ruleset,
        "title": sat.game.title,
        "game_url": sat.url,
        "moment": moment_of(sat.view),
        "posted": sat.game.posted,
        "code": sat.game.code,
    }


def table_context(sat: Sitting, entries: int = 1) -> dict[str, Any]:
    game, ruleset, view = sat.game, sat.ruleset, sat.view
    prompts = () if view.over else ruleset.prompts(view)
    moves = () if view.over else sorted(ruleset.moves(view), key=lambda move: not view.controls(move.plane))
    sides = teams(sat)
    own_side_first = sorted(sides, key=lambda team: not (view.me and view.me.side == team.side.key))
    return page_context(sat) | {
        "version": sat.version,
        "phase": "" if view.over else ruleset.phases.get(view.phase, ""),
        "winner": view.side_title(view.winner) if view.winner else "",
        "teams": sides,
        "own_side_first": own_side_first,
        "card_template": f"{ruleset.key}/card.html",
        "jump": _jump(own_side_first),
        "prompts": _sorted_prompts(sat, prompts),
        "moves": [(move, view.controls(move.plane)) for move in moves],
        "table_buttons": buttons_at(sat, Place.TABLE),
        "dock_buttons": [(way, actions_for(game.rules)[way.action].due(view)) for way in buttons_at(sat, Place.DOCK)],
        "undo": undo.next_undo(game, view.me) if view.me and not game.posted else None,
        "latest": log.read(game, view, entries),
        "free_seats": [(seat, planes) for seat, planes in seating(view) if not seat.taken and not seat.on_paper],
        "debrief": debrief(sat) if view.over else None,
        "rematch_url": f"/games/{game.rematch_id}/" if game.rematch_id else "",
    }
