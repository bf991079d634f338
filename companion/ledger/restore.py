"""The released address of companion.club.restore."""

from companion.club.restore import *  # noqa: F403
