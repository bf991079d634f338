"""Word that a game has changed, for the phones that are waiting to hear. It says who should look again, never why."""

import json
import logging
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.db import connection, transaction

from companion.models.game import new_token

_CHANNEL = "kneeboard_news"
_THIS_PROCESS = new_token()
# In seconds: how often a quiet connection is tested, and how soon a lost one is made again.
_TEST_EVERY = 30
_RETRY_AFTER = 1


class News(NamedTuple):
    """With no `game_id` it is for every game. With no `seats` it is for every seat and the spectators."""

    game_id: str = ""
    seats: frozenset[int] | None = None

    def is_for(self, seat: int) -> bool:
        return self.seats is None or seat in self.seats


# Each is called in the thread that has the news, so it must return at once.
listeners: list[Callable[[News], None]] = []


def tell(game_id: str = "", seats: Iterable[int] | None = None) -> None:
    """Wake those phones, in every process, once the current transaction has committed."""
    news = News(game_id, None if seats is None else frozenset(seats))
    transaction.on_commit(lambda: _pass_on(news))
    if connection.vendor == "postgresql":
        payload = json.dumps([_THIS_PROCESS, game_id, None if news.seats is None else sorted(news.seats)])
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [_CHANNEL, payload])


def _pass_on(news: News) -> None:
    for listener in listeners:
        listener(news)


def hear_other_processes() -> None:
    """Pass on the news of every other process on this PostgreSQL database, for ever. It needs a thread of its own."""
    import psycopg

    while True:
        try:
            _listen()
        except psycopg.Error as error:
            logging.getLogger(__name__).warning("News from other processes is interrupted: %s", error)
        time.sleep(_RETRY_AFTER)


def _listen() -> None:
    parameters = connection.get_connection_params() | {"application_name": "kneeboard news"}
    with connection.get_new_connection(parameters) as line:
        line.autocommit = True
        line.execute(f"LISTEN {_CHANNEL}")
        # Anything may have happened while nobody was listening.
        _pass_on(News())
        while True:
            for notice in line.notifies(timeout=_TEST_EVERY):
                process, game_id, seats = json.loads(notice.payload)
                if process != _THIS_PROCESS:
                    _pass_on(News(game_id, None if seats is None else frozenset(seats)))
            line.execute("SELECT 1")
