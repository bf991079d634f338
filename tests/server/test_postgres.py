import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from companion.club.backup_file import read_lines
from tests import postgres
from tests.holds import HeldPoll, patient_server
from tests.servers import Server, run
from tests.visitors import Visitor

pytestmark = pytest.mark.skipif(not postgres.programs(), reason="needs PostgreSQL, which scripts/test installs")


def content_of(file):
    """The two databases order text, and the keys of JSON, differently."""
    with file.open("rb") as source:
        return sorted(json.dumps(line, sort_keys=True) for line in read_lines(source))


def test_two_servers_start_together_and_play_one_game(database, tmp_path):
    with ExitStack() as running, ThreadPoolExecutor(8) as pool:
        one, two = pool.map(lambda name: running.enter_context(Server(tmp_path / name, **database)), ("one", "two"))
        host, guest = Visitor(one).become_organiser(), Visitor(two)
        assert guest.get(two.invitation).status == 404
        game = host.start_game(phones="own")
        guest.post(f"{game}sit/", seat=2)

        night = ("/rules/topgun/landing/?night=1", {"Accept": "application/json"})
        assert json.loads(host.get(*night).text)["modifier"] == -1
        twin = Visitor(two)
        twin.cookies = host.cookies
        assert twin.post("/club/charts/topgun/landing/", **{"night.value": -3}).status == 302
        assert json.loads(host.get(*night).text)["modifier"] == -3

        version = json.loads(guest.get(f"{game}poll/").text)["version"]
        # Each request goes to both servers at once, as a retry might, and counts once.
        scored = pool.map(lambda n: (host, twin)[n % 2].score(game, f"key-{n // 2}").status, range(20))
        assert list(scored) == [302] * 20
        assert json.loads(guest.get(f"{game}poll/").text)["version"] == version + 10
        assert guest.post(f"{game}do/names/", plane=2, name="Red Leader").status == 302
        assert "Red Leader" in host.get(game).text
        host.post(f"{game}do/end/", result="american")
        assert "Victory: American" in guest.get(game).text
        with psycopg.connect(database["DATABASE_URL"]) as connection:
            assert connection.execute("SELECT sum(vp) FROM companion_score").fetchone() == (10,)
    assert one.errors.read_text() + two.errors.read_text() == ""


def test_news_reaches_another_process_even_after_its_connection_is_lost(database, tmp_path):
    with Server(tmp_path / "one", **database) as one, patient_server(tmp_path / "two", **database) as two:
        host, guest = Visitor(one), Visitor(two)
        game = host.start_game(phones="own")
        guest.post(f"{game}sit/", seat=2)
        host.post(f"{game}do/plot/", plane=1, code="5-4")
        poll = HeldPoll(guest, game)
        host.post(f"{game}do/plot/", plane=1, code="3-2")
        assert poll.is_held()
        host.score(game)
        assert poll.answer()["version"] == poll.known["version"] + 1

        poll = HeldPoll(guest, game)
        with psycopg.connect(database["DATABASE_URL"], autocommit=True) as connection:
            listeners = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s"
            ended = connection.execute(f"SELECT pg_terminate_backend(pid) {listeners}", ["kneeboard news"])
            assert ended.fetchall()
        host.score(game)
        assert poll.answer()["version"] == poll.known["version"] + 1


def test_a_poll_never_waits_for_a_seat_that_an_action_has_locked(database, tmp_path):
    with Server(tmp_path / "one", **database) as server, psycopg.connect(database["DATABASE_URL"]) as connection:
        host = Visitor(server)
        game = host.start_game(phones="own")
        connection.execute("UPDATE companion_seat SET seen = 0")
        connection.commit()
        connection.execute("SELECT * FROM companion_seat FOR UPDATE")
        assert json.loads(host.get(f"{game}poll/").text)["seat"] == 1


def test_a_sqlite_backup_restores_onto_postgres_play_goes_on_and_it_comes_back(database, data, tmp_path):
    first, second, third = (tmp_path / f"{name}.kneeboard" for name in ("sqlite", "postgres", "sqlite-again"))
    with Server(data) as server:
        phone = Visitor(server).become_organiser()
        phone.post("/club/charts/topgun/angles/", **{"0.when": "Droit devant, même cap"})
        game = phone.start_game("mission-5")
        phone.score(game)
        first.write_bytes(phone.get("/club/backup/").body)

    assert run(tmp_path / "hosted", "restore", first, **database).stderr == ""
    with Server(tmp_path / "hosted", **database) as phone.server:
        assert run(tmp_path / "hosted", "backup", second, **database).stderr == ""
        assert content_of(second) == content_of(first)
        assert phone.score(game).status == 302
        assert phone.score(phone.start_game()).status == 302
        assert phone.post("/club/sign-in/", username="Ada", password="tailhook 42").status == 302
        second.write_bytes(phone.get("/club/backup/").body)

    assert run(data, "restore", second, "--replace").stderr == ""
    assert run(data, "backup", third).stderr == ""
    assert content_of(third) == content_of(second)
