"""Seeded random players finish every mission by the rules alone: no Adjust, no forcing, no conceding."""

import random
from dataclasses import replace

import pytest

from companion.play import autopilot, seats
from companion.rules.topgun import sheet
from companion.rules.topgun.missions import MISSIONS
from companion.rulesets.topgun import TOP_GUN
from tests.rules.topgun.sorties import MemorySortie, Sortie

LISTED = [mission for mission in MISSIONS if not mission.free]


def check(table):
    for plane in table.planes:
        assert all(0 <= value <= capacity or name == "fuel" for name, (value, capacity, _) in plane.tracks.items())
        assert not plane.flying or sheet.handling(table, plane).legal()
    kills = [int(key.split()[1]) for key in table.scores if key.startswith("kill")]
    assert all(table.plane(victim).destroyed for victim in kills)
    assert sum(score.kills for score in table.scores.values()) <= len(kills)


def actions_to_the_end(play):
    taken = set()
    for command in play.play_out(seed=1):
        taken.add(command.action)
        check(play.table)
    assert play.table.verdict
    return taken


@pytest.mark.parametrize("options", [False, True])
@pytest.mark.parametrize("mission", LISTED, ids=lambda mission: mission.key)
def test_random_players_finish(mission, options):
    play = MemorySortie(mission.key, *sorted(mission.switches if options else ()))
    assert "next" in actions_to_the_end(play)


@pytest.mark.parametrize("mission", ["mission-2", "mission-4", "mission-5", "mission-7"])
def test_random_players_finish_on_their_own_phones(mission):
    play = MemorySortie(mission, *TOP_GUN.mission[mission].switches & {"skill", "bailing"}, phones=1)
    assert "plot" in actions_to_the_end(play)


@pytest.mark.django_db
def test_across_the_seeds_every_action_occurs_and_undoes_exactly():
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
        rng, steps = random.Random(seed), 0
        while missing and not (table := play.table).over:
            seat, command = autopilot.choose("topgun", table, rng)
            steps += 1
            before = play.rows() if command.action in missing or steps % 5 == 0 else None
            play.perform(seat, command)
            if before:
                play.undoes_exactly(seat, command, before)
            missing.discard(command.action)
        if not missing:
            break
    assert not missing
