"""The front of the server, with a stand-in for Django that can be kept busy for as long as a test likes."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import resolve

from companion.server import lanes
from companion.server.front import Front

SLOW_PAGES = ("/campaigns/1/", "/campaigns/1/results.xlsx", "/club/backup/", "/print/topgun/sheet.pdf")
DOWNLOAD = "/club/backups/daily.kneeboard"


class Hall:
    def __init__(self):
        self.front = Front(self.django, largest_request=1024**2)
        self.slow_work_may_end = threading.Event()
        self.made = []
        self.downloads_closed = threading.Semaphore(0)

    def django(self, environ, start_response):
        self.made.append(environ["PATH_INFO"])
        if environ["PATH_INFO"] in SLOW_PAGES:
            self.slow_work_may_end.wait()
        start_response("200 OK", [])
        if environ["PATH_INFO"] == DOWNLOAD:
            return self.download()
        return [environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))]

    def download(self):
        try:
            yield from [b"x" * 100_000] * 10
        finally:
            self.downloads_closed.release()

    def ask(self, path, method="GET", whole=True):
        return Asking(self.front, path, method, whole)


class Asking:
    def __init__(self, front, path, method, whole):
        self.incoming, self.sent = asyncio.Queue(), []
        self.taking = asyncio.Event()
        self.taking.set()
        self.upload(b"", more=not whole)
        self.scope = {"type": "http", "http_version": "1.1", "method": method, "path": path, "query_string": b""}
        self.scope["headers"] = []
        self.task = asyncio.create_task(front(self.scope, self.incoming.get, self.keep))

    def upload(self, piece, more):
        self.incoming.put_nowait({"type": "http.request", "body": piece, "more_body": more})

    async def hang_up(self):
        self.incoming.put_nowait({"type": "http.disconnect"})
        # Each turn of the event loop takes the news one step further.
        for _ in range(20):
            await asyncio.sleep(0)

    async def keep(self, part):
        self.sent.append(part)
        await self.taking.wait()

    async def answer(self):
        await asyncio.wait_for(self.task, 60)
        return self.sent[0]["status"], b"".join(part.get("body", b"") for part in self.sent)


@pytest.fixture
def hall():
    hall = Hall()
    yield hall
    hall.slow_work_may_end.set()


def run(coroutine):
    """In a thread, since Playwright may have an event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, coroutine).result()


def test_play_goes_on_while_every_slow_lane_is_full_and_uploads_stand_still(hall):
    async def evening():
        slow = [hall.ask(path) for path in SLOW_PAGES for _ in range(30)]
        uploads = [hall.ask("/games/g/do/plot/", "POST", whole=False) for _ in range(30)]
        for path, method in (("/games/g/do/plot/", "POST"), ("/games/g/", "GET"), ("/games/g/poll/", "GET")):
            assert await hall.ask(path, method).answer() == (200, b"")
        assert not any(asking.task.done() for asking in slow + uploads)
        hall.slow_work_may_end.set()
        for asking in uploads:
            asking.upload(b"code=", more=True)
            asking.upload(b"5-4", more=False)
            assert await asking.answer() == (200, b"code=5-4")
        assert {await asking.answer() for asking in slow} == {(200, b"")}

    run(evening())


def test_a_page_is_not_made_for_a_phone_that_has_gone_but_its_post_is_done(hall):
    async def evening():
        busy = [hall.ask("/campaigns/1/") for _ in range(lanes.LEDGER.threads)]
        page, post = hall.ask("/campaigns/2/"), hall.ask("/campaigns/3/settings/", "POST")
        await page.hang_up()
        await post.hang_up()
        hall.slow_work_may_end.set()
        for asking in (*busy, page, post):
            await asking.answer()

    run(evening())
    assert set(hall.made) == {"/campaigns/1/", "/campaigns/3/settings/"}


def test_a_download_that_stands_still_holds_no_thread_and_is_closed_however_it_ends(hall):
    async def evening():
        stalled = [hall.ask(DOWNLOAD) for _ in range(10)]
        for asking in stalled:
            asking.taking.clear()
        assert await hall.ask(DOWNLOAD).answer() == (200, b"x" * 1_000_000)
        for asking in stalled:
            await asking.hang_up()
            asking.taking.set()
            assert len((await asking.answer())[1]) < 1_000_000

    run(evening())
    assert all(hall.downloads_closed.acquire(timeout=60) for _ in range(11))


def test_half_an_upload_and_too_large_a_one_never_reach_django(hall):
    async def evening():
        cut_off, large = (hall.ask("/games/g/do/plot/", "POST", whole=False) for _ in range(2))
        cut_off.incoming.put_nowait({"type": "http.disconnect"})
        large.upload(b"x" * (1024**2 + 1), more=True)
        assert (await cut_off.answer())[0] == 400
        status, words = await large.answer()
        assert (status, b"larger than 1 MB" in words) == (413, True)

    run(evening())
    assert hall.made == []


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("GET", "/games/g/do/plot/", lanes.TAPS),
        ("POST", "/games/g/undo/", lanes.TAPS),
        ("POST", "/new/topgun/mission-1/", lanes.TAPS),
        ("GET", "/healthz", lanes.BOARDS),
        ("GET", "/games/g/poll/", lanes.BOARDS),
        ("GET", "/games/g/players/", lanes.BOARDS),
        ("GET", "/print/progress/job/", lanes.BOARDS),
        ("GET", "/campaigns/1/pilots/", lanes.LEDGER),
        ("POST", "/club/sign-in/", lanes.LEDGER),
        ("POST", "/campaigns/1/import/", lanes.FILES),
        ("POST", "/club/backups/", lanes.FILES),
        ("GET", "/games/g/sheets.pdf", lanes.PRINTING),
        ("GET", "/campaigns/1/logbooks.pdf", lanes.PRINTING),
    ],
)
def test_each_kind_of_work_has_its_lane(method, path, lane):
    assert lanes.lane_for(method, resolve(path)) is lane
