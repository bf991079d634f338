"""Short ways to play a made-up club night through its pages."""

import datetime
from html import unescape
from html.parser import HTMLParser

from django.urls import reverse
from django.utils.html import strip_tags

from companion.ledger import campaigns, recording
from companion.ledger.league import enrolling
from companion.ledger.league.rounds import Occasion
from companion.ledger.reports import Report, ReportedSortie
from companion.models import Pilot, Round
from companion.play import library, seats, store
from companion.play.perform import Command, perform
from companion.rulesets import RULESETS
from tests.ledger.leagues import player


def season_of(*names, name="Made-up season"):
    season = campaigns.create_campaign(name)
    enrolling.enrol(season, names)
    return season


def pair(season, first, second, rules="", mission="", bye="", date=None):
    """Draw a round with these two at table 3, and return their pairing."""
    row = Round(campaign=season, number=season.rounds.count() + 1, method="by-hand")
    Occasion(date, rules, library.find(RULESETS[rules], mission) if rules else None).set_on(row)
    row.save()
    if bye:
        row.pairings.create(player=player(season, bye))
    newest = max(season.results.values_list("pk", flat=True), default=0)
    players = {"player": player(season, first), "opponent": player(season, second)}
    return row.pairings.create(table=3, after_result=newest, **players)


def flew(season, name, call_sign, day=1, kills=0, fate="returned"):
    """Enter a paper game of that pilot's, and return the pilot's id as a form has it."""
    sorties = (
        ReportedSortie("Blue", "win", name, call_sign, kills=kills, fate=fate),
        ReportedSortie("Red", "loss", "Zed"),
    )
    recording.enter(season, Report(datetime.date(2026, 3, day), "Duel", "topgun", sorties), recording.Signature("Ada"))
    return str(Pilot.objects.get(player=player(season, name), call_sign=call_sign).pk)


def address(pairing):
    return reverse("play", args=[pairing.round.campaign_id, pairing.pk])


class _Inputs(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values = {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        said = dict(attrs)
        if tag == "input" and "name" in said and (said.get("type") not in ("radio", "checkbox") or "checked" in said):
            self.values[said["name"]] = said.get("value") or ""


def inputs(page):
    """What a browser would send of the page as it is drawn."""
    return _Inputs(page.text).values


def send(phone, path, page=None, **changes):
    """Send the form of a page, opened just now unless it is given, with these changes."""
    return phone.post(path, inputs(page or phone.get(path)) | changes)


def words(page):
    return " ".join(unescape(strip_tags(page.text)).split())


def table_of(game):
    return store.load(store.find_game(game.id))


def seat_of(phone, game):
    cookie = phone.cookies.get("kneeboard-phone")
    held = seats.seat_held(game.id, seats.digest_of(cookie.value)) if cookie else None
    return held.number if held else None


def do(game, action, plane=0, **choices):
    host = next(seat for seat in table_of(game).seats if seat.host)
    return perform(game.id, host.number, Command(action, plane, choices, force=True))


def finish(game, winner):
    """End the game, which takes a second step if there are landings."""
    while not table_of(game).over:
        do(game, "end", result=winner)
