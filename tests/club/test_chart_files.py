import html
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from companion.club import chart_files
from companion.club.chart_files import LARGEST, export_charts, has_own_figures, import_charts, read_charts
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS

pytestmark = pytest.mark.django_db
TOMCAT = {column: figure.value for column, figure in RULESETS["topgun"].charts["aircraft"]["f-14"].figures.items()}
OURS = {
    "figures": {"aircraft": {"f-14": {"rg": 6}}, "landing": {"night": {"value": -1}}},
    "types": {"Étendard": TOMCAT},
    "switches": {"elevation": True},
}


def file(top_gun=OURS, **header):
    document = {"kneeboard": "charts", "format": 1, "games": {"topgun": top_gun}, **header}
    return json.dumps(document, indent=2, ensure_ascii=False)


def upload(browser, text):
    return browser.post("/club/import-charts/", {"file": SimpleUploadedFile("charts.json", text.encode())})


@pytest.mark.postgres
def test_a_file_is_previewed_then_imported_and_exports_as_it_came(organiser):
    preview = upload(organiser, file()).text
    assert "makes 4 changes" in preview
    assert not has_own_figures()
    content = html.unescape(re.search(r'name="content" value="([^"]+)"', preview)[1])
    organiser.post("/club/import-charts/", {"content": content})
    assert organiser.get("/club/charts.json").json() == json.loads(file())
    assert "already has everything" in upload(organiser, file()).text


def test_an_import_keeps_other_figures_and_warns_of_those_it_replaces(organiser):
    organiser.post("/club/charts/topgun/landing/", {"night.value": "-4", "rain.value": "-2"})
    assert "It replaces 1 of" in upload(organiser, file()).text
    import_charts(read_charts(file().encode()))
    landing = json.loads(export_charts())["games"]["topgun"]["figures"]["landing"]
    assert landing == {"rain": {"value": -2}, "night": {"value": -1}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_in_an_editor_reads_the_same(encoding):
    retyped = file().replace("\n", "\r\n").replace('"rg": 6', '"rg": " 6"').replace("true", '"Yes"')
    import_charts(read_charts(retyped.encode(encoding)))
    assert json.loads(export_charts()) == json.loads(file())


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "not a Kneeboard charts file"),
        ("[" * 100_000, "not a Kneeboard charts file"),
        (" " * (LARGEST + 1), "at most 1 MB"),
        (file()[:150], "damaged at line"),
        (file(format=None), 'must say "format": 1'),
        (file(format=2), "newer Kneeboard"),
        (file(games={"topgun": OURS, "chess": {}}), "no game called 'chess'"),
        (file(OURS | {"switches": {"warp": True}}), "no switch called 'warp'"),
        (file(OURS | {"types": {"Kite": {"rg": 1}}}), "'Kite' has no figure for top_end"),
        (file(OURS | {"types": {"F-14 Tomcat": TOMCAT}}), "already has a type called"),
        (file({"figures": {"landing": {"night": {"value": 1.5}}}}), "Night: To the roll must be a whole number"),
        (file({"figures": {"landing": {"night": {"value": True}}}}), "must be a whole number"),
        (file({"figures": {"landing": {"night": [1]}}}), "must be given by name"),
        (file({"figures": {"skill-levels": {"1": {"points": 50}}}}), "more points than the one before"),
        (file().replace('"rg": 6', '"rg": 6, "rg": 5'), "'rg' twice"),
    ],
    ids=lambda value: value[:25],
)
@pytest.mark.postgres
def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_imported(text, told):
    with pytest.raises(Refusal, match=told):
        import_charts(read_charts(text.encode()))
    assert not has_own_figures()


@pytest.mark.parametrize(
    ("right", "slip", "told"),
    [
        ('"rg": 6\n', '"rg": 6,\n', "line 9: the last item before a closing bracket takes no comma"),
        ('"rg": 6\n', '"rg": 6 // was 5\n', "line 9: a charts file cannot hold comments"),
        ('{\n  "kneeboard"', f'/* {"Ours. " * 50} */\n{{"kneeboard"', "line 1: a charts file cannot hold comments"),
        ('"format": 1,', '"format": 1', "line 3: a comma is missing"),
        ('"rg": 6\n', "“rg”: 6\n", "line 9: text must stand between straight double quotes"),
        ('"rg": 6\n', '"rg": six\n', "line 9: a value is missing, or is not a number"),
    ],
    ids=range(6),
)
def test_a_slip_made_in_an_editor_is_told_by_its_line_in_plain_words(right, slip, told):
    with pytest.raises(Refusal, match=told):
        read_charts(file().replace(right, slip, 1).encode())


def test_a_figure_edited_while_a_file_waits_for_the_lock_is_kept(organiser, monkeypatch):
    writing = chart_files.writing

    def after_another_organiser():
        organiser.post("/club/charts/topgun/landing/", {"rain.value": "-2"})
        return writing()

    monkeypatch.setattr(chart_files, "writing", after_another_organiser)
    import_charts(read_charts(file().encode()))
    landing = json.loads(export_charts())["games"]["topgun"]["figures"]["landing"]
    assert landing == {"rain": {"value": -2}, "night": {"value": -1}}
