"""Home's card, and Play: from a pairing to its one game."""

import datetime
import threading

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from companion.ledger import posting, recording
from companion.ledger.league import enrolling
from companion.ledger.recording import Signature
from companion.models import Assignment, Game, Pairing, Pilot
from companion.play import library
from companion.rulesets import RULESETS
from tests.ledger.leagues import beat, phone_of, player, schedule
from tests.ledger.nights import address, finish, pair, season_of, seat_of, send, table_of, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    return season_of("Ann", "Ewa", "Cy")


@pytest.fixture
def pairing(season):
    return pair(season, "Ann", "Ewa", "topgun", "mission-2", bye="Cy", date=datetime.date(2026, 3, 14))


@pytest.fixture
def ann(season):
    return phone_of(season, "Ann")


@pytest.fixture
def ewa(season):
    return phone_of(season, "Ewa")


def reported_on_paper(pairing):
    claim = pairing.round.campaign.claims.create(pairing=pairing)
    return claim.versions.create(player=pairing.opponent, date=pairing.round.date, title="Duel", rules="topgun")


def test_home_names_the_opponent_table_round_mission_and_side(season, pairing, ann, ewa):
    said = words(ann.get("/"))
    assert f"You against Ewa, table 3 Round 1 · Sat 14 Mar · {pairing.round.title} Your side: American" in said
    assert "You against Ann, table 3" in words(ewa.get("/"))
    assert "Your side: Soviet" in words(ewa.get("/"))
    assert "You have a bye in round 1" in words(phone_of(season, "Cy").get("/"))
    assert season.name not in words(Client().get("/"))


def test_the_first_to_tap_makes_the_game_and_the_other_finds_their_seat(pairing, ann, ewa):
    send(ewa, address(pairing))
    game = Game.objects.get()
    assert "Waiting for Ann" in words(ewa.get(game.get_absolute_url()))
    assert send(ann, address(pairing)).url == game.get_absolute_url()
    seats = [(seat.name, seat.side, seat.host, seat.taken) for seat in table_of(game).seats]
    assert seats == [("Ann", "american", False, True), ("Ewa", "soviet", True, True)]
    assert (Game.objects.count(), game.mission, Pairing.objects.get(pk=pairing.pk).game) == (1, "mission-2", game)
    assert ann.get(address(pairing)).url == game.get_absolute_url()


