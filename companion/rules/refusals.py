"""The ways in which the rules say no. All are worded for the player."""


class Refusal(Exception):
    """The action cannot be done, and nothing has changed."""


class Forbidden(Refusal):
    """The rules forbid it, but the players may overrule the app. Raised by `Table.forbid`."""


class NotFound(Refusal):
    """No such action or plane. A hidden plane gets exactly this answer too."""


class NotAllowed(Refusal):
    """The seat may not do this, now or for that plane."""
