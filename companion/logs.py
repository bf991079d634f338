"""Keeps seat keys and sign-in links out of the server's log."""

import logging
import re

_KEY = re.compile(r"[0-9a-f]{32}")


class HideKeys(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _KEY.sub("<key>", record.getMessage()), None
        return True
