"""What the radar shows and asks at the table."""

import re

import pytest

from companion.play import seats, setup, store
from companion.play.perform import Command, actions_for
from companion.rules.refusals import Forbidden
from companion.rules.topgun.positions import where
from companion.rulesets.topgun import TOP_GUN, radar_picture, radar_tags
from tests.cast import HTMX
from tests.rules.topgun.sorties import MemorySortie, Sortie, duel, memory_duel
from tests.twins import all_that_is_shown, fetch
from tests.umpired import UMPIRE, StoredUmpired

pytestmark = pytest.mark.django_db
BLUE, RED, PINK = 1, 2, 3


def all_go_on(play):
    for seat in play.table.seats:
        if not seat.on_paper:
            play.do("next", seat=seat.number)


def fly(play, *places):
    """Start the planes two hexes short of these places, and fly them there."""
    for number, place in enumerate(places, 1):
        back = 2 if place.endswith("N") else -2
        play.do("place", target=number, at=f"{int(place[:4]) + back:04d}{place[4:]}", seat=1)
    all_go_on(play)
    for number in range(len(places), 0, -1):
        if play.offered("hint", number):
            play.do("hint", number)
        play.do("plot", number, code="5-2")
    if not play.table.scorekeeper:
        play.do("next")
    return play


def buttons(play, seat=1):
    prompts = TOP_GUN.prompts(play.view(seat))
    return [re.sub("<[^>]+>", "", button.label) for prompt in prompts for button in prompt.buttons]


def opened_by(answer):
    """The heading of the form that an action's answer opens, or nothing."""
    heading = re.search(r'<h2 id="sheet-title">(.*?)</h2>', answer.text, re.S)
    return " ".join(re.sub("<[^>]+>", "", heading[1]).split()) if heading else ""


def test_shots_come_with_their_odds_and_refusals_with_their_reasons():
    play = fly(memory_duel("radar"), "1010N", "1006S", "0305S")
    assert not [label for label in buttons(play) if " at Red" in label]
    assert "No gun at Red: it would need more than 12." in play.prompts()
    assert "No IR at Red: not in the IR zone." in play.prompts()
    assert "No RG at Red: needs a lock-on." in play.prompts()
    assert "It locks on to Red as the turn ends" in play.prompts()
    play.do("place", target=RED, at="1007N")
    assert buttons(play)[0] == "IR at Red needs 3+ · 97%"
    assert re.fullmatch(r"Gun at Red needs \d+\+ · \d+%", buttons(play)[1])


def test_a_missile_is_not_called_certain_while_a_decoy_may_spoil_it():
    play = fly(memory_duel("radar", "skill", skill=2), "1010N", "1007N", "0305S")
    assert buttons(play)[0] == "IR at Red cannot miss, but for a flare"


def test_a_shot_by_hand_is_forced_over_the_radar():
    play = fly(memory_duel("radar"), "1010N", "1606S", "0305S")
    shot = {"target": RED, "weapon": "gun", "by_hand": 1, "was-target": RED, "hex": 7, "angle": 0}
    with pytest.raises(Forbidden, match="outside that weapon's arc"):
        play.do("fire", BLUE, {"to-hit": 2}, **shot)
    play.do("fire", BLUE, {"to-hit": 2}, force=True, **shot)
    assert "needs 7, rolls 2" in play.log()


def test_unticking_overrule_goes_back_to_the_radars_shot():
    play = fly(memory_duel("radar"), "1010N", "1007N", "0305S")
    form = play.form("fire", BLUE, target=RED, weapon="gun", hex=2, angle=0, **{"was-target": RED})
    assert form.is_valid()
    assert form.choices() == {"target": RED, "weapon": "gun"}


def test_decoys_are_asked_only_of_a_plane_under_threat_and_only_those_that_help():
    play = fly(memory_duel("radar", phones=1), "1010N", "1007N", "0305S")
    assert "Red is open to Blue's IR" in play.prompts(2)
    assert [label for label in buttons(play, 2) if label.startswith("Drop")] == ["Drop a flare"]
    assert not [label for label in buttons(play, 1) if label.startswith("Drop")]


