"""The debrief's replay: a picture of the mat for each turn, with the same in words."""

from collections.abc import Sequence
from functools import partial

from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.positions import history
from companion.rules.topgun.positions.flight import Flight
from companion.rules.topgun.positions.history import Leg, Turn
from companion.rules.topgun.positions.words import place_in_words
from companion.rulesets.replay import START, Replay, Scene
from companion.rulesets.topgun import replay_picture, replay_words

TRAILS_MAP = "trails"


def objection(view: Table) -> str:
    if not view.over:
        return "The fight can be replayed once the game is over."
    return "" if history.was_followed(view) else "The radar followed no move of this game, so there is none to replay."


def scenes(view: Table) -> list[Scene]:
    turns = history.turns_of(view)
    if not any(turn.legs for turn in turns):
        return []
    listed = [_scene(view, turns, turn) for turn in turns]
    return [_start(view, turns[0]), *listed] if turns[0].legs and turns[0].number == 1 else listed


def _start(view: Table, first: Turn) -> Scene:
    places = [(leg.plane, leg.flight.start) for leg in first.legs.values()]
    legs = {plane.number: Leg(plane, place, Flight(place, (), place)) for plane, place in places}
    moves = [f"{plane} starts at {place_in_words(place)}." for plane, place in places]
    return Scene(START, partial(replay_picture.picture, view, [], Turn(START, legs, [], [], [])), moves)


def _scene(view: Table, turns: Sequence[Turn], turn: Turn) -> Scene:
    events = list(replay_words.events(view, turn))
    earlier = [each for each in turns if each.number < turn.number]
    return Scene(
        turn=turn.number,
        draw=partial(replay_picture.picture, view, earlier, turn),
        moves=[_move(view, leg, turn) for leg in turn.legs.values()],
        losses=replay_words.downfalls(view, turn),
        events=events if turn.legs else [*events, "The radar did not follow this turn."],
    )


def _move(view: Table, leg: Leg, turn: Turn) -> str:
    why = sheet.why_of(leg.plane, turn.number)
    return f"{leg.plane} {replay_words.move(view, leg, turn)}." + (f" {why}" if why else "")


REPLAY = Replay(objection=objection, scenes=scenes, printed_as=TRAILS_MAP)
