import gzip
import io
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import timezone

from companion.club import backup, backup_file, backup_tables, organisers
from companion.club.restore import restore
from companion.models import Campaign, Game
from companion.rules.refusals import Refusal
from companion.views.club import backups as web
from tests.cast import Play, look_up

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]
LANDING = "/club/charts/topgun/landing/"


def saved():
    backup.write_backup(target := io.BytesIO())
    return target.getvalue()


def rewritten(content, change_line=lambda line: line, **header):
    """A backup that is whole, digest and all, but says something else."""
    first, *body = backup_file.read_lines(io.BytesIO(content))
    backup_file.write_lines(target := io.BytesIO(), first | header, map(change_line, body))
    return target.getvalue()


def upload(browser, content, **fields):
    file = SimpleUploadedFile("club.kneeboard", content)
    return browser.post("/club/backups/", {"file": file, "replace": "1", **fields}, follow=True)


@pytest.fixture
def play(organiser):
    """A club with an organiser, a figure of its own, a campaign and a game under way."""
    organiser.post(LANDING, {"night.value": "-3"})
    Campaign.objects.create(name="Été", key="été")
    play = Play("topgun", "mission-5", phones=1)
    play.browser(1)
    play.do("adjust-score", side=play.table.sides[0].key, vp=2)
    return play


def test_every_model_is_backed_up_but_the_few_left_out_on_purpose():
    tables = {line["table"] for line in backup_file.read_lines(io.BytesIO(saved())) if "table" in line}
    ours = {model._meta.label_lower for model in apps.get_app_config("companion").get_models()}
    assert tables == ours - backup_tables.LEFT_OUT | {"auth.user"}


def test_a_restore_brings_back_the_game_its_seats_its_undo_and_the_charts(organiser, play, monkeypatch):
    monkeypatch.setattr(backup_tables, "BATCH", 7)
    content, rows = saved(), play.rows()
    organiser.post(LANDING, {"night.value": "-5"})
    assert look_up("topgun", "landing", night=1)["modifier"] == -5
    Game.objects.all().delete()
    later = saved()

    replaced = restore(io.BytesIO(content), replace=True)
    assert (saved(), play.rows(), replaced.read_bytes()) == (content, rows, later)
    assert look_up("topgun", "landing", night=1)["modifier"] == -3
    assert play.browser(1).get(f"{play.url}poll/").json()["seat"] == 1
    play.undo()
    assert play.table.vp(play.table.sides[0].key) == 0


def test_restoring_over_data_needs_replace(play, tmp_path):
    file = tmp_path / "club.kneeboard"
    call_command("backup", file, stdout=io.StringIO())
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", file)


def test_a_changed_aircraft_figure_alone_counts_as_data(organiser):
    organiser.post("/club/charts/topgun/aircraft/?row=f-14", {"f-14.rg": "6"})
    User.objects.all().delete()
    assert backup.has_data()


def test_a_backup_that_a_browser_unpacked_or_an_editor_saved_still_restores(play):
    content = saved()
    restore(io.BytesIO(b"\xef\xbb\xbf" + gzip.decompress(content).replace(b"\n", b"\r\n") + b"\r\n"), replace=True)
    assert saved() == content


