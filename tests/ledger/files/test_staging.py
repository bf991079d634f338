"""An import is written in batches that nobody sees, and counts from one write on."""

import io
from contextlib import contextmanager

import pytest
from django.db import connection

from companion.club.backup import write_backup
from companion.club.backup_file import read_lines
from companion.club.restore import restore
from companion.ledger import batches, recording, staging
from companion.ledger.book import read_book
from companion.ledger.campaigns import campaign_called, change_settings, create_campaign
from companion.ledger.files.importing import import_by_name
from companion.ledger.files.reading import read_results
from companion.ledger.recording import Signature
from companion.models import Campaign, LedgerEntry, Pilot, Player, Result, Sortie, Staging
from companion.rules.refusals import Refusal
from tests.ledger.club import HEADINGS, RESULTS, STANDINGS, exported, load, table

pytestmark = pytest.mark.postgres

# It replaces one game, which leaves Noël with none, and adds another with a new player and a new pilot of Bea's.
LATER = RESULTS.replace("Noël,Blue,Sparks", "Cal,Blue,Sparks").replace("Night raid", "NIGHT RAID") + (
    "2026-01-06,Sweep,topgun,Bea,Blue,Queen,F-14,win,1,5,\n2026-01-06,Sweep,topgun,Ivo,Red,Bear,MiG-28,loss,0,0,\n"
)


class Killed(BaseException):
    pass


@pytest.fixture
def between_writes(monkeypatch):
    """Has a function called after each of an import's writes, which are of two rows."""
    real = batches.short_write
    monkeypatch.setattr(batches, "ROWS_IN_A_WRITE", 2)

    @contextmanager
    def calling(function):
        @contextmanager
        def short_write(staged):
            with real(staged):
                yield
            function()

        with monkeypatch.context() as patch:
            patch.setattr(batches, "short_write", short_write)
            yield

    return calling


@pytest.fixture
def killed(between_writes, monkeypatch):
    """Stops an import after so many writes, with no chance to clear up."""

    @contextmanager
    def after(writes):
        left, real = [writes], staging._clear

        def count():
            left[0] -= 1
            if not left[0]:
                raise Killed

        with between_writes(count), monkeypatch.context() as patch:
            patch.setattr(staging, "_clear", lambda staged: left[0] and real(staged))
            with pytest.raises(Killed):
                yield

    return after


def backed_up():
    write_backup(file := io.BytesIO())
    return file


def rows():
    models = (Campaign, Player, Pilot, Result, Sortie, LedgerEntry, Staging)
    return [list(model.objects.order_by("pk").values_list("pk", flat=True)) for model in models]


def test_every_page_export_and_backup_is_as_before_until_one_write_makes_it_as_after(season, organiser, between_writes):
    load(season)
    home, result = season.get_absolute_url(), Result.objects.get(title="Night raid").get_absolute_url()
    addresses = ["/campaigns/", home, result, f"{home}results.csv", f"{home}standings.csv"]

    def pages():
        # Leaves out the token against forgery, which is new each time.
        return [[part for part in organiser.get(at).text.split("<") if "csrf" not in part.lower()] for at in addresses]

    before, backup_before, seen = pages(), backed_up().getvalue(), []
    with between_writes(lambda: seen.append((pages(), backed_up().getvalue() == backup_before))):
        load(season, LATER, replace=True)
    after = pages()
    hidden = seen.count((before, True))
    assert hidden > 5
    assert len(seen) - hidden > 3
    assert seen == [(before, True)] * hidden + [(after, False)] * (len(seen) - hidden)
    assert all(one != other for one, other in zip(before, after, strict=True))


def test_batches_store_what_one_write_would(season):
    load(season)
    load(season, LATER.replace("Atoll,squadron", "Atoll,gnatz"), replace=True)
    load(fresh := create_campaign("Fresh"), LATER.replace("Atoll,squadron", "Atoll,gnatz"))
    assert exported(season) == exported(fresh)
    assert sorted(player.name for player in season.players.all()) == ["Bea", "Cal", "Ivo", "Michał"]
    assert Sortie.objects.filter(result__campaign=season).count() == 8
    assert LedgerEntry.objects.get(result__title="NIGHT RAID", kind="corrected").changes.splitlines() == [
        "Title: was Night raid, now NIGHT RAID.",
        "Was: Noël, Sparks, F-18 Hornet, Blue win, 1 kill, 9 VP, returned, 3 skill points.",
        "Now: Cal, Sparks, F-18 Hornet, Blue win, 1 kill, 9 VP, returned, 3 skill points.",
    ]


