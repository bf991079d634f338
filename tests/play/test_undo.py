import pytest

from companion.models import LogEntry
from companion.play import undo
from companion.play.perform import NotAllowed
from companion.rules.refusals import Refusal
from tests.rules.topgun.sorties import LOSE_2, Sortie, duel

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


def button(play, seat):
    step = undo.next_undo(play.game, play.view(seat).me)
    return step and step.label


def test_undo_walks_back_one_action_at_a_time_and_redo_forward():
    play, states = duel("bailing"), []
    actions = (
        lambda: play.do("plot", "Blue", code="3-2"),
        lambda: play.do("lock", "Blue", target="Red"),
        play.next,
        lambda: play.fire("Blue", "Red", "rg"),
        lambda: play.do("eject", "Red", auto=True),
        play.next,
        lambda: play.do("end"),
        play.land_all,
    )
    for action in actions:
        states.append(play.rows())
        action()
    states.append(play.rows())
    for state in states[-2::-1]:
        play.undo()
        assert play.rows() == state
    with pytest.raises(Refusal, match="nothing to undo"):
        play.undo()
    for state in states[1:]:
        play.redo()
        assert play.rows() == state


def test_a_new_action_ends_the_chance_to_redo():
    play = duel()
    play.next()
    play.undo()
    play.do("plot", "Blue", code="3-2")
    with pytest.raises(Refusal, match="nothing to redo"):
        play.redo()


def test_a_double_tap_on_undo_takes_back_one_action():
    play = duel()
    play.next()
    named = play.do("next").key
    undo.undo(play.id, 1, named, "tap")
    undo.undo(play.id, 1, named, "tap")
    with pytest.raises(Refusal, match="no longer the one"):
        undo.undo(play.id, 1, named, "another phone")
    assert play.table.turn == 2


def test_a_secret_plot_and_its_undo_stay_with_their_seat():
    play = duel(phones=1)
    before = play.rows()
    play.do("plot", "Red", code="3-2")
    assert (button(play, 1), button(play, 2)) == (None, "Plot (Red)")
    assert play.view(1).plane(2).record("plot", 1).data == {}
    play.undo(2)
    assert play.rows() == before
    assert "3-2" in play.log(2)
    assert play.log(1) == play.log(None) == "Free game: Off the Flight Deck begins."


def test_each_seat_undoes_its_own_action_past_anothers():
    play = duel(phones=1)
    play.do("plot", "Blue", code="3-2")
    play.do("plot", "Red", code="5-2")
    play.undo(1)
    assert [bool(plane.records) for plane in play.table.planes] == [False, True, False]


def test_undo_is_refused_with_the_reason_where_a_later_action_relied_on_it():
    play = duel(mission="free-flight-school", phones=2)
    for plane in (1, 2, 3):
        play.do("plot", plane, code="5-2")
    play.do("next")
    play.fire("Red", "Blue", damage=LOSE_2)
    play.fire("Pink", "Blue", damage=LOSE_2)
    with pytest.raises(Refusal, match=r"“Fire \(Pink\)” came after “Fire \(Red\)”"):
        play.undo(3)


def test_only_the_host_undoes_a_reveal_and_the_log_keeps_that():
    play = duel(phones=1)
    for plane in (1, 2, 3):
        play.do("plot", plane, code="5-2")
    reveal = play.do("next", seat=2)
    with pytest.raises(NotAllowed, match="only the host"):
        play.undo(2)
    undo.undo(play.id, 1, reveal.key)
    assert play.table.phase == "plot"
    assert "American undid: Reveal. Its secrets had been shown." in play.log(None)


def test_only_the_host_hides_a_plane_again():
    play = Sortie("mission-5", phones=1)
    appeared = play.do("appear", 5)
    with pytest.raises(NotAllowed):
        play.undo(2)
    undo.undo(play.id, 1, appeared.key)
    assert play[5].hidden
    assert play.browser(1).get(play.url).status_code == 200


def test_the_host_cannot_reach_or_name_a_wholly_secret_action():
    play = Sortie("mission-5", phones=1)
    renamed = play.do("names", 5, name="Ghost")
    assert undo.hosts_undo(play.game, play.view(1).me) is None
    with pytest.raises(Refusal, match="no longer"):
        undo.undo(play.id, 1, renamed.key)
    play.undo(2)
    assert "Ghost" not in play.log(1)


def test_undo_stops_at_an_upgrade_of_the_log():
    play = duel()
    play.next()
    LogEntry.objects.update(format=0)
    with pytest.raises(Refusal, match="upgraded"):
        play.undo()


def test_the_host_can_redo_what_they_undid_for_another_seat():
    play = duel(phones=1)
    named = play.do("names", "Red", name="Jinx")
    undo.undo(play.id, 1, named.key)
    play.redo(1)
    assert play[2].name == "Jinx"


def test_an_earlier_score_cannot_be_undone_from_under_a_later_one():
    play = Sortie("mission-2", phones=2)
    for plane in (1, 2, 3, 4):
        play.do("plot", plane, code="5-2")
    play.do("next")
    play.kill(1, 3)
    play.kill(2, 4)
    with pytest.raises(Refusal, match="depends on it"):
        play.undo(1)
