"""A player or a pilot is one person, whatever they have been called."""

import io
import re

import pytest

from companion.club import backup, organisers, restore
from companion.ledger import recording
from companion.ledger.book import read_book
from companion.ledger.campaigns import create_campaign, enlist
from companion.ledger.fixtures import Attendance, call_off, muster, open_next_mission
from companion.ledger.merging import merge_pilots, merge_players
from companion.ledger.posting import post_game, reopen
from companion.ledger.recording import Signature
from companion.models import Assignment, Campaign, Pilot, Player, Sortie, TableName
from companion.rules.refusals import Refusal
from tests.ledger.club import HEADINGS, STANDINGS, Mission, exported, form_at, heeding, load, pilots, submit, table


def duel(day, winner, loser, pilot=""):
    game = f"2025-10-{day:02},Duel,topgun"
    return f"{game},{winner},Blue,{pilot},,win,1,,\n{game},{loser},Red,,,loss,,,\n"


def player_page(campaign, name):
    return f"{campaign.get_absolute_url()}players/{campaign.players.get(name=name).pk}/"


def pilot_id(call_sign):
    return Pilot.objects.get(call_sign=call_sign).pk


def offered_merger(page):
    return re.search(r'href="([^"]+/merge/\d+/[^"]*)"', page.text)[1]


def on_paper(organiser, campaign, **changes):
    return submit(organiser, f"{campaign.get_absolute_url()}results/new/?rules=topgun", **changes)


def correct(organiser, campaign, stage, **changes):
    address = f"{campaign.results.get(stage=stage, state='counted').get_absolute_url()}correct/"
    return submit(organiser, address, reason="A slip", **changes)


def living(campaign):
    return {call_sign: alive for call_sign, (*_, alive) in pilots(campaign).items()}


def roster(campaign):
    return dict(campaign.players.values_list("name", "team"))


ROSTER = {"Bea": "american", "Cal": "american", "Ivo": "soviet", "Noor": "soviet"}
OTHERS = {"Sparks": True, "Bear": True, "Frost": True}


@pytest.mark.postgres
def test_a_dead_replacements_call_sign_is_corrected_and_leaves_nobody_alive(cowboys, organiser):
    on_paper(organiser, cowboys, fate_0_0="killed")
    on_paper(organiser, cowboys, pilot_0_0="Vixn", fate_0_0="killed")
    correct(organiser, cowboys, 2, pilot_0_0="Vixen")
    assert living(cowboys) == {"Duchess": False, "Vixen": False, **OTHERS}
    assert muster(read_book(cowboys), 3)[0].career is None


@pytest.mark.postgres
def test_so_is_that_of_an_enlisted_pilot_who_died_at_the_table(cowboys, organiser):
    (game := Mission(cowboys)).down("Bear", "Duchess")
    game.finish()
    post_game(game.id)
    correct(organiser, cowboys, 1, pilot_0_0="Countess")
    assert living(cowboys) == {"Countess": False, **OTHERS}
    assert Mission(cowboys)["Countess II"].side == "american"


def test_a_call_sign_that_has_flown_before_is_offered_for_merging(cowboys, organiser):
    on_paper(organiser, cowboys, kills_0_0=1)
    on_paper(organiser, cowboys, fate_0_0="killed")
    page = correct(organiser, cowboys, 2, pilot_0_0="Countess")
    assert "Countess is a new pilot, and Duchess is still in this campaign" in page.text
    submit(organiser, offered_merger(page))
    assert living(cowboys) == {"Countess": False, **OTHERS}
    assert pilots(cowboys)["Countess"][0] == 1


def test_a_new_call_sign_beside_a_living_pilot_is_offered_for_merging_at_once(cowboys, organiser):
    submit(organiser, offered_merger(on_paper(organiser, cowboys, pilot_0_0="Duchss", fate_0_0="killed")))
    assert living(cowboys) == {"Duchess": False, **OTHERS}


def test_either_answer_to_one_of_several_offers_leads_to_the_next(cowboys, organiser):
    page = on_paper(organiser, cowboys, pilot_0_0="Duchss", pilot_0_1="Spanner", pilot_1_0="Baer")
    second = submit(organiser, offered_merger(page))
    assert "Merged as Duchess." in second.text
    assert "<b>Spanner</b>" in second.text
    leave_them = re.search(r'href="([^"]+)">Leave them as two', second.text)[1]
    assert "Merged as Bear." in submit(organiser, leave_them).text
    assert set(living(cowboys)) == {"Duchess", "Spanner", *OTHERS}


