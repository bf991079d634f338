"""The form in which a player tells how a game went. Who won is all that it needs."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils import timezone

from companion.ledger import reports
from companion.ledger.claims.versions import Party, parties_of
from companion.ledger.names import LONGEST_REASON, LONGEST_TITLE
from companion.ledger.reports import WIN, Report, ReportedSortie, outcome_for
from companion.rules.pieces import Fate
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.fields import Chips, Choice
from companion.rulesets.forms import ChipForm, as_query
from companion.views.access import whole_number
from companion.views.campaigns.common import Day, Name
from companion.views.campaigns.result_form import DRAWN, figure_field

ABSENT = "absent"
# Stands for the other player of a friendly until they are chosen.
SOMEBODY = "Your opponent"
_CELLS = ("pilot", "kills", "vp", "fate")


class Asked(NamedTuple):
    """What the form asks besides who won and the figures."""

    # Names by id, for a friendly.
    opponents: tuple[Choice, ...] = ()
    # Whether the players chose what to play.
    rules: bool = False
    absences: bool = False
    # The label of a line of free words.
    words: str = ""


class Row(NamedTuple):
    """One sortie's fields. `place` is that of the sortie in the starting report that it is, or that it joins."""

    place: int
    sortie: ReportedSortie
    suffix: str
    is_extra: bool


