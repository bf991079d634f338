import re

import pytest

from companion.rulesets import RULESETS
from tests.cast import Play
from tests.servers import ROOT


@pytest.mark.django_db
def test_the_manuals_sixth_game_plays_to_its_end(monkeypatch):
    example = {"__name__": "kites"}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/adding-a-game.md").read_text("utf-8"), re.S)[1], example)
    monkeypatch.setitem(RULESETS, "kites", example["KITES"])
    play = Play("kites", "duel")
    play.do("fire", "Kite A", {"to-hit": 7}, target="Kite B")
    play.do("fire", "Kite B", {"to-hit": 8}, target="Kite A")
    assert (play.table.winner, play["Kite A"].count("ammo")) == ("blue", 5)
