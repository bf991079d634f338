"""Whatever is typed or uploaded, the answer is a page or a refusal."""

import io
import random
import zipfile
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.ledger.book import read_book
from companion.ledger.campaigns import create_campaign
from companion.ledger.files.dates import readings
from companion.ledger.files.reading import read_results
from companion.ledger.files.writing import as_xlsx, result_rows
from companion.ledger.posting import post_game
from companion.rules.refusals import Refusal
from tests.ledger.club import RESULTS, Mission, exported, form_at, load

NUMBERS = ["0", "-1", "1", "7", "9" * 30, "1e9", "nan", "²", "٣"]
TEXTS = ["", " ", "\0", "\n", "\u200b", "ß" * 60, "x" * 300, "'", "-", "=1+1"]
NAMES = ["(nobody)", "Bea", "ivo", "Duchess", "Soviet", "gnatz", "Cowboys 1: Bushwacked"]
CHOICES = ["absent", "stand-in", "own", "killed", "draw", "same", "row 0", "row 9", "side", "1 1 1", "2 0"]
DATES = ["0001-01-01", "2025-02-30", "2025-01-05"]
AWKWARD = NUMBERS + TEXTS + NAMES + CHOICES + DATES
shared = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.mark.parametrize("kind", ["season", "cowboys"])
@pytest.mark.postgres
def test_no_form_fails_or_leaves_a_ledger_that_cannot_be_read(organiser, cowboys, season, kind):
    load(season)
    (game := Mission(cowboys)).down("Duchess", "Bear")
    game.finish()
    post_game(game.id)
    campaign, rng = {"season": season, "cowboys": cowboys}[kind], random.Random(7)
    home, result = campaign.get_absolute_url(), campaign.results.earliest("id").get_absolute_url()
    addresses = [f"{home}results/new/?rules=topgun", f"{result}correct/", f"{result}void/", f"{home}settings/"]
    addresses += [f"{home}players/{campaign.players.earliest('id').pk}/", f"{game.url}post/"]
    addresses += [f"{home}players/", f"{home}next/"] if campaign.cowboys else ["/campaigns/new/"]
    for address in addresses:
        with transaction.atomic():
            if address.endswith("post/"):
                organiser.post(f"{game.url}reopen/")
            form = {"reason": "Why", "winner": "draw", "do": ""} | form_at(organiser, address)
            form |= {name: "Eve" for name in ("name", "call_sign", "title", "reason") if form.get(name) == ""}
            for _ in range(8):
                with transaction.atomic():
                    changes = {name: rng.choice(AWKWARD) for name in rng.sample(sorted(form), rng.randint(1, 3))}
                    assert organiser.post(address, form | changes).status_code in (302, 200, 400), changes
                    assert organiser.get(home).status_code == 200
                    transaction.set_rollback(True)
            transaction.set_rollback(True)


@shared
@given(st.lists(st.tuples(st.integers(1, 6), st.integers(0, 10), st.sampled_from(AWKWARD) | st.text()), max_size=3))
@pytest.mark.postgres
def test_any_cells_are_refused_or_else_survive_export_and_import(changes):
    rows = [line.split(",") for line in RESULTS.splitlines()]
    for row, column, text in changes:
        rows[row][column] = text
    with transaction.atomic():
        first, second = create_campaign("First"), create_campaign("Second")
        with suppress(Refusal):
            load(first, "\n".join(map(",".join, rows)))
        load(second, exported(first))
        assert exported(second) == exported(first)
        transaction.set_rollback(True)


def damaged(data, rng):
    place = rng.randrange(len(data))
    return data[:place] + rng.randbytes(rng.randint(0, 3)) + data[place + rng.randint(0, 40) :]


def test_damaged_files_are_read_or_refused(season):
    load(season)
    rng, refused = random.Random(7), 0
    book = as_xlsx(result_rows(read_book(season)))
    files = [damaged(data, rng) for data in (RESULTS.encode(), RESULTS.encode("utf-16"), book) for _ in range(15)]
    for _ in range(15):
        with zipfile.ZipFile(io.BytesIO(book)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
            for name in old.namelist():
                new.writestr(name, damaged(old.read(name), rng) if "sheet1" in name else old.read(name))
        files.append(file.getvalue())
    for data in (*files, *(rng.randbytes(200) for _ in range(5))):
        try:
            read_results(data)
        except Refusal:
            refused += 1
    assert 0 < refused < len(files)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["1", "13", "2025", "00", "99999", "mar", "²", "٣", "x", "/", "-", ".", " ", ":"])))
def test_any_date_is_unread_or_in_range(parts):
    assert all(1970 <= day.year <= 2099 for day in readings("".join(parts)).values())
