"""Rulings and stand-ins are written once, in each game's page of the manual. The help reads them from there."""

import re
from functools import cache
from textwrap import dedent

from django.conf import settings

FOLDER = settings.ASSETS / "docs" / "games"
_LINK = re.compile(r"\[([^\]]+)\]\([^)]+\)")
_NUMBERED = re.compile(r"^(\d+)\. (.*(?:\n+ +.*)*)", re.MULTILINE)


@cache
def section(page: str, heading: str) -> str:
    """Return the Markdown under a page's heading. Its links lead to other pages of the manual, so become words."""
    text = (FOLDER / page).read_text(encoding="utf-8")
    found = re.search(rf"^## {re.escape(heading)}\n(.*?)(?=^## |\Z)", text, re.MULTILINE | re.DOTALL)
    if found is None:
        raise LookupError(f"{page} has no section called {heading}.")
    return _LINK.sub(r"\1", found[1]).strip()


@cache
def rulings(page: str) -> dict[int, str]:
    """Return each of a page's rulings as Markdown, by its number."""
    numbered = {}
    for number, text in _NUMBERED.findall(section(page, "Rulings")):
        first_line, _, rest = text.partition("\n")
        numbered[int(number)] = f"{first_line}\n{dedent(rest)}".strip()
    return numbered
