"""--output, for shells whose `>` garbles names."""

import codecs
import io
import json

import pytest
from django.core.management import CommandError, call_command

pytestmark = pytest.mark.django_db
RESULTS = """date,game,rules,player,side,pilot,aircraft,result
2025-11-03,Night raid,topgun,Zoë,Blue,Łoś,F-14,win
2025-11-03,Night raid,topgun,山田,Red,Anvil,MiG-28,loss
"""


def run(*arguments):
    call_command(*map(str, arguments), stdout=(printed := io.StringIO()))
    return printed.getvalue()


@pytest.fixture
def winter(tmp_path):
    (tmp_path / "made-up.csv").write_text(RESULTS, "utf-8")
    run("import_results", tmp_path / "made-up.csv", "--campaign", "Winter")
    return "--campaign", "Winter"


@pytest.mark.parametrize("command", ["export_results", "standings"])
def test_a_csv_file_holds_what_would_be_printed_marked_as_utf_8(command, winter, tmp_path):
    file = tmp_path / "out.csv"
    file.write_text("An older, longer export. " * 100)
    printed = run(command, *winter)
    assert "Zoë" in printed
    assert "山田" in printed
    assert run(command, *winter, "--output", file) == f"Written to {file}\n"
    assert file.read_bytes() == codecs.BOM_UTF8 + printed.encode()
    assert run(command, *winter, "--output", "-") == printed


def test_exported_results_import_again(winter, tmp_path):
    run("export_results", *winter, "--output", tmp_path / "out.csv")
    run("import_results", tmp_path / "out.csv", "--campaign", "Copy")
    assert run("standings", "--campaign", "Copy") == run("standings", *winter)


def test_a_charts_file_is_plain_json_and_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    run("export_charts", "--output", "~/charts.json")
    assert json.loads((tmp_path / "charts.json").read_text("utf-8")) == json.loads(run("export_charts"))


@pytest.mark.parametrize(
    ("name", "campaign", "told"),
    [
        ("kept.csv", "Spring", "Spring"),
        ("kept.xlsx", "Winter", "End the name with .csv"),
        ("kneeboard.sqlite3", "Winter", "Kneeboard's own files"),
        ("secret-key", "Winter", "Kneeboard's own files"),
    ],
)
def test_a_refusal_leaves_the_file_as_it_was(winter, tmp_path, settings, name, campaign, told):
    settings.KNEEBOARD_DATA = tmp_path
    (tmp_path / name).write_text("Kept")
    with pytest.raises(CommandError, match=told):
        run("export_results", "--campaign", campaign, "--output", tmp_path / name)
    assert (tmp_path / name).read_text() == "Kept"


def test_a_folder_that_is_not_there_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"cannot write .*nowhere.*No such file"):
        run("export_charts", "--output", tmp_path / "nowhere" / "charts.json")
