"""Every route, walked by everyone who might come to it. A new route must be given its place here."""

import re

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from companion.ledger import campaigns, posting
from companion.ledger.league import enrolling
from companion.ledger.posting import Crew
from companion.models import Enrolment, Game, Pilot
from companion.play import library, seats
from companion.urls import urlpatterns
from tests.ledger.claims import claimed
from tests.ledger.leagues import phone_of, player
from tests.rules.topgun.sorties import Sortie

pytestmark = pytest.mark.django_db
SEATED_ROLES = ("stranger", "spectator", "other seat", "seat", "host", "organiser")
STRANGER, SPECTATOR, OTHER_SEAT, SEAT, HOST, ORGANISER = SEATED_ROLES
# Phones that have opened a personal link: the player whom the address names, their opponent in the open pairing,
# another player of the season, a player of another season, and a phone whose link has been replaced.
LINKED_ROLES = ("member", "opponent", "other member", "outsider", "former phone")
MEMBER, OPPONENT, OTHER_MEMBER, OUTSIDER, FORMER_PHONE = LINKED_ROLES
ROLES = (*SEATED_ROLES, *LINKED_ROLES)
ALL, PLAYERS, NOBODY = set(ROLES), {OTHER_SEAT, SEAT, HOST}, set()
ONLY_ORGANISERS = ({ORGANISER}, {ORGANISER})
# Route to (who may GET it, who may POST to it). Any other route is open to read and takes no POST.
ACCESS = {
    "join/": (NOBODY, ALL),
    "new/<rules>/<key>/": (ALL, ALL),
    "games/<game_id>/do/<action>/": ({SEAT}, {SEAT}),
    "games/<game_id>/undo/": (NOBODY, {SEAT, HOST}),
    "games/<game_id>/redo/": (NOBODY, PLAYERS),
    "games/<game_id>/bandit/": (NOBODY, PLAYERS),
    "games/<game_id>/bandit/dice/": (PLAYERS, PLAYERS),
    "first-flight/<rules>/": (ALL, ALL),
    "test-flight/<rules>/<key>/": (ALL, ALL),
    "test-flight/<rules>/<key>/stop/": (NOBODY, ALL),
    "games/<game_id>/coach/": (NOBODY, ALL),
    "games/<game_id>/rematch/": (NOBODY, PLAYERS),
    "games/<game_id>/rematch/set-up/": (PLAYERS, PLAYERS),
    "games/<game_id>/seat/<key>/": (ALL, ALL),
    "games/<game_id>/sit/": (NOBODY, ALL),
    "games/<game_id>/players/": (ALL, {HOST, ORGANISER}),
    "games/<game_id>/players/cards.<format>": ({HOST}, NOBODY),
    "games/<game_id>/card/<number>/": (ALL, ALL),
    "games/<game_id>/own-phones/": ({HOST}, {HOST}),
    "games/<game_id>/results/": ({HOST}, {HOST}),
    "games/<game_id>/delete/": ({HOST, ORGANISER}, {HOST, ORGANISER}),
    "games/<game_id>/post/": (ALL, {ORGANISER}),
    "games/<game_id>/reopen/": ONLY_ORGANISERS,
    # Nobody seated here is a player of a season.
    "games/<game_id>/pilot/": (NOBODY, NOBODY),
    **{
        f"campaigns/<campaign_id>/play/<pairing_id>/{chosen}": ({MEMBER, OPPONENT}, {MEMBER, OPPONENT})
        for chosen in ("", "<rules>/<key>/")
    },
    "me/<key>/": (ALL, ALL),
    "campaigns/<campaign_id>/forget-phone/": (NOBODY, ALL),
    "campaigns/<campaign_id>/members/<player_id>/drop-out/": ({MEMBER, ORGANISER}, {MEMBER, ORGANISER}),
    "campaigns/<campaign_id>/cards.<format>": ({ORGANISER}, NOBODY),
    "campaigns/<campaign_id>/players/<player_id>/card.<format>": ({ORGANISER}, NOBODY),
    **{
        f"campaigns/<campaign_id>/{page}/": ONLY_ORGANISERS
        for page in (
            "enrol",
            "points",
            "players/<player_id>/link",
            "rounds/new",
            "rounds/<round_number>/change",
            "rounds/<round_number>/tables/new",
            "tables/<pairing_id>/change",
        )
    },
    # The waiting report is the member's, of the open pairing.
    "games/<game_id>/report/": (NOBODY, NOBODY),
    "campaigns/<campaign_id>/report/": ({MEMBER, OPPONENT, OTHER_MEMBER},) * 2,
    "campaigns/<campaign_id>/report/<pairing_id>/": ({MEMBER, OPPONENT},) * 2,
    **{
        f"campaigns/<campaign_id>/reports/<claim_id>/{page}": access
        for page, access in {
            "": ({MEMBER, OPPONENT, ORGANISER}, NOBODY),
            "confirm/": (NOBODY, {OPPONENT}),
            "disagree/": ({OPPONENT}, {OPPONENT}),
            "correct/": ({MEMBER}, {MEMBER}),
            "withdraw/": (NOBODY, {MEMBER}),
            "uphold/": (NOBODY, {ORGANISER}),
            "settle/": ONLY_ORGANISERS,
            "dismiss/": (NOBODY, {ORGANISER}),
        }.items()
    },
    "club/queue/": ({ORGANISER}, NOBODY),
    "club/queue/dismiss/": (NOBODY, {ORGANISER}),
    "campaigns/new/": ONLY_ORGANISERS,
    **{
        f"campaigns/<campaign_id>/{page}/": ONLY_ORGANISERS
        for page in ("settings", "delete", "players", "players/<player_id>", "next", "results/new", "import")
    },
    "campaigns/<campaign_id>/call-off/<game_id>/": ONLY_ORGANISERS,
    **{
        f"campaigns/<campaign_id>/plan/{page}/": ONLY_ORGANISERS
        for page in ("rules", "add", "<number>", "<number>/mission")
    },
    **{
        f"campaigns/<campaign_id>/{who}/merge/{other}": ONLY_ORGANISERS
        for who in ("players/<player_id>", "pilots/<pilot_id>")
        for other in ("", "<other_id>/")
    },
    **{
        f"campaigns/<campaign_id>/results/<result_id>/{verb}/": ONLY_ORGANISERS
        for verb in ("correct", "void", "restore")
    },
    "campaigns/<campaign_id>/results/<result_id>/write-up/": ({MEMBER, OPPONENT, ORGANISER},) * 2,
    **{f"campaigns/<campaign_id>/{page}": ({ORGANISER}, NOBODY) for page in ("publish/", "site.zip")},
    "design/<rules>/": (ALL, ALL),
    "games/<game_id>/design/": (NOBODY, ALL),
    "design/<rules>/<key>/": ({SEAT}, NOBODY),
    "design/<rules>/<key>/undo/": (NOBODY, {SEAT}),
    **{f"design/<rules>/<key>/<part>/{at}": ({SEAT}, {SEAT}) for at in ("", "<at>/")},
    "library/import/": ONLY_ORGANISERS,
    # The mission here is an offer from the phone of the seat.
    "library/<rules>/<key>/offer/": (NOBODY, {SEAT}),
    "library/<rules>/<key>/keep/": (NOBODY, {ORGANISER}),
    "library/<rules>/<key>/decline/": (NOBODY, {ORGANISER}),
    "library/<rules>/<key>/delete/": ({SEAT, ORGANISER}, {SEAT, ORGANISER}),
    "club/free-seats/": (NOBODY, {ORGANISER}),
    "club/sign-in/": (ALL, ALL),
    "club/sign-out/": (NOBODY, ALL),
    "club/invitation/<token>/": (ALL, ALL),
    **{f"club/{page}/": ONLY_ORGANISERS for page in ("organisers", "password", "import-charts", "backups")},
    **{f"club/{page}": ({ORGANISER}, NOBODY) for page in ("games/", "backup/", "backups/<name>")},
    "club/charts/<rules>/": ONLY_ORGANISERS,
    "club/charts/<rules>/<key>/": ONLY_ORGANISERS,
}
ROUTES = [re.sub(r"<\w+:", "<", str(route.pattern)) for route in urlpatterns]


