"""The worker process: its cache, its limits, and its life beside the server."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pypdfium2
import pytest
from django.test import Client

from companion.printing.press import MOST_LONG_WAITING, NotPrinted, Press
from companion.views.printing import respond
from tests.pausing import until
from tests.servers import Server

ENDLESS = "<p>On and on" * 200_000
LONG_JOB = "/print/hex-mat.pdf?hex=1in&numbers=1&width=200cm&height={}cm"


@pytest.fixture
def press():
    press = Press()
    yield press
    press.stop()


def words_in(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].get_textpage().get_text_range()


def status_of(address, phone=""):
    try:
        with build_opener(ProxyHandler({})).open(
            Request(address, headers={"Cookie": f"kneeboard-phone={phone}"}), timeout=200
        ) as response:
            return response.status
    except HTTPError as refusal:
        with refusal:
            return refusal.code
    except OSError:
        return None


def test_a_repeat_needs_no_worker_and_a_change_does(press):
    first = press.pdf("<p>Maverick")
    press.stop()
    assert (press.pdf("<p>Maverick"), press.process) == (first, None)
    assert words_in(press.pdf("<p>Goose")) == "Goose"


def test_the_worker_counts_pages_at_low_priority_and_reads_no_file(press, tmp_path):
    (tmp_path / "mine.css").write_text("p::after { content: ' leaked' }")
    pages, link = [], f'<link rel="stylesheet" href="{(tmp_path / "mine.css").as_uri()}">'
    assert words_in(press.pdf(f'{link}<p>One<p style="break-before: page">Two', on_page=pages.append)) == "One"
    assert pages == [1, 2]
    low = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None) or min(19, psutil.Process().nice() + 10)
    assert psutil.Process(press.process.pid).nice() == low


def test_a_job_past_the_time_limit_is_stopped_and_the_next_one_prints(press):
    press.time_limit = 0.5
    with pytest.raises(NotPrinted, match=r"over 0\.5 seconds"):
        press.pdf(ENDLESS)
    assert press.process is None
    press.time_limit = 120
    assert words_in(press.pdf("<p>Next")) == "Next"


def test_the_worker_comes_back_after_a_crash_in_a_job_or_between_jobs(press):
    threading.Thread(target=lambda: until(lambda: press.process).kill()).start()
    with pytest.raises(NotPrinted, match="stopped part-way"):
        press.pdf(ENDLESS)
    assert words_in(press.pdf("<p>Back")) == "Back"
    press.process.kill()
    press.process.wait()
    assert words_in(press.pdf("<p>Again")) == "Again"


@pytest.mark.django_db
def test_without_pango_a_document_opens_as_a_page_that_says_how_to_install_it(press, monkeypatch, tmp_path):
    (tmp_path / "weasyprint.py").write_text("print('Some advice.')\nraise OSError('cannot load library pango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(respond, "PRESS", press)
    page = Client().get("/print/topgun/sheet.pdf?aircraft=a-6")
    assert (page.status_code, page["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert "A-6 Intruder" in page.text
    assert "brew install pango" in page.text


def test_the_server_never_imports_weasyprint():
    code = "import sys, django; django.setup(); import companion.urls; sys.exit('weasyprint' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.server
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals to send")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_rush_of_printing_leaves_room_for_play_and_the_worker_ends_with_the_server(data, ending):
    # A background shell job ignores Ctrl-C, and its children would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with ThreadPoolExecutor(10) as phones, Server(data) as server:
        signal.signal(signal.SIGINT, before)
        asked = [phones.submit(status_of, server.local + LONG_JOB.format(200 + n), n) for n in range(10)]
        answers = as_completed(asked)
        assert {next(answers).result() for _ in range(10 - MOST_LONG_WAITING)} == {503}
        assert status_of(f"{server.local}/healthz") == 200
        assert sum(request.running() for request in asked) == MOST_LONG_WAITING
        (worker,) = until(psutil.Process(server.process.pid).children)
        server.process.send_signal(getattr(signal, ending))
        server.process.wait(30)
        until(lambda: has_ended(worker))
    assert "Traceback" not in server.errors.read_text()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
