import pytest

from tests.ledger.club import RESULTS
from tests.servers import Server, run
from tests.visitors import Visitor


@pytest.mark.parametrize("on_postgres", [False, True])
def test_a_server_sees_what_commands_do_to_a_ledger_that_it_has_read(on_postgres, request, data, tmp_path):
    database = request.getfixturevalue("database") if on_postgres else {}
    results, backup = tmp_path / "results.csv", tmp_path / "club.kneeboard"

    def command(*arguments):
        done = run(data, *arguments, **database)
        assert done.returncode == 0, done.stderr

    results.write_text(RESULTS, encoding="utf-8")
    command("import-results", results, "--campaign", "Winter")
    with Server(data, **database) as server:
        phone = Visitor(server).become_organiser()
        backup.write_bytes(phone.get("/club/backup/").body)
        before = phone.get("/campaigns/1/standings.txt").text
        assert "Bea: 4 pts" in before

        results.write_text(RESULTS.replace("2025-", "2024-").replace("Night raid", "Reef"), encoding="utf-8")
        command("import-results", results, "--campaign", "Winter")
        assert "Bea: 8 pts" in phone.get("/campaigns/1/standings.txt").text

        command("restore", backup, "--replace")
        assert phone.get("/campaigns/1/standings.txt").text == before
