"""An umpire who was set up to see no secrets learns none, and one who sees them all does so in forms too."""

import random

import pytest

from companion.play import autopilot, undo
from companion.play.perform import Command, play_command
from companion.rules import engine
from companion.rules.missions import Entry
from companion.rules.pieces import Shown
from companion.rules.refusals import Refusal
from companion.rules.view import audiences_of
from tests.cast import HTMX
from tests.twins import all_that_is_shown, fetch
from tests.umpired import PLOTS, UMPIRE, MemoryUmpired, StoredUmpired

pytestmark = pytest.mark.django_db
TWO_PLOTS = {
    "topgun": ({"code": "5-3"}, {"code": "2-4"}),
    "gnatz": ({"code": "straight-3"}, {"code": "left-2", "altitude": 1}),
    "squadron": ({"pitch": "level", "turn": 0}, {"pitch": "climb", "turn": 1}),
}
DUEL = [Entry("american", "f-14", "Blue"), Entry("soviet", "mig-28", "Red")]
MISSILE = {"target": "Red", "weapon": "ir", "hex": 7, "angle": 0}


def alike(twins, *forms):
    one, other = (all_that_is_shown(play, UMPIRE, *forms) for play in twins)
    for name in one:
        assert one[name] == other[name], name


def duels(*switches):
    twins = [StoredUmpired("topgun", "free-flight-deck", DUEL, switches) for _ in range(2)]
    for play in twins:
        if play.offered("time-up"):
            play.do("time-up")
    return twins


@pytest.mark.parametrize("rules", PLOTS)
def test_a_plot_shows_in_no_page_or_form_even_when_plotted_over_and_undone(rules):
    twins, action = [StoredUmpired(rules), StoredUmpired(rules)], PLOTS[rules]
    forms = (f"{action}/?plane=1", "adjust/?plane=1", "time-up/?plane=0", "add-plane/?plane=0")
    for play, plot in zip(twins, TWO_PLOTS[rules], strict=True):
        play.do(action, 1, **plot)
    alike(twins, *forms)
    # The umpire's plot happens to be the first twin's own.
    for step in (
        lambda play: play.do(action, 1, seat=UMPIRE, **TWO_PLOTS[rules][0]),
        lambda play: play.undo(UMPIRE),
        lambda play: play.do(action, 1, seat=UMPIRE, **TWO_PLOTS[rules][0]),
        lambda play: play.do("names", 1, name="Later"),
    ):
        for play in twins:
            step(play)
        alike(twins, *forms)
    assert "Umpire acts for" in twins[0].log(2)
    assert "Umpire acts for" not in twins[0].log(3)


def test_the_radar_shows_no_sealed_plot():
    twins = [StoredUmpired("topgun", switches=["radar"]) for _ in range(2)]
    for play, plot in zip(twins, TWO_PLOTS["topgun"], strict=True):
        play.do("next", force=True)
        play.do("plot", 1, **plot)
    alike(twins, "plot/?plane=1", "place/?plane=0&target=1")


def test_undo_and_redo_do_not_tell_that_a_player_has_chosen_again():
    twins = duels()
    for play in twins:
        play.do("decoys", "Blue", seat=UMPIRE, decoys="chaff")
    twins[0].do("decoys", "Blue", decoys="flares")
    alike(twins)
    for play in twins:
        play.undo(UMPIRE)
    twins[0].do("decoys", "Blue", decoys="both")
    alike(twins)
    assert "Umpire undid: Decoys" in twins[1].log(2)
    assert undo.next_redo(twins[1].game, twins[1].table.umpire) is None


@pytest.mark.parametrize(
    ("switches", "action", "choices"),
    [((), "lock", {"target": "Red"}), (("battletech",), "aerospace", {"weapon": "strafe"})],
)
def test_no_refusal_tells_of_a_declared_shot(switches, action, choices):
    twins = duels(*switches)
    twins[0].do("declare", "Blue", **MISSILE)
    for play in twins:
        play.do(action, "Blue", seat=UMPIRE, **choices)
    alike(twins, "declare/?plane=1", "decoys/?plane=1", "hold-fire/?plane=1")


