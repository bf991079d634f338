"""Seeded random players finish every mission by the rules alone: no Adjust, no forcing, no conceding."""

import random
from dataclasses import replace

import pytest

from companion.play import autopilot, seats
from companion.play.perform import perform
from companion.rules.topgun import sheet
from companion.rules.topgun.missions import MISSIONS
from companion.rulesets.topgun import TOP_GUN
from tests.rules.topgun.sorties import Sortie

pytestmark = pytest.mark.django_db
LISTED = [mission for mission in MISSIONS if not mission.free]


def check(table):
    for plane in table.planes:
        assert all(0 <= value <= capacity or name == "fuel" for name, (value, capacity, _) in plane.tracks.items())
        assert not plane.flying or sheet.handling(table, plane).legal()
    kills = [int(key.split()[1]) for key in table.scores if key.startswith("kill")]
    assert all(table.plane(victim).destroyed for victim in kills)
    assert sum(score.kills for score in table.scores.values()) <= len(kills)


def play_out(play, seed):
    """Every fifth action is also undone and redone."""
    rng, taken = random.Random(seed), set()
    for step in range(4000):
        if play.game.over:
            return taken
        undoing = step % 5 == 0
        before = play.rows() if undoing else None
        seat, command = autopilot.choose("topgun", play.table, rng)
        taken.add(perform(play.id, seat, command).action)
        check(play.table)
        if undoing:
            play.undoes_exactly(seat, command, before)
    raise AssertionError("The game did not end.")


@pytest.mark.parametrize("options", [False, True])
@pytest.mark.parametrize("mission", LISTED, ids=lambda mission: mission.key)
def test_random_players_finish(mission, options):
    play = Sortie(mission.key, *sorted(mission.switches if options else ()))
    assert "next" in play_out(play, 1)
    assert "Overruled" not in play.log()
    assert play.table.verdict


@pytest.mark.parametrize("mission", ["mission-2", "mission-4", "mission-5", "mission-7"])
def test_random_players_finish_on_their_own_phones(mission):
    play = Sortie(mission, *TOP_GUN.mission[mission].switches & {"skill", "bailing"}, phones=1)
    assert "plot" in play_out(play, 1)
    assert "Overruled" not in play.log(None)


def test_across_the_seeds_every_action_occurs():
    mission = TOP_GUN.mission["mission-6"]
    forces = [
        replace(entry, options={**entry.options, "bombs": place == 1}) for place, entry in enumerate(mission.forces)
    ]
    missing = {action.key for action in TOP_GUN.actions}
    for seed in range(30):
        switches = mission.switches - ({"battletech"} if seed % 3 else set())
        play = Sortie(mission.key, *switches, forces=forces, phones=int(seed % 3 > 0), secret=str(seed))
        if seed == 1:
            seats.set_on_paper(play.id, 2, True)
        missing -= play_out(play, seed)
        if not missing:
            break
    assert not missing
