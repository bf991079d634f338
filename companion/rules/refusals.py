"""The two ways in which the rules say no. Both are worded for the player."""


class Refusal(Exception):
    """The action cannot be done, and nothing has changed."""


class Forbidden(Refusal):
    """The rules forbid it, but the players may overrule the app. Raised by `Table.forbid`."""
