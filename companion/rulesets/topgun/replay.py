"""The debrief's replay: a picture of the mat for each turn, with the same in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from companion.rules.pieces import Plane
from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.positions import history
from companion.rules.topgun.positions.flight import Flight
from companion.rules.topgun.positions.hexes import Hex
from companion.rules.topgun.positions.history import Leg, Turn
from companion.rules.topgun.positions.words import place_in_words
from companion.rulesets.drawing import star
from companion.rulesets.replay import START, Replay, Scene
from companion.rulesets.topgun import mat_art, replay_words
from companion.rulesets.topgun.mat_art import HEX, Frame
from companion.rulesets.topgun.silhouettes import outline

TRAILS_MAP = "trails"
# With more planes than this, or longer call signs, the picture has room only for their numbers.
_MOST_NAMED, _LONGEST_NAMED = 6, 12
_TURNS_OF_WAKE = 2


def objection(view: Table) -> str:
    if not view.over:
        return "The fight can be replayed once the game is over."
    return "" if history.was_followed(view) else "The radar followed no move of this game, so there is none to replay."


def scenes(view: Table) -> list[Scene]:
    turns = history.turns_of(view)
    followed = [turn for turn in turns if turn.legs]
    if not followed:
        return []
    stage = _Stage(view, turns)
    listed = [stage.scene(turn) for turn in turns]
    return [stage.start(turns[0]), *listed] if turns[0].legs and turns[0].number == 1 else listed


class _Stage:
    """One frame holds the whole fight, so that the mat keeps still from turn to turn."""

    def __init__(self, view: Table, turns: Sequence[Turn]) -> None:
        self.view, self.turns, self.mat = view, turns, history.mat_of(view)
        flights = [leg.flight for turn in turns for leg in turn.legs.values()]
        self.frame = Frame.about(place for each in flights for place in (each.start.hex, *each.hexes, each.end.hex))
        # Planes and words keep their size on the screen, however much of the mat is in view.
        self.unit = self.frame.span / 100
        self.named = len(view.planes) <= _MOST_NAMED and all(len(p.name) <= _LONGEST_NAMED for p in view.planes)

    def start(self, first: Turn) -> Scene:
        places = [(leg.plane, leg.flight.start) for leg in first.legs.values()]
        legs = {plane.number: Leg(plane, place, Flight(place, (), place)) for plane, place in places}
        moves = [f"{self._title(plane)} starts at {place_in_words(place)}." for plane, place in places]
        return Scene(START, partial(self._picture, Turn(START, legs, [], [], [])), events=(), moves=moves)

    def scene(self, turn: Turn) -> Scene:
        events = list(replay_words.events(self.view, turn))
        moves = [self._move(leg, turn) for leg in turn.legs.values()]
        return Scene(
            turn=turn.number,
            draw=partial(self._picture, turn),
            events=events if turn.legs else ["The radar did not follow this turn.", *events],
            moves=moves,
            has_loss=bool(turn.lost),
        )

    def _move(self, leg: Leg, turn: Turn) -> str:
        why = sheet.why_of(leg.plane, turn.number)
        return f"{self._title(leg.plane)} {replay_words.move(self.view, leg, turn)}." + (f" “{why}”" if why else "")

    def _title(self, plane: Plane) -> str:
        return plane.name if self.named else f"{plane} ({plane.number})"

    def _side(self, plane: Plane) -> int:
        return [side.key for side in self.view.terms.sides].index(plane.side)

    def _picture(self, turn: Turn) -> str:
        ground = mat_art.ground(self.mat, self.frame, numbered=False, heights=self.view.charts.on("elevation"))
        trails = (self._trail(leg, "trail", 0.6) for leg in turn.legs.values() if leg.flight.start != leg.flight.end)
        jets = (self._jet(leg) for leg in turn.legs.values())
        bursts = self._bursts(turn, "burst", max(10, 1.4 * HEX / self.unit))
        outcome = f'<g class="aftermath">{"".join((*self._shots(turn), *bursts, *self._tags(turn)))}</g>'
        label = f"The mat in turn {turn.number}." if turn.number else "The mat at the start."
        me = self.view.me
        from_the_north = me is not None and me.side == self.view.terms.sides[1].key
        parts = (ground, *self._past(turn), *trails, *jets, outcome)
        return mat_art.picture(self.frame, *parts, label=f"{label} The lists say the same.", upside_down=from_the_north)

    def _trail(self, leg: Leg, kind: str, width: float) -> str:
        return mat_art.trail(leg.flight, self._side(leg.plane), kind, round(width * self.unit, 1))

    def _past(self, turn: Turn) -> Iterator[str]:
        """Faintly, the last turns' trails and every wreck."""
        for earlier in self.turns:
            if 0 < turn.number - earlier.number <= _TURNS_OF_WAKE:
                yield from (self._trail(leg, "wake", 0.4) for leg in earlier.legs.values())
            if earlier.number < turn.number:
                yield from self._bursts(earlier, "wreck", 4)

    def _bursts(self, turn: Turn, kind: str, size: float) -> Iterator[str]:
        for plane, _ in turn.lost:
            if leg := turn.legs.get(plane.number):
                burst = star(*mat_art.centre(leg.flight.end), size * self.unit)
                yield f'<path class="{kind} side-{self._side(plane)}" d="{burst}"/>'

    def _jet(self, leg: Leg) -> str:
        flight, scale = leg.flight, max(0.9 * HEX, 6 * self.unit) / 16
        side, shape = self._side(leg.plane), outline(leg.plane.type)
        jet = f'<path class="jet side-{side}" d="{shape}" fill="currentColor" transform="scale({scale:.2f})"/>'
        line = mat_art.line_through([flight.start, *flight.hexes])
        glide = f""" class="glide" style="--along:path('{line}')\"""" if flight.hexes else ""
        return f'<g transform="{mat_art.standing_at(flight.end)}"{glide}>{jet}</g>'

    def _shots(self, turn: Turn) -> Iterator[str]:
        for fired in turn.shots:
            if fired.firer.number in turn.legs and fired.target.number in turn.legs:
                start, end = (turn.legs[plane.number].flight.end for plane in (fired.firer, fired.target))
                line = f'<path d="{mat_art.line_through([start, end])}"/>'
                ring = '<circle cx="{}" cy="{}" r="{:.0f}"/>'.format(
                    *mat_art.centre(end), max(HEX / 2, 3.6 * self.unit)
                )
                kind = "hit" if fired.hit else "miss"
                yield f'<g class="{kind}" style="--unit:{self.unit:.1f}px">{line}{ring if fired.hit else ""}</g>'

    def _tags(self, turn: Turn) -> Iterator[str]:
        in_hex: dict[Hex, list[Leg]] = defaultdict(list)
        for leg in turn.legs.values():
            in_hex[leg.flight.end.hex].append(leg)
        size = 3.4 * self.unit
        for place, legs in in_hex.items():
            for line, leg in enumerate(legs, 1):
                words = (leg.plane.name if self.named else str(leg.plane.number)) + (" spins" if leg.spinning else "")
                down = max(0.4 * HEX, 2.6 * self.unit) + line * size
                yield mat_art.tag(place, words, self._side(leg.plane), size, down=down)


REPLAY = Replay(objection=objection, scenes=scenes, printed_as=TRAILS_MAP)