def test_two_open_forms_and_a_second_tap_make_one_game_with_each_players_own_pilot(pairing, ann, ewa):
    forms = {phone: phone.get(address(pairing)) for phone in (ann, ewa)}
    for phone, call_sign in ((ann, "Duchess"), (ann, "Duchess"), (ewa, "Bear")):
        send(phone, address(pairing), forms[phone], pilot_call_sign=call_sign)
    game = Game.objects.get()
    assert (seat_of(ann, game), seat_of(ewa, game)) == (1, 2)
    assert [plane.name for plane in table_of(game).planes] == ["Duchess", "F-14 B", "Bear", "MiG-28 B"]
    assert sorted(Pilot.objects.values_list("call_sign", flat=True)) == ["Bear", "Duchess"]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_both_tapping_at_once_make_one_game(pairing, ann, ewa):
    barrier, answers = threading.Barrier(2), []

    def tap(phone, form):
        barrier.wait()
        answers.append(send(phone, address(pairing), form))
        connection.close()

    threads = [threading.Thread(target=tap, args=(phone, phone.get(address(pairing)))) for phone in (ann, ewa)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    game = Game.objects.get()
    assert [answer.url for answer in answers] == [game.get_absolute_url()] * 2
    assert (seat_of(ann, game), seat_of(ewa, game)) == (1, 2)


def test_nobody_else_takes_a_reserved_seat_by_its_button_or_its_card(season, pairing, ann, ewa):
    send(ann, address(pairing))
    game = Game.objects.get()
    for phone in (Client(), phone_of(season, "Cy")):
        assert "Pick a seat" not in words(phone.get(game.get_absolute_url()))
        assert "kept for Ewa" in words(phone.post(f"/games/{game.id}/sit/", {"seat": 2, "name": "Ewa"}, follow=True))
        assert "kept for Ewa" in words(phone.post(f"/games/{game.id}/card/2/"))
        assert seat_of(phone, game) is None
    assert "Take my seat" in words(ewa.get(game.get_absolute_url()))


def test_the_players_page_offers_no_card_for_a_reserved_seat(pairing, ann):
    send(ann, address(pairing))
    said = words(ann.get(f"/games/{Game.objects.get().id}/players/"))
    assert "A seat is kept for Ewa" in said
    assert "Print a card" not in said


def test_a_draft_from_before_the_mission_changed_is_drawn_for_the_new_one(season, pairing, ann):
    draft = ann.get(address(pairing))
    season.rounds.update(mission="mission-1")
    send(ann, address(pairing), send(ann, address(pairing), draft, preview=1))
    assert Game.objects.get().mission == "mission-1"


def test_a_second_phone_gets_the_seat_back(season, pairing, ann):
    send(ann, address(pairing))
    game, spare = Game.objects.get(), phone_of(season, "Ann")
    assert "Move my seat here" in words(spare.get(address(pairing)))
    send(spare, address(pairing))
    assert (seat_of(ann, game), seat_of(spare, game)) == (None, 1)


def test_on_one_phone_the_other_watches_and_a_move_to_own_phones_keeps_their_seats(season, pairing, ann, ewa):
    send(ewa, address(pairing), phones="one", their_pilot_call_sign="Duchess")
    game = Game.objects.get()
    assert "Ewa is keeping the score" in words(ann.get(address(pairing), follow=True))
    assert posting.known_crews(game.id, table_of(game))[1] == ("Ann", "Duchess")
    send(ewa, f"/games/{game.id}/own-phones/")
    assert "kept for Ann" in words(Client().post(f"/games/{game.id}/sit/", {"seat": 2}, follow=True))
    send(ann, address(pairing))
    assert [(seat.name, seat.side) for seat in table_of(game).seats] == [("Ewa", "soviet"), ("Ann", "american")]
    assert (seat_of(ewa, game), seat_of(ann, game)) == (1, 2)


def test_a_game_with_a_seat_on_paper_settles_its_pairing(season, pairing, ann):
    send(ann, address(pairing), phones="paper")
    game = Game.objects.get()
    assert [seat.on_paper for seat in table_of(game).seats] == [False, True]
    finish(game, "soviet")
    assert "Report the result" in words(ann.get("/"))
    posting.post_game(game.id)
    assert schedule(season).meeting(pairing.pk).outcome == "Ewa won"
    assert "Round 1: Ewa won" in words(ann.get("/"))


def test_with_no_mission_the_players_choose_one_and_its_aircraft(season, ann, ewa):
    pairing = pair(season, "Ann", "Ewa")
    chosen = f"{address(pairing)}gnatz/free/"
    assert chosen in ewa.get(address(pairing)).text
    form = send(ewa, chosen, do="add blue interceptor")
    refused = send(ewa, chosen, form)
    assert "Ewa has nothing to fly" in words(refused)
    assert not Game.objects.exists()
    send(ewa, chosen, send(ewa, chosen, refused, do="add red interceptor"))
    assert [(plane.side, plane.name) for plane in table_of(Game.objects.get()).planes] == [
        ("blue", "Ann"),
        ("red", "Ewa"),
    ]


def test_a_third_sides_seat_is_open_to_anyone(season, ann):
    send(ann, address(pair(season, "Ann", "Ewa", "jetcopter", "salvage")))
    game, guest = Game.objects.get(), Client()
    guest.post(f"/games/{game.id}/sit/", {"seat": 3})
    assert seat_of(guest, game) == 3


def test_a_library_mission_opens_and_once_deleted_leaves_the_choice_to_the_players(season, ann):
    ruleset = RULESETS["gnatz"]
    draft = library.new_draft(ruleset, ruleset.mission["starter"], library.Owner("", "ada"))
    library.keep(draft)
    kept = library.kept(ruleset).get()
    pairing = pair(season, "Ann", "Ewa", "gnatz", kept.key)
    form = ann.get(address(pairing))
    send(ann, address(pairing), form)
    assert Game.objects.get().mission == kept.key
    Game.objects.all().delete()
    kept.delete()
    assert "is no longer in the library" in words(ann.get(send(ann, address(pairing), form).url))
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda season, pairing: pairing.delete(), "The draw has changed"),
        (lambda season, pairing: Pairing.objects.filter(table=3).update(opponent=player(season, "Cy")), "has changed"),
        (lambda season, pairing: season.rounds.update(mission="mission-1"), "The draw has changed"),
        (lambda season, pairing: enrolling.drop_out(season, pairing.opponent_id), "Ewa has dropped out"),
        (lambda season, pairing: reported_on_paper(pairing), "already been reported"),
        (lambda season, pairing: beat(season, "Ewa", "Ann"), "settled: Ewa won"),
    ],
)
def test_a_stale_page_starts_nothing_and_says_why(season, pairing, ann, change, said):
    page = address(pairing)
    form = ann.get(page)
    change(season, pairing)
    assert send(ann, page, form).url == "/"
    assert said in words(ann.get("/"))
    assert not Game.objects.exists()