def test_no_write_grows_with_the_file(season):
    games = "".join(f"2025-11-18,Game {n},topgun,Player {n},Blue,Pilot {n},,win,,,\n" for n in range(600))

    def largest_write(text):
        sizes = []

        def note(execute, sql, values, many, context):
            answer = execute(sql, values, many, context)
            if sql.startswith("SAVEPOINT"):
                sizes.append(0)
            elif sql.startswith(("INSERT", "UPDATE", "DELETE")):
                sizes[-1] += context["cursor"].rowcount
            return answer

        with connection.execute_wrapper(note):
            load(season, HEADINGS + text, replace=True)
        return max(sizes)

    assert largest_write(games) == largest_write(games.replace(",win,,", ",win,1,")) == batches.ROWS_IN_A_WRITE
    assert {row[5] for row in table(season)} == {1}


@pytest.mark.parametrize("writes", [1, 4, 8])
def test_a_killed_import_counts_for_nothing_and_is_cleared_up(season, killed, writes):
    load(season)
    before = rows()
    with killed(writes):
        load(season, LATER, replace=True)
    assert rows() != before
    assert table(season) == STANDINGS
    staging.clear_leftovers()
    assert rows() == before


def test_one_killed_just_after_it_was_revealed_counts_whole_even_in_a_backup(season, killed, between_writes):
    load(season)
    load(twin := create_campaign("Twin"))
    revealed = []
    with between_writes(lambda: revealed.append(Staging.objects.filter(revealed=True).exists())):
        load(twin, LATER, replace=True)
    with killed(revealed.index(True) + 1):
        load(season, LATER, replace=True)
    assert exported(season) == exported(twin)
    sorties = Sortie.objects.count()
    restore(backed_up(), replace=True)
    assert (Sortie.objects.count(), Staging.objects.count()) == (sorties - 4, 0)
    assert exported(season) == exported(twin)


@pytest.mark.parametrize(
    "then", [lambda season: load(season, RESULTS), lambda season: change_settings(season, "W", False)]
)
def test_the_next_change_clears_up_first(season, killed, then):
    with killed(3):
        load(season, LATER)
    then(season)
    assert not Staging.objects.exists()
    assert not Player.objects.filter(name="Ivo").exists()


def test_a_campaign_that_comes_with_a_killed_import_never_appears(organiser, killed):
    with killed(4):
        import_by_name("Spring", read_results(RESULTS.encode()))
    assert campaign_called("Spring") is None
    assert "Spring" not in organiser.get("/campaigns/").text
    assert organiser.get(Campaign.objects.get().get_absolute_url()).status_code == 404
    assert "Spring" not in str(list(read_lines(backed_up())))
    import_by_name("Spring", read_results(RESULTS.encode()))
    assert table(Campaign.objects.get()) == STANDINGS


def test_only_the_campaign_itself_is_closed_to_change_meanwhile(season, between_writes):
    load(season)
    load(other := create_campaign("Other"))
    night_raid = read_book(season).results[0].id

    def meddle():
        change_settings(other, "Other", start_at_zero=True)
        if Staging.objects.exists():
            with pytest.raises(Refusal, match="being imported into Winter"):
                recording.void(season, night_raid, Signature("Ada", "A slip"))

    with between_writes(meddle):
        assert len(load(season, LATER).new) == 1
    recording.void(season, night_raid, Signature("Ada", "A slip"))


def test_a_restore_in_the_midst_stops_the_import(season, between_writes):
    load(season)
    file, before = backed_up(), rows()
    with between_writes(lambda: restore(file, replace=True)), pytest.raises(Refusal, match="restored from a backup"):
        load(season, LATER)
    assert rows() == before
