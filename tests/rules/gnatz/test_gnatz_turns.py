import pytest

from companion.rules.gnatz import combat, sheet
from companion.rules.gnatz.initiative import order
from companion.rules.gnatz.missions import SIDES
from companion.rules.refusals import Forbidden
from companion.rulesets.gnatz import GNATZ
from tests.cast import AMBUSH_ACTIONS
from tests.rules.gnatz.jets import fire, game, initiative, jet, shoot_down


def moving_order(play):
    return [plane.name for plane in order(play.table)]


@pytest.mark.parametrize(
    ("roll", "skill"), list(enumerate(["green", "recruit", "average", "veteran", "ace", "hero"], 1))
)
def test_only_what_was_left_open_is_rolled_before_the_first_turn(roll, skill):
    play = game(jet("blue", "Anvil", skill="roll", altitude=0), jet("red", "Cinder", altitude="roll"))
    assert not play.offered("fire", "Anvil")
    play.do("scramble", rolls={"skill": roll, "altitude": 2 * roll})
    assert (sheet.skill_of(play["Anvil"]), play["Anvil"].count("altitude")) == (skill, 0)
    assert (play["Cinder"].count("altitude"), play.table.phase) == (2 * roll, "initiative")


def test_initiative_adds_one_for_an_ace_and_two_for_a_hero():
    play = game(jet("blue", "Anvil", skill="veteran"), jet("red", "Ace", skill="ace"), jet("red", "Hero", skill="hero"))
    initiative(play, 3, 3, 3)
    assert "Initiative: Hero 5†, Ace 4†, Anvil 3." in play.log()


def test_ties_roll_again_among_themselves_until_settled():
    play = game()
    initiative(play, 2, 3, 2, 1, 6, 6, 1, 5)
    assert moving_order(play) == ["Biscuit", "Cinder", "Anvil", "Dagger"]


def test_the_app_sorts_sixty_jets_in_one_action():
    play = game(*(jet(("blue", "red")[n % 2], f"Jet {n}") for n in range(60)))
    play.do("initiative", auto=True)
    scores = [plane.record("initiative", 1).data["scores"] for plane in order(play.table)]
    assert scores == sorted(scores, reverse=True)
    assert len(set(map(tuple, scores))) == 60


def test_jets_move_in_order_and_the_last_one_ends_the_turn():
    play = game()
    initiative(play, 1, 2, 3, 4)
    for name in ("Dagger", "Cinder", "Biscuit", "Anvil"):
        assert f"{name} moves now" in play.prompts()
        play.do("moved", name)
    assert (play.table.turn, play.table.phase) == (2, "initiative")


def test_a_scorekeeper_need_not_tap_through_jets_that_do_not_fire():
    play = game()
    initiative(play, 1, 2, 3, 4)
    fire(play, "Biscuit", "Cinder", "saim", 2, range=9)
    assert "Biscuit moves now" in play.prompts()
    with pytest.raises(Forbidden, match="finished its move"):
        fire(play, "Dagger", "Anvil", "saim")


def test_a_jet_shot_down_before_its_move_does_not_act():
    play = game()
    initiative(play, 6, 1, 5, 2)
    shoot_down(play, "Anvil", "Cinder")
    play.do("moved", "Anvil")
    assert "Dagger moves now" in play.prompts()
    assert not play.offered("fire", "Cinder")


def test_every_manoeuvre_is_open_at_every_speed():
    choices = game().form("plot", "Anvil").fields["code"].choices
    codes = {f"{name}-{speed}" for name in ("left", "straight", "right", "im", "st") for speed in range(1, 7)}
    assert {choice.value for choice in choices if not choice.forbidden} == codes


def test_the_last_side_flying_wins_whatever_the_score():
    play = game(jet("blue", "Anvil"), jet("red", "Cinder"), jet("red", "Dagger"), jet("gold", "Ember"))
    shoot_down(play, "Anvil", "Cinder")
    play.do("leave", "Anvil")
    assert not play.table.over
    play.do("leave", "Ember")
    assert (play.table.winner, play.table.vp("blue"), play.table.vp("red")) == ("red", 1, 0)


def test_a_game_stopped_early_goes_to_the_higher_score():
    play = game()
    shoot_down(play, "Cinder", "Anvil")
    play.do("end")
    assert play.table.winner == "red"


def test_the_players_are_told_when_nothing_is_left_to_fire():
    unarmed = dict.fromkeys(("laim", "maim", "saim", "cannon"), 0)
    assert "anything left to fire" in game(jet("blue", "A", **unarmed), jet("red", "B", **unarmed)).prompts()


def random_game(seed):
    """Each action's key with the table after it. The seed also sets how many sides play, and on how many phones."""
    sides = SIDES[: 2 + seed % 3]
    jets = [jet(side.key, "", skill="roll", altitude="roll", bombs=1) for side in sides * 2]
    play = game(*jets, phones=1 if seed % 4 else 0, secret=str(seed))
    for command in play.play_out(seed):
        yield command.action, play.table


def test_random_games_keep_the_books_straight_and_use_every_action():
    used = set()
    for seed in range(3):
        for key, table in random_game(seed):
            used.add(key)
            for plane in table.planes:
                assert all(0 <= track.value <= track.capacity for track in plane.tracks.values())
                assert plane.destroyed == bool(sheet.wrecked_parts(plane))
            assert sum(score.kills for score in table.scores.values()) == sum(p.destroyed for p in table.planes)
            assert not (table.over and combat.in_flight(table))
        assert {plane.side for plane in table.flying} == {table.winner}
    assert used == {action.key for action in GNATZ.actions if action.weight} - AMBUSH_ACTIONS
