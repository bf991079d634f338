"""Forms say what they mean, and one that can be typed in can always be sent."""

import pytest

from companion.rulesets import RULESETS
from companion.templatetags.posters import _sample
from tests.cast import HTMX, Play

pytestmark = pytest.mark.django_db
DONE = 'id="confirm"'


def opened(play, action):
    return play.browser().get(f"{play.url}do/{action}/", {"plane": 1}, headers=HTMX).text


def test_a_note_alone_can_be_sent_and_is_not_refused_before_it_is_typed():
    play = Play("jetcopter", "starter")
    form = opened(play, "note")
    assert DONE in form
    assert "Change a switch" not in form
    play.post("note", 1, note="Fuel leak")
    assert "Fuel leak" in play.log()


def test_a_refused_form_keeps_its_button_if_typing_can_put_it_right():
    form = Play("jetcopter", "starter").post("note", 1, note="").text
    assert "Change a switch or write a note." in form
    assert DONE in form


def test_adjust_pastes_no_marker_into_a_sentence():
    form = opened(Play("reich", "starter"), "adjust")
    assert "On fire" in form
    assert "Add on fire" not in form


def test_a_missions_picture_has_no_more_of_a_type_than_the_mission():
    (starter,) = (mission for mission in RULESETS["squadron"].missions if mission.key == "starter")
    allied = [entry.type for entry in starter.forces if entry.side == starter.sides[1].key]
    assert sorted(_sample(allied)) == sorted(allied)