def test_a_roll_for_control_comes_with_its_cause():
    play = fly(memory_duel("radar"), "1010N", "1009N", "0305S")
    assert "Blue is in the jet wash of Red." in play.prompts()
    assert play.form("control", BLUE).data["cause"] == "wash"
    play.do("overrule", subject=BLUE, kind="control")
    assert "jet wash" not in play.prompts()


def test_a_second_lock_or_tail_is_on_offer():
    play = fly(memory_duel("radar", blue="f-18"), "1010N", "1008N", "1007N")
    play.do("overrule", subject=RED, kind="control")
    assert {"Lock Pink", "Tail Pink"} <= set(buttons(play))


def test_a_plot_off_the_mat_is_marked_on_its_cell_and_on_the_board():
    play = duel("radar", phones=1)
    play.do("place", target=BLUE, at="1003N")
    all_go_on(play)
    form = fetch(play, 1, "do/plot/?plane=1", headers=HTMX)
    assert "5-2, Straight, to 1001 facing N" in form
    assert "5-3, Straight, off the mat by" in form
    assert form.count("†") == 1
    play.do("plot", BLUE, code="5-3")
    assert "Your plot takes Blue off the mat." in play.prompts()


def test_paper_seats_are_plotted_one_after_another_once_the_plots_are_shown():
    play = memory_duel("radar", phones=1)
    play.put_on_paper(2)
    play.do("next")
    play.do("plot", BLUE, code="5-2")
    play.do("next")
    assert buttons(play)[0] == "Plot Red"
    play.do("place", target=RED, at="0505S")
    assert actions_for("topgun")["plot"].then(play.view(1), None).plane == PINK


def test_the_tap_that_begins_a_turn_opens_its_first_plot():
    play = fly(duel("radar", phones=1), "1015N", "1505S", "0305S")
    assert not opened_by(play.post("next", seat=2))
    assert opened_by(play.post("next", seat=1)) == "Plot Blue"


def test_no_plot_opens_until_a_shots_result_has_been_on_the_board():
    play = fly(duel("radar", phones=1), "1010N", "1007N", "0305S")
    play.do("declare", BLUE, target=RED, weapon="gun")
    play.do("next", seat=2)
    assert opened_by(play.post("next", seat=1)) == "Roll the shot Blue"
    assert not opened_by(play.post("roll-shot", BLUE, **{"roll-to-hit": 2}))
    assert opened_by(play.post("next", seat=2)) == "Plot Red"


def test_on_one_phone_any_plot_leads_to_the_next_only_with_the_radar_on():
    play = duel("radar")
    play.do("next")
    assert 'name="run"' in fetch(play, 1, "do/plot/?plane=2", headers=HTMX)
    assert opened_by(play.post("plot", RED, code="5-2", run=1)) == "Plot Blue"
    assert 'name="run"' not in fetch(duel(), 1, "do/plot/?plane=2", headers=HTMX)


def test_a_placing_that_would_stand_in_for_a_plot_says_so():
    play = duel("radar")
    play.do("next")
    play.do("plot", RED, code="5-2")
    forms = [fetch(play, 1, f"do/place/?target={number}", headers=HTMX) for number in (BLUE, RED)]
    assert ["This counts as its move" in form for form in forms] == [True, False]


def test_a_hidden_plane_appears_where_the_mat_is_tapped():
    play = MemorySortie("mission-5", "radar", phones=1)
    all_go_on(play)
    hidden = next(plane for plane in play.table.planes if plane.hidden)
    place = play.form("appear", hidden.number).fields["hex"].choices[-1].value
    play.do("appear", hidden.number, hex=place, facing="SE")
    assert str(where.position_of(play[hidden.number])) == f"{place}SE"


def test_the_host_stands_a_paper_players_hidden_plane_on_the_mat():
    play = Sortie("mission-5", "radar", phones=1)
    seats.set_on_paper(play.id, 2, True)
    play.do("place", target=3, at="0803S")
    play.do("next")
    assert "Tap a shaded hex" in fetch(play, 1, "do/appear-on-paper/", headers=HTMX)
    play.do("appear-on-paper", hex="0801", facing="S")
    assert str(where.position_of(play[5])) == "0801S"


