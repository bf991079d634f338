"""Keeps seat keys and sign-in links out of the server's log."""

import logging
import re

_KEY = re.compile(r"[0-9a-f]{32}")


class HideKeys(logging.Formatter):
    """A formatter and not a filter, so that it reaches tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub("<key>", super().format(record))
