import gc
import threading

import pytest
from django.db import connection

from companion.server import lanes, sweeping, threads
from companion.server.threads import RightOfWay, Threads


class CountedWay(RightOfWay):
    given = 0

    def give_way(self):
        self.given += 1


def make_objects():
    return len([[] for _ in range(10_000)])


def make_objects_in_a_transaction():
    connection.in_atomic_block = True
    try:
        return make_objects()
    finally:
        connection.in_atomic_block = False


def test_no_other_job_starts_until_a_tap_has_been_answered(monkeypatch):
    monkeypatch.setattr(threads, "_LONGEST_GIVING_WAY", 3600)
    way, begun, may_end, done = RightOfWay(), threading.Event(), threading.Event(), []
    taps, boards = Threads(lanes.TAPS, way), Threads(lanes.BOARDS, way)

    def tap():
        begun.set()
        may_end.wait()
        done.append("first tap")

    taps.submit(tap)
    begun.wait()
    board = boards.submit(done.append, "board")
    taps.submit(done.append, "second tap").result(60)
    may_end.set()
    board.result(60)
    assert done == ["second tap", "first tap", "board"]


@pytest.mark.parametrize(("job", "pauses"), [(make_objects, True), (make_objects_in_a_transaction, False)])
def test_a_slow_job_keeps_giving_way_unless_it_may_hold_the_write_lock(job, pauses):
    way = CountedWay()
    Threads(lanes.LEDGER, way).submit(job).result(60)
    assert (way.given > 5) is pauses


def test_full_sweeps_are_put_off_until_the_last_file_is_done():
    usual = gc.get_threshold()
    with sweeping.put_off():
        with sweeping.put_off():
            pass
        assert gc.get_threshold()[:2] == usual[:2]
        assert gc.get_threshold()[2] > 1_000_000
    assert gc.get_threshold() == usual
