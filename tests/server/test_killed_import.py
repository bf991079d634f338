"""The command is really killed in the midst of a long import, on each database."""

import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest

from benchmarks.ledger import made_up_results
from tests.servers import KNEEBOARD, ROOT, environment, run


@pytest.mark.parametrize("kind", ["SQLite", "PostgreSQL"])
def test_nothing_of_it_counts_and_two_at_once_then_import_it_once(data, tmp_path, request, kind):
    env = request.getfixturevalue("database") if kind == "PostgreSQL" else {}
    assert run(data, "export-charts", **env).returncode == 0
    (file := tmp_path / "long.csv").write_bytes(made_up_results(4000))

    def start():
        command = [*KNEEBOARD, "import-results", file, "--campaign", "Winter"]
        return subprocess.Popen(command, cwd=ROOT, env=environment(data, **env), stdout=subprocess.PIPE, text=True)

    def count(table):
        database = psycopg.connect(env["DATABASE_URL"]) if env else sqlite3.connect(data / "kneeboard.sqlite3")
        with closing(database):
            return database.execute(f"SELECT count(*) FROM companion_{table}").fetchone()[0]

    with start() as importing:
        while not count("result"):
            assert importing.poll() is None
        importing.kill()
    assert count("staging") == 1
    assert "The club has none yet" in run(data, "standings", "--campaign", "Winter", **env).stderr

    with start() as one, start() as other:
        answers = sorted(importing.communicate()[0] for importing in (one, other))
    assert answers == [
        "Imported 0 games (0 rows). 1,000 already in the ledger.\n",
        "Imported 1,000 games (4,000 rows).\n",
    ]
    assert [count(table) for table in ("campaign", "sortie", "staging")] == [1, 4000, 0]
