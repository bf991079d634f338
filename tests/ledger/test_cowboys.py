"""Cowboys in the Indian Ocean, from the roster to the winner."""

import pytest

from companion.ledger import recording
from companion.ledger.book import read_book
from companion.ledger.campaigns import change_settings, create_campaign, enlist
from companion.ledger.fixtures import Attendance, open_next_mission
from companion.ledger.kinds import kind_of
from companion.ledger.posting import post_game, reopen
from companion.ledger.recording import Signature
from companion.models import Campaign
from companion.rules.refusals import Refusal
from companion.rules.topgun.campaign import skill
from companion.rules.topgun.charts import CHARTS
from tests.ledger.club import HEADINGS, Mission, exported, form_at, load, pilots, submit, table, warnings


def levels(game, *names):
    return [game[name].count("skill") for name in names]


def fly(campaign, *kills, **options):
    game = Mission(campaign, **options)
    for kill in kills:
        game.down(*kill)
    game.finish()
    post_game(game.id)
    return game


def player(campaign, name):
    return campaign.players.get(name=name).pk


@pytest.mark.postgres
def test_four_missions_to_a_winner_and_then_a_correction_of_the_first(cowboys, organiser):
    first = fly(cowboys, ("Bear", "A-6 A"), ("Duchess", "Bear", 7), ("Duchess", "Frost", 8), ("Duchess", "MiG-28 C"))
    assert levels(first, "Duchess", "Sparks", "Bear", "Frost", "MiG-28 C") == [1, 1, 1, 1, 0]
    assert pilots(cowboys) == {
        "Duchess": (3, 19, 1, True),
        "Sparks": (0, 10, 1, True),
        "Bear": (1, 13, 1, False),
        "Frost": (0, 10, 1, True),
    }
    second = fly(cowboys, ("Duchess", "MiG-23 A"), ("Bear II", "Sparks", 12))
    assert levels(second, "Duchess", "Bear II", "Frost") == [1, 1, 1]
    third = fly(cowboys, ("Frost", "F-14 C"), ("Frost", "F-14 D"))
    assert levels(third, "Duchess", "Sparks", "MiG-25 A") == [2, 1, 1]
    assert kind_of(cowboys).progress(read_book(cowboys)).headline == "The American team leads, 34 VP to 26."
    fourth = fly(cowboys, ("Bear II", "F-14 C"))
    assert levels(fourth, "Duchess", "Sparks", "Bear II", "Frost", "F-14 D") == [2, 2, 2, 2, 0]
    assert "The American team wins the campaign, 34 VP to 32." in organiser.get(cowboys.get_absolute_url()).text
    assert table(cowboys) == [
        ("Noor", 4, 3, 0, 1, 2, 18),
        ("Ivo", 4, 3, 0, 1, 3, 14),
        ("Bea", 4, 1, 0, 3, 4, 34),
        ("Cal", 4, 1, 0, 3, 0, 0),
    ]
    assert not warnings(cowboys)
    with pytest.raises(Refusal, match="All four missions"):
        open_next_mission(cowboys)

    # Duchess downed nobody after all, Bear came home damaged, and it was Frost who died.
    address = f"{cowboys.results.get(stage=1).get_absolute_url()}correct/"
    changes = {"kills_0_0": 0, "vp_0_0": 0, "fate_1_0": "damaged", "fate_1_1": "killed"}
    page = submit(organiser, address, reason="Wrong sheet", **changes).text
    story = kind_of(cowboys).progress(read_book(cowboys))
    assert [stage.vp for stage in story.stages] == [[0, 2], [4, 6], [0, 18], [0, 6]]
    assert (story.totals, story.winner) == ({"American": 4, "Soviet": 32}, "Soviet")
    assert table(cowboys) == [
        ("Noor", 4, 4, 0, 0, 2, 18),
        ("Ivo", 4, 4, 0, 0, 3, 14),
        ("Bea", 4, 0, 0, 4, 1, 4),
        ("Cal", 4, 0, 0, 4, 0, 0),
    ]
    assert pilots(cowboys) == {
        "Duchess": (1, 13, 1, True),
        "Sparks": (0, 10, 1, True),
        "Bear": (1, 14, 1, True),
        "Frost": (2, 16, 1, False),
        "Bear II": (2, 16, 1, True),
    }
    assert len(warnings(cowboys)) == 5
    assert "Frost flew in Cowboys 4: Gunfight at the O.K. Corral after being killed in Cowboys 1" in page
    assert "Riding Off into the Sunset at level 2, but the ledger now gives level 1." in page
    assert "in place of Bear, who is alive" in page
    assert "Wrong sheet" in page


@pytest.mark.parametrize(("points", "level"), [(9, 0), (10, 1), (20, 2), (30, 3), (44, 3), (45, 4), (60, 5), (99, 5)])
def test_points_give_the_printed_levels(points, level):
    assert skill(CHARTS, points).level == level


def test_by_house_rule_pilots_start_at_level_1_with_no_points(cowboys):
    change_settings(cowboys, cowboys.name, start_at_zero=True)
    cowboys.refresh_from_db()
    fly(cowboys, ("Duchess", "Bear"))
    assert pilots(cowboys)["Duchess"] == (1, 3, 1, True)


def test_vp_from_a_stand_in_ladder_are_tagged(cowboys, client):
    fly(cowboys, ("Duchess", "Bear"))
    assert "stand-in" not in client.get(cowboys.get_absolute_url()).text
    fly(cowboys, ("Frost", "F-18 A"))
    for page in (cowboys, cowboys.results.get(stage=2)):
        assert '"tag">stand-in' in client.get(page.get_absolute_url()).text


