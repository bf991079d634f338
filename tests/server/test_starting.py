import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import Server, run
from tests.visitors import Visitor

SERVE = ("--host", "127.0.0.1", "--no-browser", "--port")


def complaint(done):
    assert (done.returncode != 0, done.stdout) == (True, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_a_busy_port_is_named(data):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is already in use" in complaint(run(data, *SERVE, port))


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "Set KNEEBOARD_DATA to a folder you can write to" in complaint(run(tmp_path / "file" / "data", *SERVE, 0))


def test_a_database_that_is_not_one_is_named(data):
    (data / "kneeboard.sqlite3").write_text("Not a database. " * 100)
    assert f"cannot use its database at {data}" in complaint(run(data, *SERVE, 0))


@pytest.mark.parametrize(
    ("setting", "told"),
    [
        ({"KNEEBOARD_URL": "http://club.test/kneeboard"}, "no path"),
        ({"DATABASE_URL": "mysql://ada:hunter2@127.0.0.1/club"}, "must look like postgres://"),
    ],
)
def test_a_bad_variable_is_explained_without_its_password(data, setting, told):
    said = complaint(run(data, *SERVE, 0, **setting))
    assert told in said
    assert "hunter2" not in said


def test_a_postgres_that_does_not_answer_is_explained(data):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"postgres://ada:hunter2@127.0.0.1:{reserved.getsockname()[1]}/club"
        said = complaint(run(data, *SERVE, 0, DATABASE_URL=address))
    assert "cannot use its database at DATABASE_URL" in said
    assert "hunter2" not in said


def test_commands_that_start_together_in_an_empty_folder_all_succeed(tmp_path):
    with ThreadPoolExecutor(3) as pool:
        done = list(pool.map(lambda _: run(tmp_path / "new", "export-charts"), range(3)))
    assert [(each.returncode, each.stderr) for each in done] == [(0, "")] * 3


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_stops_cleanly_and_the_next_start_carries_on_and_backs_up(data):
    with Server(data) as server:
        phone = Visitor(server).become_organiser()
        game = phone.start_game()
        assert phone.get("/print/topgun/sheet.pdf").status == 200
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
    assert server.errors.read_text() == ""

    with Server(data, server.port) as phone.server:
        assert f"sign in at {server.url}/club/sign-in/" in phone.server.welcome
        assert "invitation" not in phone.server.welcome
        assert phone.score(game).status == 302
        deadline = time.monotonic() + 60
        while "Daily" not in phone.get("/club/backups/").text:
            assert time.monotonic() < deadline, "no daily backup was made"
            time.sleep(0.1)
