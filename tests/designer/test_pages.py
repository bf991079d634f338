"""The designer's pages, used as a browser would."""

import random
import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from companion.models import ClubMission
from companion.play import library
from companion.play.setup import lay_table
from companion.rules.refusals import Refusal
from companion.rules.topgun.positions import where
from companion.rules.topgun.positions.hexes import Position
from companion.rulesets import RULESETS
from companion.rulesets.fields import Chips
from tests.cast import Play

pytestmark = pytest.mark.django_db
TOP_GUN = RULESETS["topgun"]


class Designer:
    def __init__(self, rules="topgun", client=None, **start):
        self.client = client or Client()
        self.client.get(f"/design/{rules}/")
        self.url = self.client.post(f"/design/{rules}/", start).url

    @property
    def stored(self):
        return ClubMission.objects.get(key=self.url.split("/")[-2])

    @property
    def mission(self):
        return library.mission_of(self.stored)

    @property
    def text(self):
        return self.client.get(self.url).text

    def send(self, part, fields=None, **more):
        was = self.client.get(self.url + part).context["was"]
        return self.client.post(self.url + part, {"was": was, **(fields or {}), **more})

    def save(self, part, fields=None, **more):
        answer = self.send(part, fields, **more)
        assert answer.status_code in (200, 302), (answer.context["refusal"], answer.context["form"].errors)

    def undo(self):
        self.client.post(f"{self.url}undo/", {"stamp": self.client.get(self.url).context["draft"].stamp})

    def places(self):
        table = lay_table(TOP_GUN, self.mission, TOP_GUN.charts.with_switches("radar"))
        return {table.plane(number).name: str(place) for number, place in where.on_mat(table).items()}


@pytest.mark.parametrize("rules", RULESETS)
def test_a_mission_from_nothing_can_be_played_once_it_has_planes(rules):
    designer = Designer(rules)
    assert "no planes yet" in designer.text
    assert "The library is public" in designer.text
    designer.save("forces/", copies=2)
    designer.save("forces/")
    assert [entry.side for entry in designer.mission.forces].count(designer.mission.sides[0].key) == 2
    assert "No warnings" in designer.text
    assert designer.client.post(f"/new/{rules}/{designer.stored.key}/").url.startswith("/games/")


def test_a_mistake_keeps_what_was_typed_and_changes_nothing():
    designer = Designer(copy="mission-1")
    before = designer.mission
    answer = designer.send("arrivals/", {"title": "The <cavalry>", "when-turn-turn": "three"})
    assert answer.status_code == 400
    assert "The turn must be a whole number from 1 to 999." in answer.text
    assert 'value="The &lt;cavalry&gt;"' in answer.text
    assert "Another side is" in designer.send("sides/2/", title="american").text
    assert designer.send("title/", title="Only drawn", preview=1).status_code == 200
    assert designer.mission == before


def test_a_second_tap_adds_and_removes_nothing_more_and_undo_brings_it_back():
    designer = Designer(copy="mission-2")
    assert Designer(client=designer.client, copy="mission-2").url == designer.url
    before = designer.mission
    was = designer.client.get(f"{designer.url}forces/1/").context["was"]
    for _ in range(2):
        designer.client.post(f"{designer.url}forces/1/", {"was": was, "do": "remove"})
    assert designer.mission.forces == before.forces[1:]
    designer.undo()
    assert designer.mission == before


def test_terms_follow_a_plane_that_is_renamed_or_renumbered_and_keep_it_from_being_removed():
    designer = Designer(copy="mission-2")
    designer.save("outcomes/?kind=decided", {"when-count-planes-side": "-", "when-count-planes-plane": 4})
    designer.save("forces/4/", name="Boris")
    designer.save("forces/1/", do="remove")
    assert "The American side wins as soon as Boris is lost.</span>" in designer.text
    refused = designer.send("forces/3/", do="remove")
    assert "Change or remove this first" in refused.text
    assert len(designer.mission.forces) == 3