@pytest.fixture
def club():
    """A game in which seat 2 has just plotted plane 2, a posted result, and a client for each role."""
    play, finished = Sortie("mission-2", phones=2), Sortie("mission-1")
    finished.do("end")
    season = campaigns.create_campaign("Made-up season")
    result = posting.post_game(finished.id, season, {1: Crew("A", "Jinx"), 2: Crew("B", "Anvil")})
    clients = {HOST: play.browser(1), SEAT: play.browser(2), OTHER_SEAT: play.browser(3), STRANGER: Client()}
    clients |= {SPECTATOR: Sortie("mission-1").browser(), ORGANISER: Client()}
    clients[ORGANISER].force_login(User.objects.create_user("organiser"), "django.contrib.auth.backends.ModelBackend")
    enrolling.enrol(season, ["A", "B", "C"])
    enrolling.enrol(elsewhere := campaigns.create_campaign("Another made-up season"), ["A"])
    member, opponent = player(season, "A"), player(season, "B")
    clients[FORMER_PHONE] = phone_of(season, "A")
    enrolling.replace_link(season, member.pk)
    clients |= {MEMBER: phone_of(season, "A"), OPPONENT: phone_of(season, "B"), OTHER_MEMBER: phone_of(season, "C")}
    clients[OUTSIDER] = phone_of(elsewhere, "A")
    first_round = season.rounds.create(number=1, method="by-hand")
    pairing = first_round.pairings.create(table=1, player=member, opponent=opponent, after_result=result.pk)
    plotted = play.do("plot", 2, code="3-2")
    values = {
        "game_id": play.id,
        "action": "plot",
        "rules": "topgun",
        "slug": "tailing",
        "format": "html",
        "number": 4,
        "part": "forces",
        "at": 1,
        "job": "0" * 32,
        "token": "0" * 32,
        "campaign_id": season.pk,
        "result_id": result.pk,
        "player_id": member.pk,
        "other_id": opponent.pk,
        "pairing_id": pairing.pk,
        "claim_id": claimed(season, "A", "B", pairing).claim.pk,
        "round_number": first_round.number,
        "pilot_id": Pilot.objects.first().pk,
    }
    keys = {"new": "mission-1", "rules": "landing", "club": "landing", "games": play.game.seats.get(number=4).key}
    designer = library.Owner(seats.digest_of(clients[SEAT].cookies["kneeboard-phone"].value))
    library.offer(draft := library.new_draft(play.ruleset, play.table.terms, designer))
    keys["me"] = Enrolment.objects.get(player=member).key
    keys["library"] = keys["design"] = draft.key
    names = {"print": "sheet", "games": "sheets", "club": "daily.kneeboard"}
    posted = {"plane": 2, "code": "5-2", "entry": plotted.key, "do": "free 4"}

    def address(route):
        part = route.split("/")[0]
        known = {**values, "key": keys.get(part), "name": names.get(part)}
        return "/" + re.sub(r"<(\w+)>", lambda found: str(known[found[1]]), route)

    return clients, address, posted, play