def test_only_an_organiser_deletes_a_paired_game_and_play_then_makes_another(pairing, ann, ewa):
    send(ann, address(pairing))
    first, joining, organiser = Game.objects.get(), ewa.get(address(pairing)), Client()
    assert "only an organiser can delete" in words(ann.post(f"/games/{first.id}/delete/"))
    organiser.force_login(User.objects.create_user("ada"), "django.contrib.auth.backends.ModelBackend")
    organiser.post(f"/games/{first.id}/delete/")
    assert not Pilot.objects.exists()
    assert send(ewa, address(pairing), joining).url == address(pairing)
    assert not Game.objects.exists()
    send(ewa, address(pairing))
    assert Pairing.objects.get(pk=pairing.pk).game == Game.objects.exclude(pk=first.id).get()


def test_a_void_result_is_played_again(season, pairing, ann):
    send(ann, address(pairing))
    finish(first := Game.objects.get(), "soviet")
    recording.void(season, posting.post_game(first.id).pk, Signature("Ada", "Wrong mission"))
    send(ann, address(pairing))
    assert Pairing.objects.get(pk=pairing.pk).game == Game.objects.exclude(pk=first.id).get()


def test_a_rematch_is_not_paired_and_its_pilots_swap_sides_with_their_players(pairing, ann, ewa):
    send(ann, address(pairing), pilot_call_sign="Duchess")
    send(ewa, address(pairing))
    finish(first := Game.objects.get(), "soviet")
    ann.post(f"/games/{first.id}/rematch/", {"swap": 1})
    second = Game.objects.exclude(pk=first.id).get()
    assert Pairing.objects.get(pk=pairing.pk).game == first
    assert [plane.name for plane in table_of(second).planes] == ["Ewa", "F-14 B", "Duchess", "MiG-28 B"]
    assert Assignment.objects.get(fixture__game=second, plane=3).player.name == "Ann"
    ann.post(f"/games/{second.id}/delete/")
    assert Game.objects.get() == first


def test_play_works_where_only_organisers_start_games(settings, pairing, ann):
    settings.KNEEBOARD_ORGANISERS_ONLY = True
    send(ann, address(pairing))
    assert seat_of(ann, Game.objects.get()) == 1


def test_home_and_play_make_a_fixed_number_of_queries(season, pairing, ann):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert [ann.get(page).status_code for page in ("/", address(pairing))] == [200, 200]
        return len(made)

    beat(season, "Ann", "Cy")
    few = queries()
    for number in range(6):
        enrolling.enrol(season, [f"Player {number}"])
        pair(season, "Ann", f"Player {number}")
        beat(season, "Ann", f"Player {number}")
    assert queries() == few
