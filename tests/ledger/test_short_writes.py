"""No change to the ledger reads or deletes a whole campaign while it holds the write lock."""

import io
from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client

from companion.club.backup import write_backup
from companion.club.restore import restore
from companion.ledger import book, campaigns, disbanding, merging, posting, recording, shelf
from companion.ledger.recording import Signature
from companion.models import Campaign, Game, Pilot, Player, Result, Sortie, Staging
from companion.rules.refusals import Refusal
from tests.ledger.club import STANDINGS, Mission, load, submit, table

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]

SIGNED = Signature("Ada", "A slip.")


@pytest.fixture
def readings(monkeypatch):
    """For each reading of a campaign's people, which every book needs, whether it was within a write."""
    found, people = [], book._people
    monkeypatch.setattr(book, "_people", lambda *given: found.append(connection.in_atomic_block) or people(*given))
    return found


def finished(cowboys):
    mission = Mission(cowboys)
    mission.finish()
    return mission.id


def test_a_season_is_never_read_under_the_lock(season, cowboys, organiser, readings):
    load(season)
    game = finished(cowboys)
    before = book.read_book(season)
    first, report = before.results[0].id, before.report(before.results[0])
    bea, noel = (before.directory.player(name).pk for name in ("Bea", "Noël"))
    readings.clear()
    recording.enter(season, replace(report, title="Dawn raid"), SIGNED)
    recording.correct(season, first, replace(report, title="Dusk raid"), SIGNED)
    recording.void(season, first, SIGNED)
    recording.restore(season, first, SIGNED)
    campaigns.change_player(season, bea, "Beatrice", "", {})
    merging.merge_players(season, bea, noel)
    submit(organiser, f"/games/{game}/post/", campaign=season.pk)
    assert posting.result_of(game).campaign == season
    posting.reopen(game, SIGNED)
    posting.post_game(game)
    campaigns.delete_campaign(season)
    assert set(readings) == {False}


@pytest.mark.parametrize("interruptions", [1, campaigns.READINGS_BEFORE_THE_LOCK])
def test_a_writer_sees_what_was_changed_just_before_it_got_the_lock(season, monkeypatch, interruptions):
    load(season)
    kills, draft = list(range(interruptions)), shelf.draft

    def interrupted(campaign):
        taken = draft(campaign)
        if kills:
            Sortie.objects.update(kills=10 + kills.pop())
        return taken

    monkeypatch.setattr(shelf, "draft", interrupted)
    with campaigns.changing(season) as locked:
        assert locked.results[0].sorties[0].kills == 10


def test_pages_and_exports_write_nothing(season, monkeypatch):
    load(season)
    pages = ["", "pilots/", "memorial/", "results/", "standings.csv", "results.csv", "results.xlsx", "standings.html"]
    monkeypatch.setattr("django.db.transaction.Atomic.__enter__", lambda _: pytest.fail("A page began a write."))
    assert {Client().get(season.get_absolute_url() + page).status_code for page in pages} == {200}


def test_deleting_lets_every_posted_game_go_a_few_at_a_time(cowboys, season, monkeypatch):
    monkeypatch.setattr(disbanding, "GAMES_IN_A_WRITE", 1)
    load(season)
    games = [posting.post_game(finished(cowboys)).game_id for _ in range(2)]
    campaigns.delete_campaign(cowboys)
    assert [Game.objects.get(pk=game).posted for game in games] == [False, False]
    assert list(Campaign.objects.all()) == [season]
    assert table(season) == STANDINGS
    assert posting.post_game(games[0], season, {1: posting.Crew("Bea")}).campaign == season


def test_a_deletion_that_is_killed_has_deleted_everything(cowboys, monkeypatch, settings, tmp_path):
    settings.KNEEBOARD_DATA = tmp_path
    posting.post_game(finished(cowboys))
    posting.reopen(posting.post_game(finished(cowboys)).game_id, SIGNED)
    bea, duchess = Player.objects.get(name="Bea"), Pilot.objects.get(call_sign="Duchess")
    campaigns.change_player(cowboys, bea.pk, "Beatrice", bea.team, {duchess.pk: "Countess"})
    monkeypatch.setattr(disbanding, "clear_all", lambda: None)
    campaigns.delete_campaign(cowboys)
    assert Result.objects.exists()
    assert Client().get(cowboys.get_absolute_url()).status_code == 404
    assert cowboys.name not in Client().get("/campaigns/").text
    write_backup(backup := io.BytesIO())
    campaigns.create_campaign(cowboys.name)

    with pytest.raises(Refusal, match="has been deleted"):
        campaigns.change_settings(cowboys, "Back again", False)
    assert not any(model.objects.exists() for model in (Result, Player, Staging))

    restore(backup, replace=True)
    assert not Campaign.objects.exists()
    assert Game.objects.filter(posted=False).count() == 2
