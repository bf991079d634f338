"""The released address of companion.club.backup."""

from companion.club.backup import *  # noqa: F403