def test_places_and_terrain_are_saved_by_each_tap_and_outlast_other_changes():
    designer = Designer(copy="mission-3")
    designer.save("places/", {"put": 2, "tapped": "0519", "facing-2": "NE"})
    designer.save("places/", put="terrain", tapped="0909")
    designer.save("places/", put="terrain", tapped="1921")
    second = designer.mission.forces[1].name
    assert designer.places()[second] == "0519NE"
    assert "There is no hex 2530" in designer.send("places/", put="terrain", tapped="2530").text
    designer.save("forces/", side="american", name="Late")
    designer.save("forces/1/", start="reserve")
    assert designer.places()[second] == "0519NE"
    designer.save("mat/", columns=15, rows=21)
    assert designer.places()[second] == "0319NE"
    for switches in (["radar"], []):
        mat = where.mat_of(lay_table(TOP_GUN, designer.mission, TOP_GUN.charts.with_switches(*switches)))
        assert (mat.columns, [str(peak.hex) for peak in mat.peaks]) == (15, ["0909"])


def test_a_side_goes_with_its_briefing_but_not_while_it_has_planes():
    designer = Designer("gnatz")
    assert "at least two sides" in designer.send("sides/2/", do="remove").text
    designer.save("sides/", title="Pirates", briefing="Take the cargo.\r\nThen run.")
    designer.save("forces/", side="side-1", name="Hook")
    assert designer.mission.side_briefings[0].text == "Take the cargo.\nThen run."
    assert "depends on it. Hook: Interceptor of the Pirates." in designer.send("sides/3/", do="remove").text
    designer.save("forces/1/", do="remove")
    designer.save("sides/3/", do="remove")
    assert (len(designer.mission.sides), designer.mission.side_briefings) == (2, ())


def test_a_plane_s_options_are_saved_under_the_names_that_its_form_draws():
    designer = Designer("gnatz", copy="starter")
    page = designer.client.get(f"{designer.url}forces/1/").text
    chaff = re.search(r'name="([^"]*chaff)"', page)[1]
    designer.save("forces/1/", {chaff: 1})
    assert designer.mission.forces[0].options["chaff"] == 1


def test_a_new_level_of_the_rules_brings_its_own_options():
    designer = Designer(copy="mission-1")
    designer.save("special-rules/1/", school=3)
    assert "elevation" in designer.mission.switches


def test_a_game_just_set_up_becomes_a_draft_with_its_places():
    play = Play("topgun", "mission-2", switches=["radar"])
    play.do("place", target=1, at="0418NE")
    client = play.browser()
    client.get(play.url)
    draft = ClubMission.objects.get(key=client.post(f"{play.url}design/").url.split("/")[-2])
    table = lay_table(TOP_GUN, library.mission_of(draft), TOP_GUN.charts.with_switches("radar"))
    assert (draft.sound, where.on_mat(table)[1]) == (True, Position.read("0418NE"))


def test_the_set_up_page_s_line_up_becomes_a_draft(client):
    client.get("/new/gnatz/free/")
    packed = client.post("/new/gnatz/free/", {"do": "add green interceptor"}).context["packed"]
    designer = Designer("gnatz", client, **{"set-up": "free", "forces": packed, "any_shots": "1"})
    assert [entry.side for entry in designer.mission.forces] == ["green"]
    assert (len(designer.mission.sides), designer.mission.switches_on) == (2, {"any_shots"})


def test_only_its_designer_changes_a_draft_and_only_an_organiser_edits_the_club_s(settings):
    designer, other, organiser = Designer(copy="mission-1"), Client(), Client()
    other.get("/design/topgun/")
    assert other.post(f"{designer.url}title/", {"title": "Mine"}).status_code == 403
    kept = library.keep(designer.stored)
    assert other.post("/design/topgun/", {"edit": kept.key}).status_code == 403
    settings.KNEEBOARD_ORGANISERS_ONLY = True
    assert other.post("/design/topgun/").status_code == 403
    organiser.force_login(User.objects.create_user("organiser"), "django.contrib.auth.backends.ModelBackend")
    assert Designer(client=organiser, edit=kept.key).stored.replaces == kept.key