SPOILED = {
    "empty": (lambda good: b"", "not a Kneeboard backup"),
    "another kind of file": (lambda good: b"%PDF-1.7\n\xff", "not a Kneeboard backup"),
    "cut short": (lambda good: good[: len(good) // 2], "damaged"),
    "a flipped bit": (lambda good: good[:-300] + bytes([good[-300] ^ 1]) + good[-299:], "damaged"),
    "edited": (lambda good: gzip.decompress(good).replace(b'"Ada"', b'"Eve"'), "damaged"),
    "no last line": (lambda good: gzip.decompress(good).rstrip().rpartition(b"\n")[0], "damaged"),
    "two joined": (lambda good: good + good, "damaged"),
    "a newer format": (lambda good: rewritten(good, format=2), "newer"),
    "a newer release": (lambda good: rewritten(good, version="1.10.0"), "newer"),
    "a newer database": (lambda good: rewritten(good, migrations={"auth": "0001_initial", "companion": "x"}), "newer"),
    "short rows": (lambda good: rewritten(good, lambda row: row[1:] if isinstance(row, list) else row), "damaged"),
    "a lost game": (lambda good: replacing(good, Game.objects.get().id, "0" * 12, only="mission-5"), "damaged"),
    "an impossible figure": (lambda good: replacing(good, -3, 99, only="night"), "damaged"),
    "an unknown game": (lambda good: replacing(good, "topgun", "chess", only="mission-5"), "newer"),
}


def replacing(content, old, new, only):
    return rewritten(content, lambda row: [new if cell == old else cell for cell in row] if only in row else row)


@pytest.mark.parametrize("fault", SPOILED)
def test_a_damaged_or_newer_file_is_refused_with_the_data_untouched(play, fault, monkeypatch):
    monkeypatch.setattr(backup, "version", lambda: "1.9.0")
    spoil, told = SPOILED[fault]
    bad = spoil(saved())
    play.undo()
    before = saved()
    with pytest.raises(Refusal, match=told):
        restore(io.BytesIO(bad), replace=True)
    assert saved() == before
    assert look_up("topgun", "landing", night=1)["modifier"] == -3


def test_on_the_web_an_organiser_downloads_restores_and_takes_the_restore_back(organiser, play, client):
    assert client.get("/club/backup/").status_code == 302
    content = organiser.get("/club/backup/").getvalue()
    second = Play("topgun", "mission-1")
    assert "Tick the box" in upload(organiser, content, replace="").text
    assert "Before a restore" in upload(organiser, content).text
    assert client.get(second.url).status_code == 404

    name = backup.automatic_backups()[0].path.name
    assert client.get(f"/club/backups/{name}").status_code == 302
    assert organiser.get("/club/backups/secret-key").status_code == 404
    organiser.post("/club/backups/", {"automatic": name})
    assert client.get(second.url).status_code == 200


def test_whoever_restores_on_the_web_stays_an_organiser(client):
    User.objects.create_user("Zed")
    content = saved()
    User.objects.all().delete()
    client.post(organisers.invite(), {"username": "Ben", "password": "wingman 77"})
    assert "The club is restored" in upload(client, content).text
    assert organisers.names() == ["Ben", "Zed"]


@pytest.mark.parametrize(("limit", "told"), [("LARGEST_UPLOAD", "is over"), ("MOST_UNPACKED", "unpacks to too much")])
def test_an_upload_past_a_limit_is_sent_to_the_command_line(organiser, monkeypatch, limit, told):
    monkeypatch.setattr(web, limit, 1000)
    response = upload(organiser, saved())
    assert (response.status_code, told in response.text) == (400, True)


def test_daily_backups_rotate_and_quiet_days_push_none_out(monkeypatch):
    monkeypatch.setitem(backup.KEPT, "daily", 3)
    start = timezone.now()
    backup.back_up_daily()
    assert not backup.automatic_backups(), "an empty club has nothing to lose"

    def day_passes(day, busy):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=day))
        if busy:
            Campaign.objects.create(name=f"Day {day}", key=Campaign.objects.count())
        backup.back_up_daily()
        return [(kept.made.date() - timezone.localdate(start)).days for kept in backup.automatic_backups()]

    assert day_passes(0, busy=True) == day_passes(0, busy=True) == [0]
    (mine := backup.folder() / "daily-mine.kneeboard").touch()
    assert [day_passes(day, busy=True) for day in (1, 2, 3)][-1] == [3, 2, 1]
    assert [day_passes(day, busy=False) for day in (4, 5)][-1] == [5, 2, 1]
    assert mine.exists()


@pytest.mark.parametrize(
    ("name", "told"), [("kneeboard.sqlite3", "own files"), ("no/such", "cannot write"), ("", "cannot write")]
)
def test_a_backup_to_a_bad_place_is_explained(tmp_path, name, told):
    with pytest.raises(CommandError, match=told):
        call_command("backup", tmp_path / name)
