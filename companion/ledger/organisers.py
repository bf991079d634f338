"""The released address of companion.club.organisers."""

from companion.club.organisers import *  # noqa: F403
