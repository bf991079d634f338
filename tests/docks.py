"""The button that moves a game on, as a seat sees it."""

import re


def dock(play, seat=1):
    """Its label, followed by ", idle" if it does not invite a tap. None if the seat has no such button."""
    found = re.search(r'id="do-next-0" class="([^"]*)"[^>]*>([^<]*)', play.browser(seat).get(play.url).text)
    return found and found[2] + ", idle" * ("idle" in found[1])
