"""A player's pilot goes from game to game, in all five games, with nothing retyped."""

import io

import pytest
from django.contrib.auth.models import User
from django.test import Client

from companion.club.backup import write_backup
from companion.club.restore import restore
from companion.ledger import campaigns, posting
from companion.ledger.book import read_book
from companion.ledger.careers import careers
from companion.ledger.league import pilots
from companion.models import Assignment, Campaign, Fixture, Game, Pairing, Pilot
from companion.rules.conditions import Planes
from companion.rulesets import RULESETS
from tests.ledger.leagues import phone_of, player
from tests.ledger.nights import address, do, finish, flew, inputs, pair, season_of, seat_of, send, table_of, words

pytestmark = pytest.mark.django_db
DUEL = "/new/topgun/mission-7/"


@pytest.fixture
def season():
    return season_of("Ann", "Ewa")


@pytest.fixture
def ann(season):
    return phone_of(season, "Ann")


@pytest.fixture
def ewa(season):
    return phone_of(season, "Ewa")


def newest():
    return Game.objects.latest("started")


def crews(game):
    rows = Assignment.objects.filter(fixture__game=game).order_by("plane")
    return list(rows.values_list("plane", "player__name", "pilot__call_sign"))


def names(game):
    return [plane.name for plane in table_of(game).planes]


def shoot_down(game, victim, by):
    do(game, "adjust", victim, what="status", value="destroyed", by=by)
    do(game, "adjust", victim, what="fate", value="killed")


@pytest.mark.parametrize("rules", RULESETS)
def test_kills_and_fate_follow_into_the_logbook_and_the_dead_are_not_offered(season, ann, rules):
    duchess, bear = flew(season, "Ann", "Duchess", kills=4), flew(season, "Ewa", "Bear")
    mission = "mission-7" if rules == "topgun" else "starter"
    send(ann, address(pair(season, "Ann", "Ewa", rules, mission)), phones="one")
    game = newest()
    planes = {call_sign: plane for plane, _, call_sign in crews(game)}
    shoot_down(game, planes["Bear"], by=planes["Duchess"])
    finish(game, table_of(game).sides[0].key)
    again = address(pair(season, "Ann", "Ewa", rules, mission))
    assert inputs(ann.get(again))["their_pilot_call_sign"] == "Bear II"
    assert inputs(ann.get(again))["their_pilot"].startswith("new-")
    posting.post_game(game.id)
    logbooks = careers(read_book(season))
    assert (logbooks[int(duchess)].kills, logbooks[int(duchess)].ace) == (5, True)
    assert logbooks[int(bear)].death.played.game_id == game.id
    assert len(logbooks) == 2
    assert inputs(ann.get(again))["pilot"] == duchess
    assert "Bear was killed" in words(send(ann, again, their_pilot_call_sign="bear"))


def test_every_built_in_mission_opens_with_both_pilots(season, ann):
    for ruleset in RULESETS.values():
        for mission in (each for each in ruleset.missions if not each.free):
            answer = send(ann, address(pair(season, "Ann", "Ewa", ruleset.key, mission.key)))
            assert answer.status_code == 302, mission.key
            assert [call_sign for _, _, call_sign in crews(newest()) if call_sign] == ["Ann", "Ewa"], mission.key


def test_set_up_offers_the_last_living_pilot_and_a_strangers_offers_none(season, ann):
    flew(season, "Ann", "Older", day=1)
    last = flew(season, "Ann", "Duchess", day=2)
    flew(season, "Ann", "Ghost", day=3, fate="killed")
    page = ann.get(DUEL)
    assert inputs(page)["pilot"] == last
    assert "Ghost" not in words(page)
    assert "pilot" not in inputs(Client().get(DUEL))
    for _ in range(2):
        send(ann, DUEL, page, my_side="soviet")
    assert crews(Game.objects.get()) == [(3, "Ann", "Duchess"), (4, "Ann", None)]


