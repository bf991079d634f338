"""The ledger's figures are kept until it changes, in whatever way."""

import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from companion.club import chart_edits
from companion.club.backup import write_backup
from companion.club.restore import restore
from companion.ledger import campaigns, fixtures, merging, posting, recording, shelf, standings
from companion.ledger.book import read_book
from companion.ledger.files import storing
from companion.ledger.recording import Signature
from companion.ledger.shelf import shared_book
from companion.models import Campaign, Pilot, PilotAlias, Player, PlayerAlias, Result, Score, Sortie
from companion.models.revision import WATCHED, stop_watching, watch
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from tests.ledger.club import HEADINGS, RESULTS, Mission, load

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]

TOPGUN = RULESETS["topgun"]
SIGNED = Signature("Ada", "A slip.")
LATER = (
    HEADINGS + "2026-01-06,Reef,topgun,Kit,Blue,Lark,F-14,win,1,5,\n2026-01-06,Reef,topgun,Bea,Red,,MiG-28,loss,0,0,\n"
)


def contents(book):
    """All that a book says. Models alone would compare by their ids."""

    def row(model):
        return [getattr(model, field.attname) for field in model._meta.fields]

    names = {key: who.pk for key, who in (book.directory._players | book.directory._pilots).items()}
    people = [row(person) for person in (*book.players.values(), *book.pilots.values())]
    return row(book.campaign), people, names, book.results, book.team_vp


@contextmanager
def noticed(campaign):
    """The block changes the ledger. The shelf must follow, and leave the earlier book as it was for its readers."""
    earlier = shared_book(campaign)
    assert shared_book(campaign) is earlier
    before = contents(earlier)
    yield
    now = contents(read_book(Campaign.objects.get(pk=campaign.pk)))
    assert now != before
    assert contents(shared_book(campaign)) == now
    assert contents(earlier) == before


def player(name):
    return Player.objects.get(name=name).pk


def test_every_table_that_a_book_is_read_from_is_watched(season):
    with CaptureQueriesContext(connection) as asked:
        shared_book(season)
    tables = {table for query in asked for table in re.findall(r"companion_[a-z]+", query["sql"])}
    assert tables == {*WATCHED, "companion_score", "companion_ledgerrevision"}


def test_each_change_to_a_season_is_noticed(season):
    with noticed(season):
        load(season)
    with noticed(season):
        load(season, RESULTS.replace("win,2,12", "win,3,12"), replace=True)
    book = read_book(season)
    first, report = book.results[0].id, book.report(book.results[0])
    with noticed(season):
        recording.enter(season, replace(report, title="Dawn raid"), SIGNED)
    with noticed(season):
        shouted = report.with_sorties(sortie._replace(player=sortie.player.upper(), vp=1) for sortie in report.sorties)
        recording.correct(season, first, shouted, SIGNED)
    with noticed(season):
        recording.void(season, first, SIGNED)
    with noticed(season):
        recording.restore(season, first, SIGNED)
    with noticed(season):
        campaigns.change_player(season, player("BEA"), "Beatrice", "", {})
    with noticed(season):
        campaigns.change_player(season, player("Beatrice"), "Beatrice", "", {}, forget=PlayerAlias.objects.all())
    with noticed(season):
        pair = Pilot.objects.filter(call_sign__in=["Duchess", "Heron"])
        merging.merge_pilots(season, *pair.values_list("pk", flat=True))
    with noticed(season):
        merging.merge_players(season, player("Beatrice"), player("NOËL"))
    with noticed(season):
        campaigns.change_settings(season, "Spring", False)


def test_each_change_to_a_chain_of_missions_is_noticed(cowboys, season):
    with noticed(cowboys):
        campaigns.enlist(cowboys, "Kit", "american", "Lark")
    with noticed(cowboys):
        mission = Mission(cowboys, attendance={player("Bea"): fixtures.Attendance(stand_in="Guest")})
    mission.finish()
    Score.objects.all().delete()
    with noticed(cowboys):
        posting.post_game(mission.id)
    with noticed(cowboys):
        posting.reopen(mission.id, SIGNED)
    with noticed(cowboys):
        Score.objects.create(game_id=mission.id, side="american", vp=3, kills=0, skill_points=0, source="club", order=1)
    with noticed(cowboys), noticed(season):
        posting.post_game(mission.id, season)