def test_so_is_a_new_player_in_an_absent_ones_plane_but_not_a_teammate(cowboys, organiser):
    submit(organiser, offered_merger(on_paper(organiser, cowboys, player_0_0="Bae", kills_0_0=1)))
    assert (roster(cowboys), table(cowboys)[0][0]) == (ROSTER, "Bea")
    assert "Merge them" not in on_paper(organiser, cowboys, player_0_0="Cal").text


def test_an_enlisted_pilot_who_is_corrected_out_of_a_game_stays(cowboys, organiser):
    on_paper(organiser, cowboys, kills_0_0=2)
    correct(organiser, cowboys, 1, pilot_0_0="")
    assert pilots(cowboys)["Duchess"] == (0, 10, 1, True)
    assert ",Bea,American,,F-14 Tomcat,draw,2,0,returned,0,\n" in exported(cowboys)


def test_a_replacement_for_a_pilot_who_lived_after_all_goes_with_their_sortie(cowboys, organiser):
    on_paper(organiser, cowboys, fate_0_0="killed")
    (game := Mission(cowboys)).finish()
    post_game(game.id)
    correct(organiser, cowboys, 1, fate_0_0="ejected")
    correct(organiser, cowboys, 2, pilot_0_0="Duchess")
    assert living(cowboys) == {"Duchess": True, **OTHERS}


@pytest.mark.parametrize("slip", [{"player_0_0": "Bae"}, {"player_0_0": "Bae", "pilot_0_0": "Duchss"}])
def test_a_misspelt_player_goes_with_the_correction(cowboys, organiser, slip):
    on_paper(organiser, cowboys, **slip)
    correct(organiser, cowboys, 1, player_0_0="Bea", pilot_0_0="Duchess")
    assert (roster(cowboys), living(cowboys)) == (ROSTER, {"Duchess": True, **OTHERS})


def test_a_stand_in_whose_slip_put_them_in_a_team_is_a_guest_again(cowboys, organiser):
    on_paper(organiser, cowboys, player_0_0="Gus", pilot_0_0="Duchss")
    correct(organiser, cowboys, 1, pilot_0_0="Duchess")
    assert roster(cowboys) == ROSTER | {"Gus": ""}


def test_an_enlisted_player_respelt_in_a_result_is_offered_for_merging_and_keeps_their_place(cowboys, organiser):
    on_paper(organiser, cowboys)
    submit(organiser, offered_merger(correct(organiser, cowboys, 1, player_0_0="Trix")))
    assert [(member.player.name, member.call_sign) for member in muster(read_book(cowboys), 2)][:2] == [
        ("Trix", "Duchess"),
        ("Cal", "Sparks"),
    ]
    assert "Bea" not in roster(cowboys)


def test_a_slip_in_a_void_result_does_not_fly_once_the_mission_is_entered_again(cowboys, organiser):
    on_paper(organiser, cowboys, pilot_0_0="Duchss", fate_0_0="killed", player_1_0="Ivvo", pilot_1_0="Baer")
    recording.void(cowboys, cowboys.results.get().pk, Signature("Ada", "Slips"))
    crews = {"player_0_0": "Bea", "pilot_0_0": "Duchess", "player_1_2": "", "pilot_1_2": "", "aircraft_1_2": ""}
    on_paper(organiser, cowboys, fate_0_0="killed", **crews)
    assert [member.call_sign for member in muster(read_book(cowboys), 2)] == ["Duchess II", "Sparks", "Bear", "Frost"]


def test_a_correction_of_capitals_alone_is_taken(season, organiser):
    load(season, HEADINGS + duel(1, "BEA", "Ivo", "duchess"))
    correct(organiser, season, 0, player_0_0="Bea", pilot_0_0="Duchess")
    assert ",Bea,Blue,Duchess," in exported(season)


