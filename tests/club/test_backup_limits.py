"""Files that would cost far more than their size, and backups that are cut short."""

import gzip
import io
import tracemalloc

import pytest

from companion.club import backup, backup_file
from companion.club.chart_edits import MOST_OWN_TYPES
from companion.club.restore import restore
from companion.models import Game
from companion.play.frozen import freeze
from companion.rules.charts import AIRCRAFT, LONGEST_TEXT
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from tests.club.test_backup import saved, upload

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]
MB = 1024**2


def header():
    return gzip.decompress(saved()).partition(b"\n")[0] + b"\n"


def most_memory(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("line", [b"[]," * MB, b"{}," * MB, b" " * 5 * MB], ids=["lists", "objects", "spaces"])
@pytest.mark.parametrize("megabytes", [0, 32])
def test_one_huge_line_is_refused_without_being_parsed(organiser, line, megabytes):
    content = gzip.compress(header() + b"[" + line * (1 + megabytes // 3) + b"0]\n", 1)

    def refused():
        assert "damaged" in upload(organiser, content).text

    assert most_memory(refused) < 30 * MB


@pytest.mark.parametrize("padding", [b" ", b"\n", b" " * 999 + b"\n", b"[]" + b" " * 999 + b"\n"])
def test_three_gigabytes_of_padding_are_refused_within_the_first_few_megabytes(padding):
    megabyte = gzip.compress(padding * (MB // len(padding)))
    source = io.BytesIO(gzip.compress(header()) + megabyte * 3072)
    with pytest.raises(Refusal, match="damaged"):
        restore(source, replace=True)
    assert source.tell() < len(source.getvalue()) / 10


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("letter", ["🛩", ","])
def test_the_longest_line_that_a_club_can_make_is_read(rules, letter):
    frozen = freeze(RULESETS[rules].charts, ())
    aircraft = frozen["charts"][AIRCRAFT]
    aircraft |= {f"club-{number}": next(iter(aircraft.values())) for number in range(MOST_OWN_TYPES)}
    for figure in (figure for chart in frozen["charts"].values() for row in chart.values() for figure in row.values()):
        if isinstance(figure[0], str):
            figure[0] = letter * LONGEST_TEXT
    backup_file.write_lines(file := io.BytesIO(), {}, [[frozen]])
    assert list(backup_file.read_lines(file))[1:] == [[frozen]]


def test_long_rows_are_backed_up_and_restored_a_few_at_a_time():
    Game.objects.bulk_create(Game(rules="topgun", code=number, frozen="x" * 200_000) for number in range(200))
    content = saved()
    assert most_memory(lambda: restore(io.BytesIO(content), replace=True)) < 20 * MB
    assert Game.objects.count() == 200


def test_a_backup_has_no_file_to_leave_behind_until_it_is_whole(organiser, monkeypatch):
    seen = []
    monkeypatch.setattr(backup, "write_backup", lambda target: seen.append(list(backup.folder().glob(".*"))))
    made = backup.back_up_automatically("daily")
    assert (seen, list(backup.folder().iterdir())) == ([[]], [made])


def test_what_earlier_backups_left_is_cleared_away_and_nothing_else():
    backup.folder().mkdir()
    for name in (".k3_x9abc.part", "mine.part", ".mine.part"):
        (backup.folder() / name).touch()
    backup.back_up_daily()
    assert {path.name for path in backup.folder().iterdir()} == {"mine.part", ".mine.part"}
