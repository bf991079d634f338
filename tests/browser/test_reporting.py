"""Players report games within their tap budgets, and an organiser settles a dispute."""

import json

import pytest

from tests.servers import Server

SEED = """
import json
from companion.ledger.campaigns import create_campaign, enlist
from companion.models import Enrolment
from tests.ledger.claims import won_by_the_americans
from tests.ledger.nights import pair, season_of
season = season_of("Ann", "Bo", "Cy", "Dee", "Ewa", name="Made-up winter league")
pair(season, "Ann", "Bo", "topgun", "mission-1")
pair(season, "Cy", "Dee", "topgun", "mission-3")
cowboys = create_campaign("Made-up Cowboys", "cowboys")
for crew in ("Bea american Duchess", "Cal american Sparks", "Ivo soviet Bear"):
    enlist(cowboys, *crew.split())
links = {each.player.name: each.get_absolute_url() for each in Enrolment.objects.all()}
games = [won_by_the_americans(phones=0) for _ in range(3)]
print(json.dumps(links | {"seat": games[0].game.seats.get().get_absolute_url()}))
"""


@pytest.fixture
def club(data):
    with Server(data) as running:
        running.links = json.loads(running.seed(SEED))
        yield running


@pytest.fixture
def phone_of(club, new_phone):
    return lambda name: new_phone(club.url).open(club.links[name])


def test_a_game_on_phones_is_reported_in_two_taps_and_confirmed_at_the_debrief(club, phone_of):
    ann, bo = phone_of("Ann"), phone_of("Bo")
    for phone, label in ((ann, "Start"), (bo, "Take my seat")):
        phone.open().tap("Play", ".tonight")
        phone.tap(label)
    for label in ("Menu", "End the game"):
        ann.tap(label)
    ann.choose("result", "american")
    ann.tap("#confirm")
    ann.sees("Report the result")
    ann.check("report-debrief")
    ann.open().check_layout("report-home-finished")
    ann.counting()
    ann.tap("Report the result")
    ann.check("report-offer")
    ann.tap("Report it")
    assert ann.counting() == 2
    ann.sees("It counts once Bo or an organiser confirms it")
    ann.check_layout("report-waiting")
    bo.sees("Confirm the result")
    bo.tap("Confirm the result")
    bo.check_layout("report-to-confirm")
    bo.tap("Confirm")
    bo.sees("Reported by Ann, and confirmed by Bo")

    ewa = phone_of("Ewa").open(club.links["seat"])
    ewa.tap("Report the result")
    ewa.check("report-one-phone")


def test_paper_games_take_at_most_five_taps_and_an_organiser_settles_a_dispute(club, phone_of, new_phone):
    cy, dee, ewa, bea = map(phone_of, ("Cy", "Dee", "Ewa", "Bea"))
    cy.check("report-home")
    for label in ("Report a paper game", "I won"):
        cy.tap(label)
    cy.check("report-paper")
    cy.tap("Report it")
    assert cy.counting() == 3
    ewa.tap("Report a friendly")
    for label in ("Dee", "Gnatz", "They won"):
        ewa.tap(label)
    ewa.check("report-friendly")
    ewa.tap("Report it")
    ewa.sees("Dee beat Ewa")
    assert ewa.counting() == 5
    bea.tap("Report a paper game")
    bea.check("report-cowboys")

    dee.open().check("report-home-to-confirm")
    for label in ("Disagree", "I won", "Kills, VP", "#add-1"):
        dee.tap(label)
    dee.fill(words="His last shot was out of range.", pilot_1="Bear", kills_1=1, kills_2=1)
    dee.check("report-disagree")
    dee.tap("Send my version")
    dee.check_layout("report-dispute")
    cy.open().sees("Disputed: Cy against Dee")
    cy.check_layout("report-home-disputed")

    organiser = new_phone(club.url).open(club.invitation)
    organiser.fill(username="Ada", password="tailhook 42")
    organiser.tap("Become an organiser")
    organiser.open().check_layout("report-home-organiser")
    organiser.tap("Results waiting: 5")
    organiser.check("report-queue")
    organiser.tap("Disputed")
    organiser.check("report-settling")
    organiser.tap("Count Dee's version")
    organiser.tap("Confirm")
    organiser.tap("Dismiss these 3")
    organiser.sees("Nothing is waiting")
