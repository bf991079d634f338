import re

import pytest

from companion.play.perform import actions_for
from companion.rulesets import RULESETS
from tests.cast import Play
from tests.released import kites
from tests.servers import ROOT

pytestmark = pytest.mark.django_db
TEMPLATES = {"card.html": '{% boxes "Ammunition" body.ammo %}', "sheet.html": "<p>A kite's own sheet</p>"}


def todays_example():
    example = {"__name__": "kites"}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/adding-a-game.md").read_text("utf-8"), re.S)[1], example)
    return example["KITES"]


@pytest.fixture(params=["today's", "released"])
def play(request, monkeypatch, settings, tmp_path):
    """A duel in the manual's sixth game: as the manual has it, and as the first release's manual had it."""
    (tmp_path / "kites").mkdir()
    for name, text in TEMPLATES.items():
        (tmp_path / "kites" / name).write_text(text)
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], tmp_path]}]
    monkeypatch.setitem(RULESETS, "kites", kites.KITES if request.param == "released" else todays_example())
    actions_for.cache_clear()
    return Play("kites", "duel")


def test_the_manuals_sixth_game_plays_to_its_end(play):
    assert play.browser().get(play.url).text.count("Ammunition") >= 2
    play.do("fire", "Kite A", {"to-hit": 7}, target="Kite B")
    play.do("fire", "Kite B", {"to-hit": 8}, target="Kite A")
    assert (play.table.winner, play["Kite A"].count("ammo")) == ("blue", 5)


@pytest.mark.parametrize("query", [{}, {"large": 1}])
def test_the_manuals_sixth_game_prints_at_either_size(play, query):
    assert play.browser().get(f"{play.url}sheets.html", query).text.count("A kite's own sheet") == 2