class VersionForm(ChipForm):
    """It starts from a report, whose sides and players it keeps. `extra` lists the sorties that have another added."""

    def __init__(self, data: Mapping[str, Any] | None, start: Report, me: str, asked: Asked, words: str = "") -> None:
        self.start, self.me, self.asked = start, me, asked
        self.parties = parties_of(start)
        query = as_query(self._filled_in() | {"words": words} if data is None else data)
        places = [whole_number(place) for place in query.get("extra", "").split()]
        self.growing = "add" in query or "preview" in query
        if "add" in query:
            places.append(whole_number(query.get("add")))
        room = reports.MOST_FLIGHTS - len(start.sorties)
        self.extra = [place for place in places if 0 <= place < len(start.sorties)][:room]
        self.has_room = len(self.extra) < room
        self.rows = [Row(place, sortie, f"_{place}", False) for place, sortie in enumerate(start.sorties)]
        for number, place in enumerate(self.extra, len(start.sorties)):
            same = start.sorties[place]
            self.rows.append(Row(place, ReportedSortie(same.side, same.outcome, same.player), f"_{number}", True))
        super().__init__(query)

    @property
    def basis(self) -> str:
        """What the fields' names stand for. A form that was drawn for another game or other players is not read."""
        crews = [(sortie.side, sortie.player, sortie.plane) for sortie in self.start.sorties]
        return sha256(repr((self.start.stage, self.start.mission, crews)).encode()).hexdigest()[:16]

    def _filled_in(self) -> dict[str, Any]:
        start = self.start
        data: dict[str, Any] = {"date": start.date.isoformat(), "title": start.title, "rules": start.rules}
        if all(party.outcome for party in self.parties):
            winners = (str(place) for place, party in enumerate(self.parties) if party.outcome == WIN)
            data["winner"] = next(winners, DRAWN)
        for place, sortie in enumerate(start.sorties):
            data |= {f"{name}_{place}": value for name in _CELLS if (value := getattr(sortie, name))}
        return data

    def build(self) -> None:
        if self.asked.opponents:
            self.add("opponent", Chips("Whom did you play?", self.asked.opponents))
        if self.asked.rules:
            self.add(
                "rules", Chips("Which game?", {key: each.title for key, each in RULESETS.items()}, self.start.rules)
            )
            self.add("title", Name("Name of the game", longest=LONGEST_TITLE))
        ways = [self._way(place, party) for place, party in enumerate(self.parties)]
        ways.sort(key=lambda way: self.me not in self.parties[int(way.value)].players)
        self.add("winner", Chips("Who won?", [*ways, Choice(DRAWN, "A draw")]))
        self.fields["winner"].error_messages["required"] = "Tap who won."
        self.add("date", Day())
        self.fields["date"].required = False
        if self.asked.words:
            self.add("words", Name(self.asked.words, longest=LONGEST_REASON))
        for row in self.rows:
            self._add_row(row)

    def _way(self, place: int, party: Party) -> Choice:
        if self.me in party.players:
            who = "I" if len(party.players) == 1 else "We"
        else:
            who = "They" if party.players == [SOMEBODY] and self.asked.opponents else party.who
        return Choice(str(place), f"{who} won", "" if party.side in (*party.players, party.who) else party.side)

    def _add_row(self, row: Row) -> None:
        fates = [(fate.value, fate.capitalize()) for fate in Fate]
        if self.asked.absences and row.sortie.player not in ("", self.me):
            fates.append((ABSENT, "Did not fly"))
        if row.sortie.player:
            self.add(f"pilot{row.suffix}", Name("Call sign", among="pilots"))
        self.add(f"kills{row.suffix}", figure_field("Kills", 0, reports.MOST_KILLS))
        self.add(f"vp{row.suffix}", figure_field("VP", -reports.MOST_VP, reports.MOST_VP))
        if row.sortie.player or row.sortie.aircraft:
            self.add(f"fate{row.suffix}", forms.ChoiceField(label="Fate", choices=fates, required=False))

    def clean_date(self) -> datetime.date:
        date: datetime.date = self.cleaned_data["date"] or self.start.date
        # The phone's day may be one ahead of the server's.
        if date > max(self.start.date, timezone.localdate() + datetime.timedelta(days=1)):
            raise forms.ValidationError("That day has not come yet. Give the day on which you played.")
        return date

    @property
    def shows_figures(self) -> bool:
        """They are folded away until there are some, or one is at fault. A set mission is won on them."""
        typed = (self.data.get(f"{cell}{row.suffix}") for row in self.rows for cell in ("kills", "vp"))
        faulty = self.errors.keys() - {"opponent", "rules", "winner", "words", NON_FIELD_ERRORS}
        return bool(self.start.stage or self.extra or faulty or any(typed))

    def sides(self) -> list[dict[str, Any]]:
        """For each side, its rows with their fields, and the places of its players' first sorties."""
        sides = []
        for party in self.parties:
            rows = sorted((row for row in self.rows if row.sortie.side == party.side), key=lambda row: row.place)
            firsts = {row.sortie.player: row.place for row in reversed(rows) if row.sortie.player}
            drawn = [(row.sortie, [self[name] for name in self._names(row).values()]) for row in rows]
            sides.append({"party": party, "rows": drawn, "players": list(reversed(firsts.items()))})
        return sides

    def _names(self, row: Row) -> dict[str, str]:
        return {cell: cell + row.suffix for cell in _CELLS if cell + row.suffix in self.fields}

    def _sorties(self) -> Iterator[ReportedSortie]:
        for row in sorted(self.rows, key=lambda row: row.place):
            cells = {cell: self.cleaned_data[name] for cell, name in self._names(row).items()}
            told = row.sortie._replace(
                pilot=cells.get("pilot", ""),
                kills=cells["kills"] or 0,
                vp=cells["vp"] or 0,
                fate=cells.get("fate") or Fate.RETURNED.value,
            )
            if told.fate == ABSENT:
                if told.kills or told.vp:
                    raise Refusal(f"{told.player} has kills or VP, but is marked as not having flown.")
            elif told == row.sortie:
                if not row.is_extra:
                    yield told
            else:
                # Skill points follow from the rest, and a level was the pilot's.
                yield told._replace(skill_points=None, level=told.level if told.pilot == row.sortie.pilot else None)

    def report(self) -> Report:
        """The game as the valid form tells it. Raises Refusal."""
        data, sorties = self.cleaned_data, list(self._sorties())
        manned = {sortie.side for sortie in sorties}
        sorties += [ReportedSortie(party.side, "") for party in self.parties if party.side not in manned]
        winner = "" if data["winner"] == DRAWN else self.parties[int(data["winner"])].side
        sorties = [sortie._replace(outcome=outcome_for(sortie.side, winner)) for sortie in sorties]
        if self.asked.opponents:
            name = next(choice.label for choice in self.asked.opponents if choice.value == data["opponent"])
            other = self.parties[1].side
            sorties = [each._replace(side=name, player=name) if each.side == other else each for each in sorties]
        title, rules = data.get("title") or self.start.title, data.get("rules", self.start.rules)
        return replace(self.start.with_sorties(sorties), date=data["date"], title=title, rules=rules)
