import pytest
from django.db import transaction

from companion.play import news, presence
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.server.holding import LONGEST_HOLD
from tests.cast import Play

pytestmark = pytest.mark.django_db


@pytest.fixture
def heard(monkeypatch):
    words = []
    monkeypatch.setattr(news, "listeners", [words.append])
    return words


def versions(play):
    return {0: play.game.version, **dict(play.game.seats.values_list("number", "version"))}


@pytest.mark.parametrize("rules", RULESETS)
def test_just_the_seats_whose_version_rises_are_woken(rules, heard, django_capture_on_commit_callbacks):
    mission = next(mission for mission in RULESETS[rules].missions if mission.forces)
    play = Play(rules, mission.key, phones=1)
    commands = play.play_out(seed=3)
    for _ in range(25):
        before = versions(play)
        heard.clear()
        with django_capture_on_commit_callbacks(execute=True):
            if next(commands, None) is None:
                break
        (word,) = heard
        risen = {seat for seat, version in versions(play).items() if version != before[seat]}
        assert (word.game_id, set(filter(word.is_for, before))) == (play.id, risen)


@pytest.mark.postgres
def test_nobody_is_woken_until_the_change_is_committed(heard, django_capture_on_commit_callbacks):
    play = Play("topgun", "mission-1", phones=1)

    @transaction.atomic
    def plot_and_fail():
        play.do("plot", 1, code="5-4")
        raise Refusal("Changed my mind.")

    with django_capture_on_commit_callbacks(execute=True):
        with pytest.raises(Refusal):
            plot_and_fail()
        play.do("plot", 2, code="3-2")
        assert heard == []
    assert heard == [news.News(play.id)]


def test_a_phone_whose_polls_are_held_is_never_taken_for_away():
    # One poll may go unrecorded, if another was written down in the same second.
    assert presence.SEEN_EVERY <= LONGEST_HOLD < presence.AWAY_AFTER / 2
