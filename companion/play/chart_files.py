"""The released address of companion.club.chart_files."""

from companion.club.chart_files import *  # noqa: F403
