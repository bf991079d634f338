"""The whole state of a game as one immutable value. A rule takes a Table and returns the next one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from companion.rules.charts import Charts
from companion.rules.pieces import Attempts, Fate, Marker, Plane, Record, Score, Seat, Shown, Side, Status, Track
from companion.rules.refusals import Forbidden, Refusal
from companion.rules.sources import Source, weakest
from companion.rules.wording import side_in_a_sentence

if TYPE_CHECKING:
    from companion.rules.missions import Mission
    from companion.rules.rulebook import Rulebook

D = TypeVar("D")
EVERYONE = "all"
AGREED_RESULT = "agreed result"
# The table's marker in a game that began on one phone. Its value is the first turn on own phones.
OWN_PHONES_FROM = "own phones from"
# The table's marker in a game whose umpire may bring on no plane, since a campaign has dealt them all.
NO_NEW_PLANES = "no new planes"
# With its audience after it, the kind of the marker that holds an umpire's message. No other is kept from anyone.
MESSAGE = "message to "
# Methods look a plane up afresh, so a Plane taken from an earlier Table serves as well as its number.
Who = Plane | int


def side_audience(side: str) -> str:
    return f"side:{side}"


def seat_audience(seat: int) -> str:
    return f"seat:{seat}"


class Line(NamedTuple):
    audience: str
    text: str


@dataclass(frozen=True)
class Table:
    # The mission's key. Rules read the mission itself, from `terms`.
    mission: str
    charts: Charts
    sides: tuple[Side, ...]
    seats: tuple[Seat, ...]
    planes: tuple[Plane, ...] = ()
    turn: int = 1
    phase: str = ""
    over: bool = False
    winner: str = ""
    verdict: str = ""
    markers: Mapping[tuple[str, int], Marker] = field(default_factory=dict)
    scores: Mapping[str, Score] = field(default_factory=dict)
    # These four last for one action or one page: who acts or looks (None is a spectator), and what has been said.
    me: Seat | None = None
    forcing: bool = False
    lines: tuple[Line, ...] = ()
    secret_told: bool = False
    # Keyed as the markers that carry them.
    details: Mapping[tuple[str, int], object] = field(default_factory=dict)
    # By purpose and plane.
    attempts: Mapping[tuple[str, int], Attempts] = field(default_factory=dict)
    # The engine sets these two. Read them as `rulebook` and `terms`.
    own_rulebook: Rulebook | None = field(default=None, repr=False, compare=False)
    own_mission: Mission | None = field(default=None, repr=False, compare=False)

    # Reading

    @property
    def rulebook(self) -> Rulebook:
        """The game being played. A table put together by hand is played by the built-in game that has its charts."""
        if self.own_rulebook is None:
            from companion.rules.games import rulebook_with  # Not above, since every game imports this module.

            return rulebook_with(self.charts)
        return self.own_rulebook

    @property
    def terms(self) -> Mission:
        """The mission as it stood when the game began. A table put together by hand has the built-in one."""
        return self.own_mission or self.rulebook.mission[self.mission]

    def find_plane(self, number: int) -> Plane | None:
        return next((plane for plane in self.planes if plane.number == number), None)

    def plane(self, who: Who) -> Plane:
        number = _number(who)
        for plane in self.planes:
            if plane.number == number:
                return plane
        raise Refusal("There is no such plane in this game.")

    def planes_of(self, side: str) -> list[Plane]:
        return [plane for plane in self.planes if plane.side == side]

    @property
    def flying(self) -> list[Plane]:
        return [plane for plane in self.planes if plane.flying]

    def enemies(self, plane: Plane) -> list[Plane]:
        """The other sides' planes that are flying in plain sight."""
        return [other for other in self.flying if other.side != plane.side and not other.hidden]

    def side_title(self, side: str) -> str:
        return dict(self.sides)[side]

    def the_side(self, side: str) -> str:
        """A side as a sentence names it, such as "the Soviet side" or "the Allies"."""
        return side_in_a_sentence(self.side_title(side))

    def side_place(self, side: str) -> int:
        """A side's place among the mission's, from 0, so that Green is green whoever else plays."""
        return [each.key for each in self.terms.sides].index(side)

    def vp(self, side: str) -> int:
        return sum(score.vp for score in self.scores.values() if score.side == side)

    def vp_shown(self, side: str) -> str:
        """A side's VP, marked if any of them are not by the printed figures."""
        source = weakest(*(score.source for score in self.scores.values() if score.side == side and score.vp))
        return f"{self.vp(side)} VP{source.mark}"

    def marker(self, kind: str, target: int = 0) -> Marker | None:
        return self.markers.get((kind, target))

    def detail(self, shape: type[D], kind: str, target: int = 0) -> D | None:
        """The details that one of the table's own markers carries; None if there is no such marker."""
        found = self.details.get((kind, target))
        return found if isinstance(found, shape) else None

    @property
    def scorekeeper(self) -> bool:
        """Whether one phone keeps this turn, with nothing secret entered."""
        return self.seats[0].scorekeeper or self.awaits_own_phones

    @property
    def awaits_own_phones(self) -> bool:
        """Whether the game has moved to own phones, but its host is still playing out a turn that began on one."""
        moved = self.markers.get((OWN_PHONES_FROM, 0))
        return moved is not None and self.turn < moved.value

    @property
    def umpire(self) -> Seat | None:
        """The umpire's seat, which is always the first."""
        return self.seats[0] if self.seats and self.seats[0].umpire else None

    def seat_of(self, plane: Plane) -> Seat:
        for seat in self.seats:
            if seat.number == plane.seat:
                return seat
        raise LookupError(f"{plane} has no seat.")

    def on_phone(self, plane: Plane) -> bool:
        """Whether the plane's own player enters its choices in secret, so that the others must wait for them."""
        return not self.scorekeeper and not self.seat_of(plane).on_paper

    def controls(self, plane: Plane) -> bool:
        """Whether `me` acts for this plane. The host keeps the books of seats that are on paper."""
        if self.me is None:
            return False
        if plane.seat == self.me.number:
            return True
        return self.me.host and (self.seat_of(plane).on_paper or self.awaits_own_phones)

    def may_act_for(self, plane: Plane) -> bool:
        """Whether `me` is allowed to. An umpire may step in for any plane, but is prompted only as `controls` says."""
        return self.controls(plane) or (self.me is not None and self.me.umpire)

    def known_record(self, plane: Plane, kind: str) -> Record | None:
        """This turn's record, unless it is kept from the umpire who is acting. A refusal may rest only on this."""
        record = plane.record(kind, self.turn)
        unsighted = self.me is not None and self.me.umpire and not self.me.sees_all and plane.seat != self.me.number
        return None if record and unsighted and record.shown is not Shown.OPEN else record

    # The log. Each method names an audience; there is no default.

    def announce(self, text: str) -> Table:
        return self._say(EVERYONE, text)

    def report(self, who: Who, text: str) -> Table:
        """Tell everyone who can see this plane."""
        plane = self.plane(who)
        return self._say(side_audience(plane.side) if plane.hidden else EVERYONE, text)

    def whisper(self, who: Who, text: str) -> Table:
        """Tell only this plane's seat."""
        return self._say(seat_audience(self.plane(who).seat), text)

    def _say(self, audience: str, text: str) -> Table:
        return replace(self, lines=(*self.lines, Line(audience, text)))

    def forbid(self, reason: str | None, secret_of: Who | None = None) -> Table:
        """Stop the action if there is a reason to, unless the players force it, which the log then shows."""
        if not reason:
            return self
        if not self.forcing:
            raise Forbidden(reason)
        text = f"Overruled: {reason}"
        return self.announce(text) if secret_of is None else self.whisper(secret_of, text)

    # Record sheets

    def update(self, who: Who, **changes: Any) -> Table:
        new = replace(self.plane(who), **changes)
        return replace(self, planes=tuple(new if plane.number == new.number else plane for plane in self.planes))

    def add_track(
        self, who: Who, name: str, capacity: int, source: Source = Source.PRINTED, value: int | None = None
    ) -> Table:
        """Give the plane a row of boxes, full unless `value` says otherwise."""
        track = Track(capacity if value is None else value, capacity, source)
        return self.update(who, tracks={**self.plane(who).tracks, name: track})

    def set_track(self, who: Who, name: str, value: int) -> Table:
        tracks = self.plane(who).tracks
        return self.update(who, tracks={**tracks, name: tracks[name]._replace(value=max(0, value))})

    def spend(self, who: Who, name: str, amount: int = 1) -> Table:
        """Take from a track, stopping at 0. A forced shot may spend from a track that the plane lacks."""
        plane = self.plane(who)
        return self.set_track(who, name, plane.count(name) - amount) if name in plane.tracks else self

    def mark(
        self,
        who: Who,
        kind: str,
        target: Who = 0,
        value: int = 0,
        text: str = "",
        since: int = 0,
        details: object = None,
    ) -> Table:
        """Give the plane a marker. `details` is an instance of one of the classes that the rulebook lists."""
        plane, marker = self.plane(who), Marker(kind, _number(target), since or self.turn, value, text)
        markers = {**plane.markers, (kind, marker.target): marker}
        return self.update(who, markers=markers, details=_with_details(plane.details, marker, details))

    def unmark(self, who: Who, kind: str, target: Who | None = None) -> Table:
        """Remove the plane's markers of a kind: all of them, or the one on `target`."""
        plane = self.plane(who)
        markers, details = _without(plane.markers, kind, target), _without(plane.details, kind, target)
        return self.update(who, markers=markers, details=details)

    def write(self, who: Who, kind: str, data: Mapping[str, Any], shown: Shown) -> Table:
        """Write this turn's record of a kind. `data` is stored as JSON, so use lists and not tuples."""
        record = Record(self.turn, kind, data, shown)
        return self.update(who, records={**self.plane(who).records, (self.turn, kind): record})

    def erase(self, who: Who, kind: str) -> Table:
        records = self.plane(who).records
        return self.update(who, records={key: record for key, record in records.items() if key != (self.turn, kind)})

    def reveal(self, kind: str) -> Table:
        """Open this turn's records of a kind to everyone."""
        table = self
        for plane in self.planes:
            if (record := plane.record(kind, self.turn)) and record.shown is not Shown.OPEN:
                table = table.write(plane, kind, record.data, Shown.OPEN).told_secret()
        return table

    def told_secret(self) -> Table:
        """Note that this action showed a secret, which only the host may then take back."""
        return replace(self, secret_told=True)

    def destroy(self, who: Who, fate: Fate = Fate.KILLED) -> Table:
        return self.update(who, status=Status.DESTROYED, fate=fate)

    # The game as a whole

    def note(self, kind: str, target: Who = 0, value: int = 0, text: str = "", details: object = None) -> Table:
        """Set a public marker that belongs to no one plane."""
        marker = Marker(kind, _number(target), self.turn, value, text)
        markers = {**self.markers, (kind, marker.target): marker}
        return replace(self, markers=markers, details=_with_details(self.details, marker, details))

    def unnote(self, kind: str, target: Who | None = None) -> Table:
        return replace(self, markers=_without(self.markers, kind, target), details=_without(self.details, kind, target))

    # These three alone change a side's VP, and each says so, so that the log always adds up to the score.

    def award(self, score: Score) -> Table:
        """Add a score, unless its key has scored already."""
        if score.key in self.scores:
            return self
        order = 1 + max((old.order for old in self.scores.values()), default=0)
        table = replace(self, scores={**self.scores, score.key: score._replace(order=order)})
        return table._announce_points(score, score.vp, score.reason)

    def rescore(self, key: str, vp: int, source: Source) -> Table:
        old = self.scores[key]
        new = old._replace(vp=vp, source=source)
        table = replace(self, scores={**self.scores, key: new})
        return table._announce_points(new, vp - old.vp, f"“{old.reason}” is now worth {vp}")

    def withdraw(self, key: str) -> Table:
        if key not in self.scores:
            return self
        old = self.scores[key]
        table = replace(self, scores={name: score for name, score in self.scores.items() if name != key})
        return table._announce_points(old, -old.vp, f"“{old.reason}” is taken back")

    def _announce_points(self, score: Score, vp: int, why: str) -> Table:
        if not vp:
            return self
        return self.announce(f"{vp:+d} VP{score.source.mark} for {self.the_side(score.side)}: {why}.")

    def at(self, phase: str) -> Table:
        return replace(self, phase=phase)

    def next_turn(self, phase: str = "") -> Table:
        return replace(self, turn=self.turn + 1, phase=phase).announce(f"Turn {self.turn + 1} begins.")

    def finish(self, winner: str, verdict: str) -> Table:
        """End the game; an empty `winner` is a draw. A result that the players agreed overrides the rules'."""
        if agreed := self.marker(AGREED_RESULT):
            winner, verdict = agreed.text, "The players agreed the result."
        headline = f"Victory: {self.side_title(winner)}." if winner else "A draw."
        return replace(self, over=True, winner=winner, verdict=verdict).announce(f"{headline} {verdict}")

    def verdict_on_points(self) -> tuple[str, str]:
        """The key of the side with most VP, or nothing if the lead is shared, and the reason in words."""
        points = sorted(((self.vp(side.key), side.key) for side in self.sides), reverse=True)
        (best, leader), (second, _) = points[:2]
        if best == second:
            return "", f"Level on {self.vp_shown(leader)}."
        return leader, f"Ahead on points, {self.vp_shown(leader)} to {second}."

    def finish_on_points(self) -> Table:
        winner, verdict = self.verdict_on_points()
        return self.finish(winner, verdict)


def kill_key(victim: Who) -> str:
    """The key of the score for downing a plane."""
    return f"kill {_number(victim)}"


def _number(who: Who) -> int:
    return who if isinstance(who, int) else who.number


def _without(held: Mapping[tuple[str, int], D], kind: str, target: Who | None) -> dict[tuple[str, int], D]:
    """Markers or details, less those of a kind: all of them, or the one on `target`."""
    return {
        (its_kind, its_target): item
        for (its_kind, its_target), item in held.items()
        if its_kind != kind or (target is not None and its_target != _number(target))
    }


def _with_details(
    held: Mapping[tuple[str, int], object], marker: Marker, details: object
) -> dict[tuple[str, int], object]:
    others = _without(held, marker.kind, marker.target)
    return others if details is None else {**others, (marker.kind, marker.target): details}
