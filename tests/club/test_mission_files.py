import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from companion.club import chart_edits, mission_files
from companion.models import ClubMission
from companion.play import library
from companion.play.club_charts import club_charts
from companion.rules.charts import AIRCRAFT
from companion.rules.missions import Entry
from companion.rules.refusals import Refusal
from companion.rules.sources import Source
from companion.rulesets import RULESETS
from tests.cast import MemoryPlay, Play
from tests.club.made_up_missions import own_type

pytestmark = pytest.mark.django_db
TOP_GUN = RULESETS["topgun"]
BUILT_IN = [(ruleset, mission) for ruleset in RULESETS.values() for mission in ruleset.missions]


def command(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def copy_of(game="topgun", original="mission-2", **members):
    return json.loads(command("export_mission", game, original)) | {"key": "dawn", "title": "Dawn", **members}


@pytest.fixture
def import_(tmp_path):
    def import_(plain, *flags):
        (file := tmp_path / "mission.json").write_text(json.dumps(plain))
        return command("import_mission", file, *flags)

    return import_


@pytest.mark.parametrize(("ruleset", "mission"), BUILT_IN, ids=lambda each: each.key)
def test_a_copy_of_any_built_in_mission_gives_the_same_seeded_game(import_, ruleset, mission):
    import_(copy_of(ruleset.key, mission.key))
    forces = mission.forces or [Entry(side.key, ruleset.charts[AIRCRAFT].rows[0].key) for side in mission.sides[:2]]
    original, copy = (MemoryPlay(ruleset.key, each, forces) for each in (mission, library.find(ruleset, "dawn")))
    for played in original.play_out(seed=3):
        copy.perform(1, played)
    assert copy.table.over
    assert copy.lines == original.lines
    assert replace(copy.table, mission=mission.key, own_mission=mission) == original.table
    assert copy_of(ruleset.key, "dawn") == copy_of(ruleset.key, mission.key)


def test_the_manuals_example_is_a_mission(import_):
    manual = (Path(__file__).parents[2] / "docs" / "missions.md").read_text(encoding="utf-8")
    assert "Added Dawn patrol" in import_(json.loads(manual.split("```json")[1].split("```")[0]))


def test_a_key_is_replaced_only_when_asked_and_a_built_in_one_never(import_):
    assert import_(copy_of(), "--preview").startswith("Would add Dawn")
    assert "Added Dawn" in import_(copy_of())
    with pytest.raises(CommandError, match=r"already has .* Add --replace"):
        import_(copy_of(title="Dusk"))
    assert "Replaced Dusk" in import_(copy_of(title="Dusk"), "--replace")
    with pytest.raises(CommandError, match="built-in mission, which cannot be replaced"):
        import_(copy_of(key="mission-1"), "--replace")
    assert [each.title for each in ClubMission.objects.all()] == ["Dusk"]
    with pytest.raises(CommandError, match=r"no mission 'dusk'. It has: mission-1, .*dawn"):
        command("export_mission", "topgun", "dusk")


def nested(depth):
    condition = {"kind": "turn", "turn": 3}
    for _ in range(depth - 1):
        condition = {"kind": "not", "condition": condition}
    return condition


BONUS = {"key": "home", "title": "Home", "planes": {}, "vp": {"value": 1, "source": "club"}, "reason": "got home"}
F14 = {"side": "american", "type": TOP_GUN.mission["mission-2"].forces[0].type}


@pytest.mark.parametrize(
    ("members", "told"),
    [
        ({"tittle": "x"}, "tittle: There is no such member here. Did you mean “title”"),
        ({"club": False}, "club: There is no such member"),
        ({"rules": "chess"}, "rules: It must be one of: topgun"),
        ({"format": 2}, "from a newer Kneeboard"),
        ({"key": "Dawn patrol"}, "key: A key is made of small letters"),
        ({"title": "x" * 81}, "title: It may have at most 80 characters"),
        ({"title": "a\r\nb"}, "title: It must be one line"),
        ({"title": "\u200b"}, "title: It cannot be blank"),
        ({"sides": [{"key": "all", "title": "All"}] * 2}, "sides #1, key: A side cannot be called “all”"),
        ({"scoring": {"at_the_end": [BONUS | {"key": "kill"}]}}, "at_the_end #1, key: The game itself gives"),
        ({"scoring": {"at_the_end": [BONUS | {"vp": {"value": -1, "source": "club"}}]}}, "vp, value: VP must be"),
        ({"title": 7}, "title: It must be a text"),
        ({"forces": [F14, {**F14, "colour": "red"}]}, "forces #2, colour: There is no such member"),
        ({"forces": [F14, {**F14, "type": "f-99"}]}, "forces #2, type: There is no aircraft type “f-99”"),
        ({"forces": [{**F14, "options": {"skil": 1}}]}, "forces #1, options, skil: There is no option"),
        ({"forces": [{**F14, "options": {"skill": 9}}]}, "forces #1, options: Piloting Skill must be .* 0 to 5"),
        ({"forces": [{"type": "f-14"}]}, "forces #1, side: It is missing"),
        ({"forces": [F14] * 61}, "forces: There may be at most 60"),
        ({"ends_when": {"kind": "turn", "turn": "3"}}, "ends_when, turn: It must be a whole number"),
        ({"ends_when": {"kind": "turn", "turn": 1000}}, "ends_when, turn: It must be from 0 to 999"),
        ({"ends_when": {"kind": "fired", "side": "martian"}}, "ends_when, side: There is no side “martian”"),
        ({"ends_when": {"kind": "eval"}}, "ends_when, kind: It must be one of: turn"),
        ({"ends_when": nested(7)}, "at most 6 deep"),
        ({"ends_when": nested(300)}, "at most 6 deep"),
        ({"special_rules": [{"kind": "exits", "planes": {}, "edges": ["up"]}]}, "special_rules #1, edges: An edge"),
        ({"types": [{"key": "f-14", "title": "Mine", "figures": {}}]}, "types #1, key: .* starts with “club-”"),
        ({"summary": " " * 1024**2}, "at most 1 MB"),
    ],
)
def test_a_fault_is_named_with_its_place_and_nothing_is_imported(import_, members, told):
    with pytest.raises(CommandError, match=told):
        import_(copy_of(**members))
    assert not ClubMission.objects.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_an_editor_saves_it_reads_as_a_clean_one(encoding):
    clean = json.dumps(copy_of(title="Été là", ends_when=nested(6)), indent=1, ensure_ascii=False)
    saved = clean.replace("\n", "\r\n").replace('"turn": 3', '"turn": 3.0').replace("Été ", "Été\\t").encode(encoding)
    assert mission_files.read_file(saved) == mission_files.read_file(clean.encode())


def test_a_slip_is_told_by_its_line():
    with pytest.raises(Refusal, match="line 2: a mission file cannot hold comments"):
        mission_files.read_file(b'{"kneeboard": "mission",\n// mine\n}')


def test_a_figure_that_was_typed_over_is_no_longer_the_rulebooks(import_):
    plain = copy_of(original="cowboys-1")
    plain["scoring"]["ladders"][0]["rungs"][0]["value"] += 1
    import_(plain)
    original, copy = (each.scoring.ladders[0] for each in (TOP_GUN.mission["cowboys-1"], library.find(TOP_GUN, "dawn")))
    assert (copy.rungs[0].source, copy.rungs[1:]) == (Source.CLUB, original.rungs[1:])


def set_own_type(figures):
    with chart_edits.editing(TOP_GUN):
        aircraft = TOP_GUN.charts[AIRCRAFT]
        chart_edits.save_chart(TOP_GUN, chart_edits.with_own_type(TOP_GUN, aircraft, "Made up", figures))


def test_a_file_carries_the_clubs_types_and_they_stay_inside_the_mission(import_):
    set_own_type(own_type(TOP_GUN, top_end=4).figures)
    forces = (Entry("american", "club-made-up"), Entry("soviet", "club-made-up"))
    library.add(TOP_GUN, replace(TOP_GUN.mission["free-top-gun-school"], key="odd", forces=forces))
    file = copy_of(original="odd")
    # The other club's type of that name is another aircraft.
    set_own_type(own_type(TOP_GUN, top_end=5).figures)
    before = club_charts(TOP_GUN)
    import_(file)
    play = Play("topgun", library.find(TOP_GUN, "dawn"))
    assert play[1].type.figures["top_end"] == (4, Source.CLUB)
    assert club_charts(TOP_GUN) == before
    with chart_edits.editing(TOP_GUN):
        chart_edits.save_chart(TOP_GUN, TOP_GUN.charts[AIRCRAFT])
    play.do("end", force=True)
    assert play.browser().post(f"{play.url}rematch/").status_code == 302
    assert "Made up" in play.browser().get("/print/topgun/sheets.html?mission=dawn").text


def upload(browser, plain):
    return browser.post("/library/import/", {"file": SimpleUploadedFile("m.json", json.dumps(plain).encode())})


def test_an_upload_is_previewed_before_it_is_imported_and_a_second_tap_adds_nothing(organiser):
    preview = upload(organiser, copy_of())
    assert "Nothing is saved yet" in preview.text
    assert not ClubMission.objects.exists()
    for _ in range(2):
        assert (
            organiser.post("/library/import/", {"content": preview.context["content"]}).url == "/library/topgun/dawn/"
        )
    assert organiser.get("/library/topgun/dawn/mission.json").json() == copy_of()


@pytest.mark.parametrize(("way", "keys"), [("replace", {"dawn": "Dusk"}), ("copy", {"dawn": "Dawn", "dusk": "Dusk"})])
def test_an_upload_with_a_key_in_use_replaces_that_mission_or_is_a_copy(organiser, import_, way, keys):
    import_(copy_of())
    content = upload(organiser, copy_of(title="Dusk")).context["content"]
    assert organiser.post("/library/import/", {"content": content}).status_code == 400
    for _ in range(2):
        organiser.post("/library/import/", {"content": content, "do": way})
    assert dict(ClubMission.objects.values_list("key", "title")) == keys


def test_a_faulty_upload_lists_its_faults(organiser):
    answer = upload(organiser, copy_of(tittle="<i>", summary=3))
    assert answer.status_code == 400
    assert "That file has 2 faults. Nothing was imported." in answer.text