def test_writes_that_other_programs_make_for_themselves_are_noticed(season):
    load(season)
    with noticed(season):
        newcomer = campaigns.player_called(season, "Kit")
    with noticed(season):
        campaigns.commission(newcomer, "Lark")
    with noticed(season):
        campaigns.forget_unused(season)
    with noticed(season):
        recording.set_state(season.results.first(), "void", "voided", SIGNED)
    with noticed(season):
        Sortie.objects.update(kills=4)
    with noticed(season):
        Sortie.objects.last().delete()
    with noticed(season):
        Pilot.objects.first().aliases.create(name="Old", key="old")
    with noticed(season):
        PilotAlias.objects.update(key="older")
    with noticed(season), connection.cursor() as cursor:
        cursor.execute("UPDATE companion_result SET title = 'By hand'")


def test_skill_follows_the_clubs_charts_though_the_book_is_kept(cowboys):
    kept, logbook = shared_book(cowboys), f"{cowboys.get_absolute_url()}pilots/{Pilot.objects.first().pk}/"
    assert "earns 3" in Client().get(logbook).text
    with chart_edits.editing(TOPGUN) as charts:
        chart_edits.save_chart(TOPGUN, chart_edits.with_edits(TOPGUN, charts["skill-points"], {("kill", "points"): 77}))
    assert "earns 77" in Client().get(logbook).text
    assert shared_book(cowboys) is kept


def test_a_restore_is_noticed(season, settings, tmp_path):
    settings.KNEEBOARD_DATA = tmp_path
    load(season)
    write_backup(backup := io.BytesIO())
    load(season, LATER)
    with noticed(season):
        restore(backup, replace=True)


def test_nothing_is_kept_from_a_transaction_that_is_rolled_back(season):
    load(season)
    kept = shared_book(season)
    with transaction.atomic():
        for kills in (7, 8):
            Sortie.objects.update(kills=kills)
            assert shared_book(season).results[0].sorties[0].kills == kills
        transaction.set_rollback(True)
    assert shared_book(season) is kept


def test_a_refused_change_leaves_no_mark_on_the_shared_people(season):
    load(season)
    before = contents(shared_book(season))
    with pytest.raises(Refusal, match="call sign"):
        campaigns.change_player(season, player("Bea"), "Beatrice", "", {Pilot.objects.get(key="heron").pk: ""})
    assert contents(shared_book(season)) == before


def test_a_book_outlasts_other_campaigns_changes_and_an_imports_hidden_batches(season, monkeypatch):
    load(season)
    kept = shared_book(season)
    load(campaigns.create_campaign("Summer"))
    seen, reveal = [], storing.reveal
    monkeypatch.setattr(storing, "reveal", lambda *given: seen.append(shared_book(season)) or reveal(*given))
    with noticed(season):
        load(season, LATER)
    assert seen[0] is kept


def test_a_change_during_the_reading_is_not_missed(season, monkeypatch):
    load(season)

    def read_then_change(campaign):
        book = read_book(campaign)
        Sortie.objects.update(kills=9)
        return book

    with monkeypatch.context() as patch:
        patch.setattr(shelf, "read_book", read_then_change)
        shared_book(season)
    assert shared_book(season).results[0].sorties[0].kills == 9


def test_thirty_phones_cost_one_reading_and_one_table(season, monkeypatch):
    load(season)
    calls, together = [], threading.Barrier(30)
    for module, name in ((shelf, "read_book"), (standings, "league")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, name=name, real=real: calls.append(name) or real(*given))
    pages = ["", "pilots/", "results/", f"pilots/{Pilot.objects.first().pk}/", "standings.csv", "results.csv"]

    def phone(page):
        together.wait()
        try:
            return Client().get(season.get_absolute_url() + page).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(30) as phones:
        assert set(phones.map(phone, pages * 5)) == {200}
    assert calls == ["read_book", "league"]


def test_a_phone_never_gets_an_organisers_page(season, organiser):
    load(season, RESULTS + "2026-01-06,Reef,topgun,Michał,Red,Żbik,MiG-28,win,0,0,\n")
    home = season.get_absolute_url()
    for _ in range(2):
        assert "after being killed" in organiser.get(home).text
        assert "after being killed" not in Client().get(home).text


def test_the_shelf_drops_the_book_that_was_read_longest_ago(monkeypatch):
    monkeypatch.setattr(shelf, "MOST_WEIGHT", 2 * shelf.WEIGHT_OF_A_BOOK)
    one, two, three = map(campaigns.create_campaign, "ABC")
    first, second = shared_book(one), shared_book(two)
    shared_book(one)
    shared_book(three)
    assert shared_book(one) is first
    assert shared_book(two) is not second


def test_without_its_triggers_nothing_is_kept_and_migrating_brings_them_back(season):
    shared_book(season)
    stop_watching(connection)
    try:
        load(season)
        recording.void(season, Result.objects.first().pk, SIGNED)
        assert len(shared_book(season).counted) == 1
        call_command("migrate", verbosity=0)
        with noticed(season):
            load(season, LATER)
    finally:
        watch(connection)
