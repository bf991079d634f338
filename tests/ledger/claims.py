"""Short ways to report made-up games."""

from django.urls import reverse
from django.utils import timezone

from companion.ledger.book import read_book
from companion.ledger.claims import cases, reporting
from companion.ledger.reports import Report, ReportedSortie
from companion.models import Enrolment
from tests.cast import Play
from tests.ledger.club import table
from tests.ledger.leagues import player


def duel(winner, loser, kills=0):
    sorties = (ReportedSortie(winner, "win", winner, kills=kills), ReportedSortie(loser, "loss", loser))
    return Report(timezone.localdate(), "Duel", "topgun", sorties)


def claimed(campaign, winner, loser, pairing=None, by="", kills=0):
    """Report a paper game, as its winner unless `by` says otherwise."""
    reporter = player(campaign, by or winner)
    return reporting.report_paper(campaign, reporter.pk, duel(winner, loser, kills), pairing and pairing.pk)


def played(campaign):
    """The standings of those who have a game that counts."""
    return [row for row in table(campaign) if row[1]]


def waiting(campaign):
    return cases.waiting_in(read_book(campaign))


def address(campaign, route="claim"):
    """One of the pages of the campaign's only waiting report."""
    [case] = waiting(campaign)
    return reverse(route, args=[campaign.pk, case.claim.pk])


def confirm(phone, campaign):
    [case] = waiting(campaign)
    return phone.post(address(campaign, "confirm-claim"), {"version": case.first.id}, follow=True)


def make_theirs(phone, campaign, name):
    phone.post(Enrolment.objects.get(player=player(campaign, name)).get_absolute_url())
    return phone


def finish(game):
    while not game.game.over:
        game.do("end")
    return game


def won_by_the_americans(phones=1, mission="mission-1"):
    """A finished game of Top Gun. With phones, seat 1 is American and the last seat Soviet."""
    game = Play("topgun", mission, phones=phones)
    game.do("end", result="american")
    assert (game.game.over, game.game.winner) == (True, "american")
    return game