def is_let_in(answer):
    assert answer.status_code < 500
    to_sign_in = answer.status_code == 302 and answer.url.startswith("/club/sign-in/?next=")
    return answer.status_code not in (403, 405) and not to_sign_in


@pytest.mark.parametrize("route", ROUTES)
def test_who_is_let_in(club, route):
    clients, address, posted, play = club
    readers, writers, before = set(), set(), play.rows()
    for role, client in clients.items():
        with transaction.atomic():
            if is_let_in(client.get(address(route), {"plane": 2})):
                readers.add(role)
            transaction.set_rollback(True)
        with transaction.atomic():
            if is_let_in(client.post(address(route), posted)):
                writers.add(role)
            if not Game.objects.filter(pk=play.id).exists() or play.rows() != before:
                assert role in ACCESS[route][1]
            elif route.endswith("<game_id>/undo/"):
                writers.discard(role)
            transaction.set_rollback(True)
    expected_readers, expected_writers = ACCESS.get(route, (ALL, NOBODY))
    assert (readers, writers) == (expected_readers, expected_writers)


def test_every_post_needs_a_csrf_token(club):
    clients, address, posted, _ = club
    forger = Client(enforce_csrf_checks=True)
    forger.cookies.update({**clients[HOST].cookies, **clients[ORGANISER].cookies})
    for route in ROUTES:
        assert "Reload the page" in forger.post(address(route), posted).text, route


def test_the_access_table_names_only_real_routes():
    assert set(ACCESS) <= set(ROUTES)


def test_a_seats_key_and_cookie_are_long_and_the_cookie_is_stored_only_as_a_digest(club):
    clients, _, _, play = club
    cookie = clients[HOST].cookies["kneeboard-phone"]
    assert (len(cookie.value), cookie["httponly"]) == (32, True)
    assert {len(seat.key) for seat in play.game.seats.all()} == {32}
    assert play.game.phones.get(seat__number=1).digest == seats.digest_of(cookie.value) != cookie.value
