"""What `scripts/pocket` makes, and what it refuses."""

import gzip
import io
import json
import os
import sqlite3
import subprocess
import zipfile
from contextlib import closing

from tests.pocket import hosting
from tests.servers import ROOT


def test_a_build_holds_the_clubs_files_and_no_secret_or_path(pocket_site, tmp_path):
    [pack] = pocket_site.glob("builds/*/kneeboard.pack")
    content = gzip.decompress(pack.read_bytes())
    app = zipfile.ZipFile(io.BytesIO(content))
    data = {name for name in app.namelist() if name.startswith("data/") and not name.endswith("/")}
    assert data == {"data/kneeboard.sqlite3", "data/club/charts.json", "data/club/mission-000.json"}
    assert f"{ROOT}/companion".encode() not in content
    with closing(sqlite3.connect(app.extract("data/kneeboard.sqlite3", tmp_path))) as database:
        tables = ("auth_user", "companion_invitation", "companion_game", "companion_chartedit", "companion_clubmission")
        assert [database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables] == [0, 0, 0, 1, 1]


def test_the_list_of_files_is_whole_and_ends_with_the_page(pocket_site):
    listed = [file["name"] for file in json.loads((pocket_site / "build.json").read_text())["files"]]
    held = {file.relative_to(pocket_site).as_posix() for file in pocket_site.rglob("*") if file.is_file()}
    assert (held - set(listed), listed[-1]) == ({"build.json", "service-worker.js"}, "index.html")


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    refused = hosting.build(tmp_path)
    assert (refused.returncode, (tmp_path / "index.html").read_text()) == (1, "mine")
    assert "holds other files" in refused.stderr


def test_a_faulty_mission_is_named_and_nothing_is_built(tmp_path):
    (mission := tmp_path / "faulty.json").write_text("{}")
    refused = hosting.build(tmp_path / "site", "--missions", mission)
    assert refused.stderr.startswith(f"{mission}: ")
    assert not (tmp_path / "site").exists()


def test_without_node_it_says_what_is_missing(tmp_path):
    script = f". {ROOT}/scripts/setup.sh; PATH={tmp_path}; install_pyodide"
    refused = subprocess.run(["sh", "-c", script], env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "needs Node.js 18 or later and npm" in refused.stderr
