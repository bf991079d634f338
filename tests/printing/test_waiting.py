"""Taking turns at the presses."""

import select
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from companion.printing.press import LONG_PRESS, PRESS, Press
from companion.printing.waiting import Abandoned, Customer, Line, NotPrinted
from companion.server.lanes import PRINTING
from tests.pausing import until
from tests.printing.test_press import ENDLESS, has_ended, words_in
from tests.servers import Server
from tests.visitors import Visitor


@pytest.fixture
def line():
    return Line(places=3, places_each=2, documents="documents")


def join(pool, line, customer, served):
    """Returns once the customer stands in the line."""

    def wait():
        with line.turn(customer):
            served.append(customer.phone)

    waiting = pool.submit(wait)
    until(lambda: customer in line.customers)
    return waiting


def test_a_phone_has_only_its_share_of_the_line_which_is_served_in_order(line):
    served = []
    with ThreadPoolExecutor() as pool, line.turn(Customer("hog")):
        join(pool, line, Customer("hog"), served)
        with pytest.raises(NotPrinted, match="This phone has its share"), line.turn(Customer("hog")):
            pass
        join(pool, line, Customer("other"), served)
        with pytest.raises(NotPrinted, match="3 documents are already"), line.turn(Customer("late")):
            pass
    assert (served, line.customers) == (["hog", "other"], [])


def test_whoever_has_gone_leaves_the_line_and_may_ask_again_at_once(line):
    served, gone = [], threading.Event()
    with ThreadPoolExecutor() as pool, line.turn(Customer("reloader")):
        first = join(pool, line, Customer("reloader", gone.is_set), served)
        gone.set()
        join(pool, line, Customer("reloader"), served)
        assert isinstance(first.exception(60), Abandoned)
    assert served == ["reloader"]


def test_a_job_that_has_begun_is_dropped_and_the_next_one_prints():
    press = Press()
    try:
        with pytest.raises(Abandoned):
            press.pdf(ENDLESS, customer=Customer(has_gone=lambda: press.process is not None))
        assert words_in(press.pdf("<p>Next")) == "Next"
    finally:
        press.stop()


def test_full_lines_leave_the_server_a_thread_to_refuse_with():
    assert PRINTING.threads > PRESS.line.places + LONG_PRESS.line.places


@pytest.mark.server
def test_while_one_phone_asks_for_four_long_documents_another_prints_and_hanging_up_drops_them(data):
    with Server(data) as server:
        lines = [socket.create_connection(("127.0.0.1", server.port), timeout=120) for _ in range(4)]
        for copies, line in enumerate(lines, 197):
            asked = f"GET /print/topgun/sheet.pdf?copies={copies} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            line.sendall(f"{asked}Cookie: kneeboard-phone=hog\r\n\r\n".encode())
        (worker,) = until(psutil.Process(server.process.pid).children)
        # Held still, the long job cannot end by itself, however slow or fast this machine is.
        worker.suspend()
        try:
            until(lambda: len(select.select(lines, [], [], 0)[0]) == 3)
            assert all(b" 503 " in line.recv(20) for line in select.select(lines, [], [], 0)[0])
            assert Visitor(server).get("/print/topgun/sheet.pdf").body.startswith(b"%PDF")
            assert not has_ended(worker)
            for line in lines:
                line.close()
            until(lambda: has_ended(worker))
        finally:
            if not has_ended(worker):
                worker.kill()
    assert "Traceback" not in server.errors.read_text()
