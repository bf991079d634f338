"""What the table page shows, worked out from one seat's view."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from django.urls import reverse

from companion.play import highlights, log, undo
from companion.play.perform import actions_for, moment_of
from companion.rules import bandits, story
from companion.rules.pieces import Plane, Score, Seat, Side, Status
from companion.rules.table import Table
from companion.rules.view import view_for
from companion.rulesets.base import IN_A_RUN, Button, Move, Place
from companion.views import prompts
from companion.views.access import Sitting
from companion.views.highlights import banner, ending, just_entered, picture_of
from companion.views.umpiring import umpiring

SIDE_SIGNS = "▲▼◆●"
# From this many planes in play, a strip of names leads to each card.
JUMP_FROM = 7


class Card(NamedTuple):
    head: Mapping[str, Any]
    # Empty for a plane that is out of the fight.
    body: Mapping[str, Any]
    buttons: list[Button]
    # Whether the card has a footer, with its buttons and More.
    more: bool


class Team(NamedTuple):
    """A side as the board draws it. `place` counts from 0, and picks its colour."""

    side: Side
    place: int
    sign: str
    standing: str
    cards: list[Card]


def _may_touch(view: Table, plane: Plane) -> bool:
    return view.may_act_for(plane) or bandits.may_correct(view, plane)


def buttons_at(sat: Sitting, place: Place, plane: Plane | None = None) -> list[Button]:
    """Return a button for each action that the seat may take from that place on the page."""
    if sat.game.posted or (plane and not _may_touch(sat.view, plane)):
        return []
    return [
        Button(action.title(sat.view, plane), action.key, plane.number if plane else 0, at_once=not action.has_form)
        for action in actions_for(sat.game.rules).values()
        if action.place is place and action.open_to(sat.view, plane) and (not plane or action.has_button(plane))
    ]


def attackers(seated: Sitting, sides: list[Team]) -> Iterator[tuple[Team, Card, list[Button]]]:
    """Yield each card that has buttons which the dock also leads to, with those buttons."""
    wanted = {action.key for action in actions_for(seated.game.rules).values() if action.in_dock(seated.view)}
    for team in sides:
        for card in team.cards:
            buttons = [button for button in card.buttons if button.action in wanted]
            # An umpire's dock does not invite shots that are the players' to take.
            if buttons and seated.view.controls(seated.view.plane(buttons[0].plane)):
                yield team, card, buttons


def attack_label(buttons: Iterable[Button]) -> str:
    labels = {button.label for button in buttons}
    return labels.pop() if len(labels) == 1 else "Attack"


def _unprompted(buttons: list[Button], box: prompts.Box | None) -> list[Button]:
    """Return those of the buttons that the dock's prompt does not already hold."""
    held = {(each.action, each.plane) for prompt in (box.prompts if box else ()) for each in prompt.buttons}
    return [button for button in buttons if (button.action, button.plane) not in held]


def _runs(seated: Sitting) -> Iterator[Button]:
    """Yield one phone's buttons for entering every plane's plot, one after another."""
    if not (seated.view.me and seated.view.scorekeeper) or seated.view.over:
        return
    for action in actions_for(seated.game.rules).values():
        if action.run and action.then and (first := action.then(seated.view, None)):
            yield Button(action.run, first.action, first.plane, {**first.choices, IN_A_RUN: 1})


def _moves(seated: Sitting) -> list[Move]:
    """Return the revealed moves, with the seat's own first unless their order is that of play."""
    view, ruleset = seated.view, seated.ruleset
    moves = [] if view.over else list(ruleset.moves(view))
    return moves if ruleset.moves_in_order else sorted(moves, key=lambda move: not view.controls(move.plane))


def _state(plane: Plane) -> str:
    """Return the word flagged at the head of a card, which is empty for a plane flying in plain sight."""
    if plane.hidden and plane.status in (Status.FLYING, Status.RESERVE):
        return "Hidden"
    return "" if plane.flying else plane.status.title()


def _card(seated: Sitting, plane: Plane, sign: str) -> Card:
    view = seated.view
    buttons = buttons_at(seated, Place.CARD, plane)
    kind = "" if plane.name.startswith(plane.type.title) else plane.type.title
    player = "" if view.scorekeeper else view.seat_of(plane).name
    head = {
        "number": plane.number,
        "sign": sign,
        "picture": picture_of(seated, plane),
        "name": plane.name,
        "details": " · ".join(detail for detail in (kind, plane.marking, player) if detail),
        "status": plane.status.value,
        "state": _state(plane),
    }
    body = seated.ruleset.card(view, plane)
    in_play = plane.flying or buttons or body.get("in_play")
    return Card(
        head=head,
        body=body if in_play else {},
        buttons=buttons,
        more=_may_touch(view, plane) and not seated.game.posted,
    )


def _placed_sides(view: Table) -> list[tuple[int, Side]]:
    return [(view.side_place(side.key), side) for side in view.sides]