def test_a_hidden_plane_is_out_of_reach_and_a_hint_goes_to_its_player_alone():
    play = StoredUmpired("topgun", "mission-5")
    hidden = next(plane for plane in play.table.planes if plane.hidden)
    assert play.post("appear", hidden.number).status_code == 404
    assert play.add(side=hidden.side, name=hidden.name).number == hidden.number + 1
    enemy = play.table.enemies(play[1])[0]
    play.do("tail", 1, target=enemy.number)
    play.do("plot", enemy.number, code="5-3")
    play.do("hint", 1, seat=UMPIRE, force=True)
    assert "going straight" in play.log(2)
    assert "going straight" not in play.log(UMPIRE) + fetch(play, UMPIRE, "do/plot/?plane=1", headers=HTMX)


def test_the_clock_is_the_same_whatever_was_plotted():
    twins = [StoredUmpired("topgun"), StoredUmpired("topgun")]
    for play, plot in zip(twins, TWO_PLOTS["topgun"], strict=True):
        play.do("clock", allowed=60)
        ends = play.game.clock_ends
        play.do("plot", 1, **plot)
        assert play.game.clock_ends == ends
        play.do("time-up")
    one, other = ([plane.records for plane in play.table.planes[1:]] for play in twins)
    assert one == other


def _outcome(table, command):
    try:
        after = play_command("topgun", table, UMPIRE, command, "fixed").table
    except Refusal as refusal:
        return str(refusal)
    readable = audiences_of(after, after.umpire)
    return engine.view(after, UMPIRE), [line for line in after.lines if line.audience in readable]


@pytest.mark.parametrize("switches", [["elevation"], ["radar"]])
def test_whatever_the_umpire_tries_for_a_plane_ends_alike_with_and_without_the_secret_choices(switches):
    play, rng, compared = MemoryUmpired("topgun", "mission-6", switches=switches), random.Random(1), 0
    for _, _ in zip(range(120), play.play_out(), strict=False):
        table = bare = play.table
        for plane in table.planes:
            records = {key: record for key, record in plane.records.items() if record.shown is not Shown.SECRET}
            bare = bare.update(plane, records=records)
        if bare == table:
            continue
        view = play.view(UMPIRE)
        for action, plane in autopilot.offers("topgun", view):
            if plane and table.plane(plane) != bare.plane(plane):
                command = Command(
                    action.key, plane.number, autopilot.fill_in(action, view, plane, rng), roll_for_me=True
                )
                assert _outcome(table, command) == _outcome(bare, command), command
                compared += 1
    assert compared > 20


@pytest.mark.parametrize("rules", PLOTS)
def test_an_all_seeing_umpire_has_every_plot_and_the_table_screen_has_none(rules):
    play = StoredUmpired(rules, sees_all=True)
    play.do(PLOTS[rules], 1, **TWO_PLOTS[rules][1])
    assert play.view(UMPIRE).plane(1).records == play[1].records != play.view(3).plane(1).records
    assert play.log(UMPIRE) == play.log(2) != play.log(3)
    own, umpires = (play.form(PLOTS[rules], 1, seat=seat).data for seat in (2, UMPIRE))
    assert own == umpires
    assert "You" not in fetch(play, UMPIRE, "screen/")


def test_an_all_seeing_umpire_brings_on_a_hidden_plane():
    play = MemoryUmpired("topgun", "mission-5", sees_all=True)
    hidden = next(plane for plane in play.table.planes if plane.hidden)
    play.do("names", hidden.number, seat=UMPIRE, name="Ghost")
    assert hidden.name not in play.log(2)
    play.do("appear", hidden.number, seat=UMPIRE)
    assert "Ghost appears" in play.log(2)
