"""Backups through the real commands, and across a later release made up here."""

import io
import shutil

import pytest

from companion.club.backup_file import read_lines
from tests.servers import ROOT, Server, run
from tests.visitors import Visitor

LATER_MIGRATION = """
from django.db import migrations, models

def name_the_hall(apps, editor):
    apps.get_model("companion", "Game").objects.update(hall=models.F("title"))

class Migration(migrations.Migration):
    dependencies = [("companion", "{last}")]
    operations = [
        migrations.AddField("game", "hall", models.TextField(db_default="")),
        migrations.RunPython(name_the_hall),
    ]
"""


def succeeds(data, *arguments, **options):
    done = run(data, *arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.fixture(scope="module")
def club(new_data):
    """A data folder with an organiser and a game, and in it a backup taken while the server ran."""
    with Server(new_data()) as server:
        phone = Visitor(server).become_organiser()
        phone.score(phone.start_game("mission-5"))
        succeeds(server.data, "backup", server.data / "club.kneeboard")
    return server.data


def test_backup_restore_into_an_empty_folder_and_backup_again_gives_the_same_bytes(club, tmp_path):
    succeeds(tmp_path / "empty", "restore", club / "club.kneeboard")
    succeeds(tmp_path / "empty", "backup", tmp_path / "again.kneeboard")
    assert (tmp_path / "again.kneeboard").read_bytes() == (club / "club.kneeboard").read_bytes()


def test_a_later_release_backs_up_before_migrating_and_opens_an_older_backup(club, data, tmp_path):
    later = tmp_path / "later"
    migrations = shutil.copytree(ROOT / "companion", later / "companion") / "migrations"
    last = max(path.stem for path in migrations.glob("0*.py"))
    (migrations / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))

    upgraded = shutil.copytree(club, tmp_path / "upgraded")
    succeeds(upgraded, "backup", tmp_path / "upgraded.kneeboard", cwd=later)
    [before] = (upgraded / "backups").glob("before-upgrade-*")
    assert before.read_bytes() == (club / "club.kneeboard").read_bytes()

    succeeds(tmp_path / "empty", "restore", before, cwd=later)
    succeeds(tmp_path / "empty", "backup", tmp_path / "restored.kneeboard", cwd=later)
    restored = (tmp_path / "restored.kneeboard").read_bytes()
    assert restored == (tmp_path / "upgraded.kneeboard").read_bytes()
    assert any(isinstance(row, list) and row.count("Mission 5") == 2 for row in read_lines(io.BytesIO(restored)))

    for refused in (run(data, "restore", tmp_path / "restored.kneeboard"), run(upgraded, "export-charts")):
        assert (refused.returncode, "newer Kneeboard" in refused.stderr) == (1, True)