def test_no_pilot_or_an_umpires_seat_leaves_the_game_out_of_the_season(season, ann):
    send(ann, DUEL)
    flew(season, "Ann", "Duchess")
    send(ann, DUEL, pilot="none")
    send(ann, DUEL, phones="own", my_side="(umpire)")
    assert (Game.objects.count(), Fixture.objects.count()) == (3, 0)


def test_a_pilot_who_dies_under_an_open_page_or_has_no_call_sign_starts_nothing(season, ann):
    flew(season, "Ann", "Duchess")
    page, new = ann.get(DUEL), f"new-{player(season, 'Ann').pk}"
    flew(season, "Ann", "Duchess", day=2, fate="killed")
    assert "can no longer fly" in words(send(ann, DUEL, page))
    assert "Give the new pilot a call sign" in words(send(ann, DUEL, pilot=new, pilot_call_sign=" "))
    assert "Duchess was killed" in words(send(ann, DUEL, pilot=new, pilot_call_sign="Duchess"))
    assert not Game.objects.exists()


def test_a_reported_death_counts_until_the_report_goes(season, ann):
    duchess, me = flew(season, "Ann", "Duchess"), player(season, "Ann")
    claim = season.claims.create()
    version = claim.versions.create(player=me, date="2026-03-02", title="Duel", rules="topgun")
    version.sorties.create(side="Blue", outcome="loss", player=me, pilot="duchess", fate="killed")
    assert inputs(ann.get(DUEL))["pilot"] == "none"
    claim.delete()
    assert inputs(ann.get(DUEL))["pilot"] == duchess


def test_a_move_to_own_phones_leaves_a_pilot_with_their_player(season, ann):
    flew(season, "Ann", "Duchess")
    send(ann, DUEL)
    game = newest()
    send(ann, f"/games/{game.id}/pilot/", pilot_plane=4)
    send(ann, f"/games/{game.id}/own-phones/", players_soviet=2)
    table = table_of(game)
    assert (table.seats[0].name, table.seats[0].side, table.plane(4).seat) == ("Ann", "soviet", 1)
    assert crews(game) == [(3, "Ann", None), (4, "Ann", "Duchess")]


def test_a_joiner_brings_their_pilot_and_takes_them_out_of_a_wrong_seat(season, ewa):
    flew(season, "Ewa", "Bear")
    send(Client(), DUEL, phones="own", players_soviet=2)
    game = newest()
    assert "Bear" in words(ewa.get(game.get_absolute_url()))
    ewa.post(f"/games/{game.id}/sit/", {"seat": 2})
    assert crews(game) == [(3, "Ewa", "Bear")]
    ewa.post(f"/games/{game.id}/players/", {"do": "leave"})
    assert not Fixture.objects.exists()
    ewa.post(f"/games/{game.id}/card/3/")
    assert crews(game) == [(4, "Ewa", "Bear")]
    assert names(game)[2:] == ["SU-22 A", "Bear"]


def test_a_joiner_names_a_new_pilot_and_mends_a_slip_in_the_first_turn_only(season, ewa):
    send(Client(), "/new/gnatz/starter/", phones="own")
    game = newest()
    page = ewa.post(f"/games/{game.id}/sit/", {"seat": 2, "pilot": f"new-{player(season, 'Ewa').pk}"}).url
    send(ewa, page, pilot_call_sign="Baer")
    send(ewa, page, pilot_call_sign="Bear", pilot_plane=4)
    assert [(plane.name, plane.marking) for plane in table_of(game).planes[2:]] == [
        ("Cinder", ""),
        ("Bear", "as Dagger"),
    ]
    assert [pilot.call_sign for pilot in Pilot.objects.all()] == ["Bear"]
    assert table_of(game).seats[1].name == "Ewa"
    stale = ewa.get(page)
    Game.objects.filter(pk=game.id).update(turn=2)
    assert "only in the first turn" in words(send(ewa, page, stale, pilot_call_sign="Other"))
    assert crews(game) == [(3, "Ewa", None), (4, "Ewa", "Bear")]


