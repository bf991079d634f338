import secrets
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException

import psutil
import pytest

from tests.servers import Server
from tests.visitors import Visitor


def ask(data, query):
    with closing(sqlite3.connect(data / "kneeboard.sqlite3")) as database:
        return [row[0] for row in database.execute(query)]


def actions_in(data):
    """The request key of each stored action, having checked that each is stored whole."""
    assert ask(data, "PRAGMA integrity_check") == ["ok"]
    keys = ask(data, "SELECT key FROM companion_logentry WHERE kind = 'action'")
    assert ask(data, "SELECT coalesce(sum(vp), 0) FROM companion_score") == [len(keys)]
    return set(keys)


def test_killing_the_server_in_the_midst_of_writes_loses_no_acknowledged_action(data):
    acknowledged, unanswered, enough = [], [], threading.Event()

    def keep_scoring(_):
        with suppress(OSError, HTTPException):
            while phone.score(game, key := secrets.token_hex(8)).status == 302:
                acknowledged.append(key)
                if len(acknowledged) >= 30:
                    enough.set()
        unanswered.append(key)
        enough.set()

    with Server(data) as server, ThreadPoolExecutor(6) as pool:
        phone = Visitor(server)
        game = phone.start_game()
        pool.map(keep_scoring, range(6))
        enough.wait(120)
        server.process.kill()
    assert len(acknowledged) >= 30
    with Server(data) as phone.server:
        assert actions_in(data) >= set(acknowledged)
        assert {phone.score(game, key).status for key in unanswered} == {302}
    assert actions_in(data) == {*acknowledged, *unanswered}


def test_twenty_writers_at_once_never_meet_a_locked_database(data):
    def play(number):
        own = Visitor(server)
        game = own.start_game()
        return [(own.score(game) if (number + n) % 2 else host.score(shared)).status for n in range(4)]

    with Server(data) as server, ThreadPoolExecutor(20) as pool:
        host = Visitor(server)
        shared = host.start_game()
        assert list(pool.map(play, range(20))) == [[302] * 4] * 20
    assert len(actions_in(data)) == 80
    assert server.errors.read_text() == ""


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="limits the size of another process's files")
def test_a_full_disk_is_explained_half_writes_nothing_and_play_resumes_with_room(data):
    with Server(data) as server:
        phone, process = Visitor(server).become_organiser(), psutil.Process(server.process.pid)
        game = phone.start_game()
        assert phone.score(game, "before").status == 302
        room = process.rlimit(psutil.RLIMIT_FSIZE)
        # Enough for the first page of the next write, and not for all of it.
        process.rlimit(psutil.RLIMIT_FSIZE, ((data / "kneeboard.sqlite3-wal").stat().st_size + 6000, room[1]))

        refused = phone.score(game, "during")
        assert (refused.status, "Nothing was changed" in refused.text, "disk" in refused.text) == (503, True, True)
        assert actions_in(data) == {"before"}
        assert [phone.get(path).status for path in (game, "/club/backup/")] == [200, 200]

        process.rlimit(psutil.RLIMIT_FSIZE, room)
        assert phone.score(game, "during").status == 302
    assert actions_in(data) == {"before", "during"}
    assert "Traceback" not in server.errors.read_text()


READ_ONLY = """
import os
from django.core.signals import request_started
from django.db import connection
from companion.__main__ import main

def follow_the_disk(**_):
    connection.cursor().execute(f"PRAGMA query_only={os.path.exists(os.environ['READ_ONLY_WHILE'])}")

request_started.connect(follow_the_disk)
main()
"""


def test_a_read_only_disk_is_explained_still_shows_the_game_and_logs_no_seat_key(data):
    switch = data / "read-only"
    with Server(data, command=[sys.executable, "-c", READ_ONLY], READ_ONLY_WHILE=str(switch)) as server:
        phone = Visitor(server)
        game = phone.start_game()
        [key] = ask(data, "SELECT key FROM companion_seat")
        switch.touch()
        for refused in (phone.score(game), Visitor(server).get(f"{game}seat/{key}/")):
            assert (refused.status, "readonly database" in refused.text) == (503, True)
        assert phone.get(game).status == 200
    assert actions_in(data) == set()
    assert f"{game}seat/<key>/" in server.errors.read_text()
    assert key not in server.errors.read_text() + server.welcome
