"""The released address of companion.club.backup_tables."""

from companion.club.backup_tables import *  # noqa: F403
