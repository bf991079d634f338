import io
import re

import pytest
from django.core.management import call_command
from django.test import Client

from companion.models import Result

SEATS = ("topgun american", "topgun soviet", "topgun big", "gnatz", "squadron", "jetcopter", "reich")


@pytest.mark.django_db
def test_the_demo_prints_a_working_path_for_every_label():
    printed = io.StringIO()
    call_command("demo", stdout=printed)
    paths = dict(line.split("\t") for line in printed.getvalue().splitlines())
    assert set(paths) == {*SEATS, "topgun big sheets", "campaign"}

    tables = {label: Client().get(paths[label], follow=True) for label in SEATS}
    for page in tables.values():
        assert re.fullmatch(r"/games/\w+/", page.redirect_chain[-1][0])
        assert "<b>Turn 3</b>" in page.text
    assert ["Ghost" in tables[f"topgun {side}"].text for side in ("american", "soviet")] == [False, True]
    assert tables["topgun big"].text.count("<article") == 20
    assert paths["topgun big sheets"] == tables["topgun big"].redirect_chain[-1][0] + "sheets.pdf"
    assert "made up" in Client().get(paths["campaign"]).text
    assert Result.objects.count() == 3


@pytest.mark.django_db
def test_the_demos_league_has_a_round_played_and_a_game_for_each_link():
    printed = io.StringIO()
    call_command("demo", "--league", stdout=printed)
    paths = dict(line.split("\t") for line in printed.getvalue().splitlines())
    assert "made up" in Client().get(paths.pop("league")).text
    homes = [Client().get(link, follow=True).text for link in paths.values()]
    assert sum("You against" in home for home in homes) == 4
    assert sum("You have a bye in round 2" in home for home in homes) == 1
    assert Result.objects.count() == 2