def test_a_game_takes_the_pilots_of_one_season(season, ann):
    other = season_of("Ewa", name="Another made-up season")
    flew(season, "Ann", "Duchess")
    flew(other, "Ewa", "Bear")
    send(ann, DUEL, phones="own")
    game, outsider = newest(), phone_of(other, "Ewa")
    outsider.post(f"/games/{game.id}/sit/", {"seat": 2})
    assert seat_of(outsider, game) == 2
    assert {name for _, name, _ in crews(game)} == {"Ann"}


def test_a_plane_that_its_mission_goes_by_keeps_its_name(season, ann):
    send(ann, address(pair(season, "Ann", "Ewa", "reich", "straggler")), pilot_call_sign="Duchess")
    table = table_of(newest())
    assert [(plane.number, plane.marking) for plane in Planes(name="Tail-end").on(table)] == [(1, "flown by Duchess")]


def test_two_pilots_of_one_call_sign_keep_their_own_logbooks(season, ann):
    send(
        ann,
        address(pair(season, "Ann", "Ewa", "topgun", "mission-1")),
        pilot_call_sign="Viper",
        their_pilot_call_sign="Viper",
    )
    assert names(newest()) == ["Viper", "Viper 2"]
    assert crews(newest()) == [(1, "Ann", "Viper"), (2, "Ewa", "Viper")]


def test_a_pilot_who_was_killed_misses_the_rematch(season, ann):
    flew(season, "Ann", "Duchess")
    send(ann, DUEL)
    shoot_down(first := newest(), 1, by=3)
    finish(first, "soviet")
    ann.post(f"/games/{first.id}/rematch/")
    assert names(newest())[0] == "F-14 A"
    assert crews(newest()) == [(1, "Ann", None), (2, "Ann", None)]


@pytest.mark.parametrize(("applies", "levels"), [(False, [4, 4, 1, 1]), (True, [2, 4, 0, 1])])
def test_top_guns_levels_apply_only_where_the_season_says_so(season, ann, applies, levels):
    flew(season, "Ann", "Duchess", kills=7)
    assert not season.applies_skill
    organiser = Client()
    organiser.force_login(User.objects.create_user("ada"), "django.contrib.auth.backends.ModelBackend")
    send(organiser, f"/campaigns/{season.pk}/settings/", applies_skill=int(applies))
    send(ann, address(pair(season, "Ann", "Ewa", "topgun", "mission-7")))
    assert [plane.count("skill") for plane in table_of(newest()).planes] == levels


def test_a_level_goes_with_its_pilot_and_flight_school_has_none(season, ann):
    flew(season, "Ann", "Duchess", kills=7)
    pilots.set_applies_skill(season, True)
    send(ann, DUEL, skill=0)
    send(ann, f"/games/{newest().id}/pilot/", pilot_plane=2)
    assert [plane.count("skill") for plane in table_of(newest()).planes] == [4, 2, 1, 1]
    send(ann, "/new/topgun/mission-1/")
    assert "skill" not in table_of(newest()).planes[0].tracks


@pytest.mark.django_db(transaction=True)
def test_a_backup_carries_the_game_and_deleting_the_season_frees_it(season, ann, ewa):
    pilots.set_applies_skill(season, True)
    page = address(pair(season, "Ann", "Ewa", "topgun", "mission-7"))
    send(ann, page)
    game, saved = newest(), io.BytesIO()
    before = crews(game)
    write_backup(saved)
    campaigns.delete_campaign(season)
    guest = Client()
    guest.post(f"/games/{game.id}/sit/", {"seat": 2})
    assert seat_of(guest, game) == 2
    saved.seek(0)
    restore(saved, True)
    send(ewa, page)
    assert (crews(game), seat_of(ewa, game), Pairing.objects.get().game) == (before, 2, game)
    assert Campaign.objects.get().applies_skill