@pytest.mark.parametrize("rules", RULESETS)
def test_any_taps_leave_a_draft_that_starts(rules):
    chance = random.Random(rules)
    designer = Designer(rules, copy=RULESETS[rules].missions[0].key)
    for _ in range(20):
        address = chance.choice(re.findall(rf'href="({designer.url}[^"]+)"', designer.text))
        page = designer.client.get(address)
        if "terms" in page.context:
            address += f"?kind={chance.choice(page.context['terms']).key}"
            page = designer.client.get(address)
        data = {"was": page.context["was"]}
        for _ in range(2):
            form = page.context["form"]
            chips = {name: field for name, field in form.fields.items() if isinstance(field, Chips)}
            data |= {name: chance.choice(field.choices).value for name, field in chips.items() if chance.random() < 0.6}
            page = designer.client.post(address, {**data, "preview": 1})
        saved = designer.client.post(address, {**data, "do": chance.choice(["save", "save", "up", "remove"])})
        assert saved.status_code in (200, 302, 400)
        assert designer.stored.sound
    assert not designer.mission.forces or lay_table(RULESETS[rules], designer.mission, RULESETS[rules].charts).planes


def test_a_copy_says_that_its_paragraphs_can_go_stale():
    assert "they do not follow your changes" in Designer(copy="cowboys-1").text
    assert "they do not follow your changes" not in Designer().text


def test_a_field_that_is_empty_or_too_long_says_what_it_needs():
    designer = Designer(copy="mission-2")
    assert "Fill in the VP" in designer.send("ladders/", rungs="").text
    assert "Fill in: What every side is told." in designer.send("briefing/", text="").text
    assert "That is 2100 characters. Shorten it to 2000." in designer.send("sides/1/", briefing="x" * 2100).text


def test_a_mission_needs_a_title_to_go_to_the_club():
    designer = Designer()
    page = f"/library/topgun/{designer.stored.key}/"
    assert "Give it a title" in designer.client.get(page).text
    assert "Give the mission a title first" in designer.client.post(f"{page}offer/", follow=True).text
    for untitled in (designer, Designer(copy=designer.stored.key)):
        with pytest.raises(Refusal, match="a title first"):
            library.keep(untitled.stored)
    assert designer.client.get(f"{designer.url}title/").context["form"]["title"].value() == ""
    designer.save("title/", title="Dawn")
    assert "Offer it to the club" in designer.client.get(page).text
    assert library.keep(designer.stored).key == "dawn"


def test_vp_that_decide_nothing_are_warned_of_until_most_vp_is_added():
    designer = Designer()
    designer.save("forces/")
    designer.save("forces/")
    designer.save("ladders/")
    assert "The VP decide nothing" in designer.text
    designer.save("outcomes/?kind=most-vp")
    assert "The VP decide nothing" not in designer.text


@pytest.mark.parametrize(("rules", "key"), [("topgun", "mission-1"), ("reich", "starter")])
def test_the_cue_names_the_button_when_the_first_turn_is_the_last(rules, key):
    designer = Designer(rules, copy=key)
    designer.save("ending/", limit=1)
    table = designer.client.post(f"/new/{rules}/{designer.stored.key}/", follow=True)
    assert "then tap End the fight." in table.text


@pytest.mark.parametrize(("rules", "kind"), [("topgun", "mig-28"), ("reich", "fw190a8-r8")])
def test_the_second_side_is_first_offered_a_type_of_its_own(rules, kind):
    designer = Designer(rules)
    designer.save("forces/")
    designer.save("forces/")
    assert designer.mission.forces[1].type == kind


def test_a_copy_of_one_of_ours_reads_true_and_has_no_warning():
    said = Designer(copy="the-needle").text
    assert "The forces are fixed." in said
    assert "No warnings" in said
    assert "each bomber of the Allies" in Designer("reich", copy="starter").text
    assert "Weapon 1: Missile pod" in Designer("jetcopter", copy="salvage").text


def test_a_new_arrival_is_not_for_a_hidden_plane():
    designer = Designer(copy="the-needle")
    designer.save("arrivals/")
    assert "MiG-21 B arrives" in designer.text


def test_a_turn_limit_of_1_is_named_as_the_cause():
    designer = Designer(copy="mission-1")
    designer.save("ending/", limit=1)
    assert "The turn limit is 1" in designer.text