def test_an_absent_players_plane_goes_to_a_wingman(cowboys):
    game = fly(cowboys, attendance={player(cowboys, "Bea"): Attendance(absent=True)})
    assert [plane.name for plane in game.table.planes[:2]] == ["Sparks", "F-14 B"]
    assert levels(game, "Sparks", "F-14 B") == [1, 0]
    assert "Bea" not in [row[0] for row in table(cowboys)]


def test_a_stand_in_takes_the_result_and_the_pilot_keeps_the_kill(cowboys):
    fly(cowboys, ("Duchess", "Bear"), attendance={player(cowboys, "Bea"): Attendance(stand_in="Gus")})
    assert table(cowboys)[0] == ("Gus", 1, 1, 0, 0, 1, 6)
    assert pilots(cowboys)["Duchess"] == (1, 13, 1, True)
    assert "Gus" not in [seat.name for seat in Mission(cowboys, own_phones=True).table.seats]


def test_nobody_stands_in_for_the_enemy_and_a_refusal_leaves_nothing_behind(cowboys):
    with pytest.raises(Refusal, match="Ivo cannot fly for both teams"):
        open_next_mission(cowboys, {player(cowboys, "Bea"): Attendance(stand_in="ivo")})
    with pytest.raises(Refusal, match="Nobody is flying for the Soviet team"):
        open_next_mission(cowboys, {player(cowboys, name): Attendance(absent=True) for name in ("Ivo", "Noor")})
    assert not cowboys.fixtures.exists()


def test_a_late_joiner_gets_a_level_1_pilot_and_a_seat_with_that_plane(cowboys):
    fly(cowboys)
    enlist(cowboys, "Gus", "american", "Rook")
    game = Mission(cowboys, own_phones=True, host=player(cowboys, "Noor"))
    seat = {plane.name: game.table.seat_of(plane) for plane in game.table.planes}
    assert [seat[name].name for name in ("Duchess", "Rook", "Frost")] == ["Bea", "Gus", "Noor"]
    assert seat["Frost"].host
    assert levels(game, "Rook") == [1]


def test_a_third_american_in_the_first_mission_flies_an_intruder(cowboys):
    enlist(cowboys, "Gus", "american", "Rook")
    assert Mission(cowboys)["Rook"].type.key == "a-6"


@pytest.mark.postgres
def test_a_call_sign_is_taken_once(cowboys):
    with pytest.raises(Refusal, match="is taken"):
        enlist(cowboys, "Gus", "soviet", "DUCHESS")


def test_the_form_names_a_dead_pilots_replacement_and_starts_one_game(cowboys, organiser):
    fly(cowboys, ("Duchess", "Bear"))
    address, field = f"{cowboys.get_absolute_url()}next/", f"call_sign_{player(cowboys, 'Ivo')}"
    form = form_at(organiser, address)
    assert form[field] == "Bear II"
    assert "Cub" in organiser.post(address, form | {field: "Cub"}, follow=True).text
    assert "is under way" in organiser.post(address, form, follow=True).text
    game = cowboys.fixtures.get(game__posted=False).game
    organiser.post(f"{cowboys.get_absolute_url()}call-off/{game.id}/")
    assert Mission(cowboys)["Cub"].count("skill") == 1


@pytest.mark.postgres
def test_a_void_mission_is_flown_again_by_the_pilots_of_the_time(cowboys):
    fly(cowboys, ("Duchess", "Bear"))
    fly(cowboys)
    first = cowboys.results.get(stage=1)
    recording.void(cowboys, first.pk, Signature("Ada", "Wrong forces"))
    again = fly(cowboys)
    assert (again.game.mission, again["Bear"].side) == ("cowboys-1", "soviet")
    with pytest.raises(Refusal, match="already has a result"):
        recording.restore(cowboys, first.pk, Signature("Ada", "Oops"))


def test_a_game_under_way_is_warned_of_a_pilot_who_is_now_dead(cowboys):
    first = fly(cowboys)
    Mission(cowboys)
    reopen(first.id, Signature("Ada"))
    first.do("adjust", "Sparks", what="fate", value="killed")
    post_game(first.id)
    assert warnings(cowboys) == [
        "Sparks is flying in Cowboys 2: Head 'Em Off at the Pass after being killed in Cowboys 1: Bushwacked."
    ]


def test_a_mission_on_paper_comes_filled_in_and_earns_skill(cowboys, organiser):
    submit(organiser, f"{cowboys.get_absolute_url()}results/new/", kills_0_0=3, vp_0_0=30, fate_0_0="damaged")
    assert table(cowboys)[0] == ("Bea", 1, 1, 0, 0, 3, 30)
    assert levels(Mission(cowboys), "Duchess", "Sparks") == [2, 1]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cowboys 2,topgun,Bea,American", "Line 2: The missions go in order"),
        ("Atoll,topgun,Bea,American", "Line 2: “Atoll” is not one of this campaign's games"),
        ("Bushwhacked,topgun,Bea,Blue", "Line 2: The teams are American and Soviet"),
    ],
)
def test_a_file_must_fit_the_campaign(cowboys, row, cause):
    with pytest.raises(Refusal, match=cause):
        load(cowboys, f"{HEADINGS}2025-11-18,{row},,,win,,,")


@pytest.mark.postgres
def test_an_export_makes_the_same_campaign_again(cowboys):
    fly(cowboys, ("Duchess", "Bear"))
    fly(cowboys, ("Bear II", "Sparks"), attendance={player(cowboys, "Bea"): Attendance(stand_in="Gus")})
    copy = create_campaign("Copy", Campaign.Kind.COWBOYS)
    load(copy, exported(cowboys))
    assert (exported(copy), pilots(copy)) == (exported(cowboys), pilots(cowboys))
    assert Mission(copy)["Sparks II"].side == "american"
