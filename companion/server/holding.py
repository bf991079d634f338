"""Push. A poll with nothing new to say waits here, on no thread, until there is news for its seat."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from a2wsgi.asgi_typing import Send, SendEvent
from django.http import HttpRequest

from companion.play.news import News
from companion.server.visit import Visit, visit_of

# In seconds. A phone shows that it is still there by asking again, so two holds must be shorter than `AWAY_AFTER`.
LONGEST_HOLD = 4


def hold(request: HttpRequest, seat: int) -> None:
    """Keep back the answer to this poll. If there is news for the seat meanwhile, the view is asked again."""
    if visit := visit_of(request.META):
        visit.waits_as = seat


class WaitingRoom:
    """Everything here runs in the event loop."""

    def __init__(self) -> None:
        self.closed = False
        self._inboxes: dict[str, set[asyncio.Queue[News]]] = defaultdict(set)

    def announce(self, news: News) -> None:
        for game_id in [news.game_id] if news.game_id else self._inboxes:
            for inbox in self._inboxes.get(game_id, ()):
                inbox.put_nowait(news)

    def close(self) -> None:
        """Answer every poll now, so that the server can stop."""
        self.closed = True
        self.announce(News())

    async def answer(
        self, game_id: str, visit: Visit, ask_django: Callable[[Send], Awaitable[None]], send: Send
    ) -> None:
        # Fixed at the start, so that when a hold runs out says nothing of what happened during it.
        deadline = asyncio.get_running_loop().time() + LONGEST_HOLD
        answer: list[SendEvent] = []

        async def keep(part: SendEvent) -> None:
            answer.append(part)

        # The inbox is there before the view reads the game, so no change can slip between the two.
        with self._inbox(game_id) as inbox:
            while True:
                answer.clear()
                visit.waits_as = None
                await ask_django(keep)
                if visit.waits_as is None or self.closed:
                    break
                if not await _news_comes(inbox, visit.waits_as, deadline) or self.closed:
                    break
        for part in answer:
            await send(part)

    @contextmanager
    def _inbox(self, game_id: str) -> Iterator[asyncio.Queue[News]]:
        inbox: asyncio.Queue[News] = asyncio.Queue()
        self._inboxes[game_id].add(inbox)
        try:
            yield inbox
        finally:
            self._inboxes[game_id].remove(inbox)
            if not self._inboxes[game_id]:
                del self._inboxes[game_id]


async def _news_comes(inbox: asyncio.Queue[News], seat: int, deadline: float) -> bool:
    try:
        async with asyncio.timeout_at(deadline):
            while not (await inbox.get()).is_for(seat):
                pass
    except TimeoutError:
        return False
    return True
