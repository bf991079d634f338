"""Short ways to run a made-up league."""

import datetime

from django.test import Client

from companion.ledger import recording
from companion.ledger.book import read_book
from companion.ledger.league.schedule import schedule_of
from companion.ledger.reports import Report, ReportedSortie
from companion.models import Enrolment

NAMES = ("Ann", "Bo", "Cy", "Dee", "Ewa")


def player(campaign, name):
    return campaign.players.get(name=name)


def phone_of(campaign, name):
    """A phone that has opened this player's personal link."""
    phone = Client()
    phone.get(Enrolment.objects.get(player=player(campaign, name)).get_absolute_url())
    return phone


def schedule(campaign):
    return schedule_of(read_book(campaign))


def drawn(campaign, number):
    """A round's pairs of names, with None for a bye's opponent."""
    meetings = schedule(campaign).numbered(number).meetings
    return [(meeting.player.name, meeting.opponent and meeting.opponent.name) for meeting in meetings]


def beat(campaign, winner, loser, draw=False, kills=0):
    """Enter a paper game between two players."""
    sorties = (
        ReportedSortie("Blue", "draw" if draw else "win", winner, kills=kills),
        ReportedSortie("Red", "draw" if draw else "loss", loser),
    )
    report = Report(datetime.date(2026, 3, 14), "Duel", "topgun", sorties)
    return recording.enter(campaign, report, recording.Signature("Ada"))


def play_round(campaign, number):
    """Finish a round, in which the earlier name in the alphabet wins each game."""
    for meeting in schedule(campaign).numbered(number).meetings:
        if meeting.is_open:
            beat(campaign, *sorted(each.name for each in meeting.players))