def test_an_umpire_has_the_radar_and_is_offered_nobodys_shot():
    play = StoredUmpired("topgun", "mission-1", switches=["radar"])
    for seat in (2, 3):
        play.do("next", seat=seat)
    for plane in (1, 2):
        play.do("plot", plane, code="5-4")
    play.do("next")
    assert "Fire at MiG-28" in fetch(play, 2, "")
    page = fetch(play, UMPIRE, "")
    assert 'id="place-2"' in page
    assert "Fire at" not in page


def test_the_printed_charts_are_warned_of_only_by_a_club_that_has_them():
    assert "will disagree" not in fetch(duel("radar"), 1, "")
    page = fetch(duel("radar", "printed_charts"), 1, "")
    assert "The radar will disagree with your printed charts." in page
    assert "/club/charts/topgun/maneuvers/" in page


def test_switching_the_radar_on_and_off_in_mid_game_undoes():
    play = duel()
    play.do("next")
    for command in (Command("start-radar", key="on"), Command("next", key="placed"), Command("drop-radar", key="off")):
        before = play.rows()
        play.perform(1, command)
        play.undoes_exactly(1, command, before)
        assert ('id="panel"' in fetch(play, 1, "")) == (command.action != "drop-radar")


def test_a_rematch_keeps_the_mat():
    play = duel("radar", "terrain")
    play.do("size-mat", columns=14, rows=30)
    play.do("mark-terrain", at="0715")
    play.do("next")
    play.do("end", result="a-draw")
    play.land_all()
    again = store.load(setup.rematch(play.id))
    assert where.mat_of(again) == where.mat_of(play.table)
    assert where.position_of(again.plane(BLUE)).row > 21


def test_a_name_stays_text_in_the_picture_and_the_buttons():
    play = fly(duel("radar"), "1010N", "1007N", "0305S")
    play.do("names", RED, name="<i>&Co")
    page = fetch(play, 1, "")
    assert "<i>&Co" not in page
    assert "Gun at &lt;i&gt;&amp;Co <small>" in page


@pytest.mark.parametrize(("name", "short"), [("MiG-21 A", "21A"), ("Maverick", "Mave"), ("Bandit 2", "Ban2")])
def test_short_names_keep_what_tells_planes_apart(name, short):
    play = memory_duel()
    play.do("names", RED, name=name)
    assert radar_tags.short_name(play[RED]) == short


@pytest.mark.parametrize("mission", ["cowboys-1", "cowboys-4"])
def test_a_crowded_radar_names_every_plane(mission):
    view = MemorySortie(mission, "radar").view(1)
    drawn = radar_picture.picture(view)
    assert 'class="leader' in drawn
    assert drawn.count('class="call ') == len(where.on_mat(view))


def sealed_plot(play, first):
    play.do("plot", 3, code="1-4" if first else "5-2")


def declared_shot(play, first):
    for plane in play.table.planes:
        if not plane.hidden:
            play.do("plot", plane.number, code="5-4")
    play.do("next")
    play.do("place", target=1, at="1010S")
    play.do("place", target=3, at="1007S")
    if first:
        play.do("declare", 3, target=1, weapon="ir")
        play.do("decoys", 3, decoys="both")


def hidden_plane(play, first):
    if first:
        play.do("names", 5, name="Ghost")


@pytest.mark.parametrize("secret", [sealed_plot, declared_shot, hidden_plane])
def test_a_secret_leaves_no_trace_on_the_radar(secret):
    twins = [Sortie("mission-5", "radar", "terrain", phones=1) for _ in range(2)]
    for play, first in zip(twins, (True, False), strict=True):
        play.browser(1), play.browser(2)
        all_go_on(play)
        secret(play, first)
    forms = ["plot/?plane=1", "declare/?plane=1", "overrule/?plane=0&subject=3", "mark-terrain/?plane=0"]
    forms += [f"place/?plane=0&target={number}" for number in (3, 5)]
    for seat in (1, None):
        one, other = (all_that_is_shown(play, seat, *forms) for play in twins)
        assert 'data-plane="3"' in one["board"]
        assert 'data-plane="5"' not in one["board"]
        assert one == other
    assert all_that_is_shown(twins[0], 2)["board"] != all_that_is_shown(twins[1], 2)["board"]