@pytest.mark.postgres
def test_renaming_anne_to_ann_offers_to_merge_and_later_files_reach_ann(season, organiser):
    first_file = HEADINGS + duel(1, "Ann", "Ivo", "Viper") + duel(2, "Anne", "Ivo", "viper")
    load(season, first_file)
    merger = offered_merger(submit(organiser, player_page(season, "Anne"), name="Ann"))
    assert "cannot be undone" in organiser.get(merger).text
    assert len(table(season)) == 3
    form = form_at(organiser, merger)
    organiser.post(merger, form)
    assert "merged already" in organiser.post(merger, form, follow=True).text
    assert load(season, first_file).known == 2
    assert load(season, HEADINGS + duel(3, "ANNE", "Ivo", "Viper")).newcomers == []
    assert table(season) == [("Ann", 3, 3, 0, 0, 3, 0), ("Ivo", 3, 0, 0, 3, 0, 0)]
    assert pilots(season) == {"Viper": (3, 9, 0, True)}


@pytest.mark.postgres
def test_old_names_reach_a_renamed_player_and_pilot_from_a_file_and_a_form(season, organiser):
    load(season, HEADINGS + duel(1, "Ann", "Ivo", "Viper"))
    submit(organiser, player_page(season, "Ann"), name="Annika", **{f"pilot_{pilot_id('Viper')}": "Adder"})
    load(season, HEADINGS + duel(2, "ann", "Ivo", "viper"))
    page = on_paper(organiser, season, title="Duel", player_0_0="Ann", pilot_0_0="Viper", player_1_0="Ivo", winner=0)
    assert "Ann is an earlier name of Annika. Viper is an earlier name of Adder." in page.text
    assert [row[:2] for row in table(season)] == [("Annika", 3), ("Ivo", 3)]
    assert list(pilots(season)) == ["Adder"]


def test_an_old_name_reaches_a_stand_in_and_cannot_hide_one_player_on_both_sides(cowboys, organiser):
    submit(organiser, player_page(cowboys, "Cal"), name="Callum")
    game = Mission(cowboys, attendance={cowboys.players.get(name="Bea").pk: Attendance(stand_in="cal")})
    game.finish()
    post_game(game.id)
    assert sorted(row[0] for row in table(cowboys)) == ["Callum", "Ivo", "Noor"]
    assert "Callum is on two sides" in on_paper(organiser, cowboys, player_1_0="Cal").text


def test_an_old_name_can_be_forgotten_or_after_a_warning_given_to_a_newcomer(cowboys, organiser):
    submit(organiser, player_page(cowboys, "Cal"), name="Cal B")
    address, newcomer = (
        f"{cowboys.get_absolute_url()}players/",
        {"name": "Cal", "call_sign": "Rook", "team": "soviet"},
    )
    assert "Cal is an earlier name of Cal B" in organiser.post(address, newcomer).text
    assert "Cal" not in roster(cowboys)
    heeding(organiser, address, newcomer)
    assert read_book(cowboys).directory.player("Cal").team == "soviet"

    submit(organiser, player_page(cowboys, "Bea"), name="Trix")
    alias = cowboys.players.get(name="Trix").aliases.get()
    submit(organiser, player_page(cowboys, "Trix"), forget=f"player-{alias.pk}")
    assert read_book(cowboys).directory.player("Bea") is None


def test_two_pilots_can_swap_call_signs_and_a_taken_one_offers_to_merge(season, organiser):
    load(season)
    fields = {name: f"pilot_{pilot_id(name)}" for name in ("Duchess", "Heron")}
    submit(organiser, player_page(season, "Bea"), **{fields["Duchess"]: "Heron", fields["Heron"]: "Duchess"})
    assert (pilots(season)["Heron"][0], pilots(season)["Duchess"][0]) == (2, 1)
    submit(organiser, offered_merger(submit(organiser, player_page(season, "Bea"), **{fields["Heron"]: "heron"})))
    assert pilots(season)["Heron"][0] == 3
    assert "Duchess" not in pilots(season)


def test_the_other_one_is_chosen_from_a_list_and_either_name_can_stay(season, organiser):
    load(season, HEADINGS + duel(1, "Ann", "Ivo") + duel(2, "Anne", "Ivo"))
    merger = offered_merger(organiser.get(f"{player_page(season, 'Anne')}merge/"))
    submit(organiser, merger, keep=season.players.get(name="Anne").pk)
    assert [row[:2] for row in table(season)] == [("Anne", 2), ("Ivo", 2)]


