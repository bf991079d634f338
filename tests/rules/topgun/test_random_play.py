"""Seeded random players finish every mission by the rules alone: no Adjust, no forcing, no conceding."""

import random
from dataclasses import replace

import pytest

from companion.play import autopilot, seats, store
from companion.play.rows import changes_between
from companion.rules.topgun import combat, sheet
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


@pytest.mark.parametrize("options", ["none", "all but the radar", "all"])
@pytest.mark.parametrize("mission", LISTED, ids=lambda mission: mission.key)
def test_random_players_finish(mission, options):
    switches = {"none": (), "all but the radar": mission.switches - {"radar"}, "all": mission.switches}[options]
    play = MemorySortie(mission.key, *sorted(switches))
    assert "next" in actions_to_the_end(play)


@pytest.mark.parametrize("radar", [(), ("radar",)])
@pytest.mark.parametrize("mission", ["mission-2", "mission-4", "mission-5", "mission-7"])
def test_random_players_finish_on_their_own_phones(mission, radar):
    play = MemorySortie(mission, *radar, *TOP_GUN.mission[mission].switches & {"skill", "bailing"}, phones=1)
    assert "plot" in actions_to_the_end(play)


def catch_up(stored, table):
    """Bring a stored game to where its twin in memory has got."""
    store.write(stored.game, changes_between(store.load(stored.game, history=True), table))


@pytest.mark.django_db
def test_across_the_seeds_every_action_occurs_and_undoes_exactly():
    mission = TOP_GUN.mission["mission-6"]
    forces = [
        replace(entry, options={**entry.options, "bombs": place == 1}) for place, entry in enumerate(mission.forces)
    ]
    # Random players never switch the radar on or off.
    missing = {action.key for action in TOP_GUN.actions if action.weight}
    for seed in range(30):
        switches = mission.switches - ({"battletech"} if seed % 3 else set())
        switches -= set() if seed % 4 == 2 else {"radar"}
        how = {"forces": forces, "phones": int(seed % 3 > 0), "secret": str(seed)}
        play, stored = MemorySortie(mission.key, *switches, **how), Sortie(mission.key, *switches, **how)
        if seed == 1:
            play.put_on_paper(2)
            seats.set_on_paper(stored.id, 2, True)
        rng = random.Random(seed)
        while missing and not play.table.over:
            seat, command = autopilot.choose("topgun", play.table, rng)
            if command.action in missing:
                missing.remove(command.action)
                catch_up(stored, play.table)
                before = stored.rows()
                stored.perform(seat, command)
                stored.undoes_exactly(seat, command, before)
            play.perform(seat, command)
        if not missing:
            break
    assert not missing


@pytest.mark.parametrize("paper", [(2,), (3,), (3, 4), (2, 3, 4)])
@pytest.mark.parametrize("mission", ["mission-6", "mission-7"])
def test_with_seats_on_paper_no_declared_shot_is_lost(mission, paper):
    play = MemorySortie(mission, phones=2, secret=str(paper))
    for seat in paper:
        play.put_on_paper(seat)
    rng, declared, fired = random.Random(f"{mission} {paper}"), {}, 0
    while not play.table.over and play.table.turn < 12:
        before = play.table
        seat, command = autopilot.choose("topgun", before, rng, avoid=("leave", "control", "hold-fire", "lock"))
        play.perform(seat, command)
        if command.action == "declare":
            declared[command.plane] = command.choices["target"]
        if play.table.turn == before.turn and play.table.phase != sheet.LANDING:
            continue
        for firer, target in declared.items():
            shot = play[firer].record(sheet.SHOT, before.turn)
            rolled = bool(shot and shot.data.get("rolled"))
            assert rolled or not play[target].flying or combat.order_to_hold_fire(play.table, play[firer])
            fired += rolled
        declared = {}
    assert fired