def teams(sat: Sitting) -> list[Team]:
    """Return each side with its cards: the seat's own planes first, and those out of the fight last."""
    sides = []
    for place, side in _placed_sides(sat.view):
        sign = SIDE_SIGNS[place]
        cards = [_card(sat, plane, sign) for plane in sat.view.planes_of(side.key)]
        cards.sort(key=lambda card: (not card.body, not card.more))
        standing = sat.ruleset.standing(sat.view, side.key)
        sides.append(Team(side=side, place=place, sign=sign, standing=standing, cards=cards))
    return sides


def _jump(sides: list[Team]) -> list[tuple[int, str, int, str]]:
    """Return the side's place and sign and the plane's number and name for each plane in play, or none if few."""
    links = [
        (team.place, team.sign, card.head["number"], card.head["name"])
        for team in sides
        for card in team.cards
        if card.body
    ]
    return links if len(links) >= JUMP_FROM else []


class Sortie(NamedTuple):
    plane: Plane
    fate: str
    kills: int
    skill_points: int


def _sortie(seated: Sitting, plane: Plane, scores: list[Score]) -> Sortie:
    own = [score for score in scores if score.plane == plane.number]
    return Sortie(
        plane=plane,
        fate=seated.view.rulebook.fate_words(seated.view, plane),
        kills=sum(score.kills for score in own),
        skill_points=sum(score.skill_points for score in own),
    )


def debrief(sat: Sitting) -> list[dict[str, Any]]:
    """Return for each side its itemised scores, and what became of each plane."""
    view = sat.view
    sides = []
    for place, side in _placed_sides(view):
        scores = [score for score in view.scores.values() if score.side == side.key]
        sides.append(
            {
                "side": side,
                "sign": SIDE_SIGNS[place],
                "vp": view.vp_shown(side.key) if view.vp(side.key) else "",
                "scores": [score for score in scores if score.vp or score.kills],
                "sorties": [_sortie(sat, plane, scores) for plane in view.planes_of(side.key)],
            }
        )
    return sides


def seating(view: Table) -> list[tuple[Seat, list[Plane]]]:
    """Return each seat with the planes that it flies."""
    return [(seat, [plane for plane in view.planes if plane.seat == seat.number]) for seat in view.seats]


def page_context(sat: Sitting) -> dict[str, Any]:
    """Return what any page of a game needs. The game's own row stays out: it holds the secret of the dice."""
    return {
        "view": sat.view,
        "ruleset": sat.ruleset,
        "title": sat.game.title,
        "game_id": sat.game.id,
        "game_url": sat.url,
        "moment": moment_of(sat.view),
        "posted": sat.game.posted,
        "code": sat.game.code,
    }


def table_context(sat: Sitting, entries: int = 1) -> dict[str, Any]:
    """Return what the board needs, with that many of the log's latest entries."""
    game, ruleset, view = sat.game, sat.ruleset, sat.view
    moves = _moves(sat)
    sides = teams(sat)
    own_side_first = sorted(sides, key=lambda team: not (view.me and view.me.side == team.side.key))
    actions = actions_for(game.rules)
    dock_buttons = [(button, actions[button.action].due(view)) for button in buttons_at(sat, Place.DOCK)]
    dock_is_due = any(due for _, due in dock_buttons)
    prompting = prompts.arrange(sat, () if view.over else ruleset.prompts(view), dock_is_due)
    all_attacks = [button for _, _, buttons in attackers(sat, sides) for button in buttons]
    attack_buttons = _unprompted(all_attacks, prompting.next)
    news = highlights.latest_actions(game, view)
    entered = just_entered(sat, news, moves)
    return page_context(sat) | {
        "version": sat.version,
        "phase": "" if view.over else ruleset.phases.get(view.phase, ""),
        "winner": view.side_title(view.winner) if view.winner else "",
        "teams": sides,
        "own_side_first": own_side_first,
        "card_template": f"{ruleset.key}/card.html",
        "jump": _jump(own_side_first),
        "panel": None if view.over else ruleset.panel(view),
        "prompting": prompting,
        "highlights": [banner(sat, each) for each in highlights.highlights(view, news, ruleset.wounds)],
        "entered": [(entered, True)] if entered else [],
        "ending": ending(sat) if view.over else None,
        "moves": [(move, view.controls(move.plane)) for move in moves],
        "table_buttons": [*_runs(sat), *buttons_at(sat, Place.TABLE)],
        "dock_buttons": dock_buttons,
        "attack_buttons": attack_buttons,
        "attack_is_prompted": attack_buttons != all_attacks,
        "attack_label": attack_label(attack_buttons),
        "umpiring": umpiring(sat, buttons_at(sat, Place.UMPIRE)) if view.umpire else None,
        "undo": None if game.posted else undo.undo_on_offer(game, view),
        "latest": log.read(game, view, entries),
        "free_seats": [(seat, planes) for seat, planes in seating(view) if bandits.is_free(view, seat)],
        "debrief": debrief(sat) if view.over else None,
        "story": story.tell(view_for(view, None)) if view.over else None,
        "has_replay": view.over and ruleset.replay and not ruleset.replay.objection(view),
        "rematch_url": reverse("table", args=[game.rematch_id]) if game.rematch_id else "",
    }
