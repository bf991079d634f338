"""The released address of companion.club.backup_file."""

from companion.club.backup_file import *  # noqa: F403
