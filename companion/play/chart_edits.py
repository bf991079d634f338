"""The released address of companion.club.chart_edits."""

from companion.club.chart_edits import *  # noqa: F403