def test_those_who_met_in_a_game_cannot_be_merged(season, cowboys, organiser):
    load(season)
    bea, michal = (season.players.get(name=name).pk for name in ("Bea", "Michał"))
    address = f"{player_page(season, 'Bea')}merge/{michal}/"
    assert "on different sides in Night raid of 18 November 2025" in organiser.get(address).text
    assert organiser.post(address, {"keep": bea}).status_code == 400
    assert table(season) == STANDINGS
    with pytest.raises(Refusal, match="Merge the players first"):
        merge_pilots(season, pilot_id("Heron"), pilot_id("Żbik"))

    open_next_mission(cowboys)
    with pytest.raises(Refusal, match="each flew an aircraft in Cowboys 1"):
        merge_pilots(cowboys, pilot_id("Bear"), pilot_id("Frost"))
    with pytest.raises(Refusal, match="on different sides in Cowboys 1"):
        merge_players(cowboys, *cowboys.players.filter(name__in=["Bea", "Ivo"]).values_list("pk", flat=True))


@pytest.mark.django_db(transaction=True)
def test_old_names_are_in_a_backup(season, organiser):
    load(season, HEADINGS + duel(1, "Ann", "Ivo", "Viper"))
    submit(organiser, player_page(season, "Ann"), name="Annika", **{f"pilot_{pilot_id('Viper')}": "Adder"})
    backup.write_backup(file := io.BytesIO())
    season.delete()
    restore.restore(file, replace=True)
    directory = read_book(Campaign.objects.get()).directory
    assert directory.pilot("Viper", directory.player("Ann")).call_sign == "Adder"


@pytest.mark.django_db(transaction=True)
def test_so_is_all_that_a_later_correction_or_posting_rests_on(cowboys, organiser):
    on_paper(organiser, cowboys, player_0_0="Gus", pilot_0_0="Rook")
    call_off(cowboys, (game := Mission(cowboys)).id)
    game.finish()
    post_game(game.id, cowboys)
    reopen(game.id, Signature("Ada"))
    recording.void(cowboys, cowboys.results.get(stage=2).pk, Signature("Ada", "A false start"))
    call_off(cowboys, Mission(cowboys).id)

    def rows():
        return [list(model.objects.order_by("pk").values()) for model in (Player, Pilot, Sortie, Assignment, TableName)]

    before = rows()
    assert all(before)
    backup.write_backup(file := io.BytesIO())
    cowboys.delete()
    restore.restore(file, replace=True)
    assert rows() == before


def test_a_second_chris_or_viper_is_asked_to_differ(cowboys, season, organiser):
    address = f"{cowboys.get_absolute_url()}players/"
    assert "add an initial" in submit(organiser, address, name="cal", call_sign="Rook", team="soviet").text
    assert "is taken" in submit(organiser, address, name="Gus", call_sign="bear", team="soviet").text
    assert roster(cowboys) == ROSTER

    game = {"title": "Duel", "winner": 0, "player_0_0": "Chris", "pilot_0_0": "Viper"}
    assert "add an initial" in on_paper(organiser, season, **game, player_1_0="chris").text
    assert "are called Viper" in on_paper(organiser, season, **game, player_1_0="Ivo", pilot_1_0="viper").text
    assert not season.results.exists()


NAMES = ["ann", "Émile", "Eva", "Łucja", "Mia", "Øystein", "Zoe", "Егор", "Ёлка", "Жук", "أحمد", "بدر"]


def order_in(text, names=NAMES):
    """The names as they first appear in a page's body, alone or as a call sign."""
    body = text.split("</header>")[-1]
    return list(dict.fromkeys(re.findall(rf"(?<!\w)({'|'.join(names)})s?(?!\w)", body)))


@pytest.mark.postgres
def test_lists_of_names_are_in_dictionary_order_in_any_script(season, organiser):
    rows = (f"2025-10-01,Melee,topgun,{name},Blue,{name}s,,draw,0,,killed\n" for name in sorted(NAMES, reverse=True))
    load(season, HEADINGS + "".join(rows))
    pages = ["", "players/", "pilots/", "memorial/", "standings.txt", "standings.csv", "logbooks.html"]
    for page in (*pages, "results/new/?rules=topgun"):
        assert order_in(organiser.get(season.get_absolute_url() + page).text) == NAMES, page


def test_so_are_a_teams_players_and_the_organisers(organiser, django_user_model):
    campaign, names = create_campaign("Spring", Campaign.Kind.COWBOYS), NAMES[1:9]
    for name in sorted(names):
        enlist(campaign, name, "american", f"{name}s")
        django_user_model.objects.create(username=name)
    for page in ("", "next/", "pilots/"):
        assert order_in(organiser.get(campaign.get_absolute_url() + page).text, names) == names, page
    assert organisers.names() == ["Ada", *names]
