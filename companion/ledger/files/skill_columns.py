"""The columns skill_points and level, which an export fills in and a club may then leave behind."""

from collections.abc import Iterator, Sequence

from companion.ledger.former import worked_out_points
from companion.ledger.names import counted, key_of
from companion.ledger.reports import Report, ReportedSortie
from companion.ledger.skills import Skills
from companion.models import FormerVersion


def without_stale_points(told: Report, stored: Report, versions: Sequence[FormerVersion], skills: Skills) -> Report:
    """The report, with skill points left to be worked out where they are only what the ledger once worked out.

    Whoever changes the kills in an export seldom changes the points beside them.
    """
    worked_out = set(worked_out_points(stored, skills).items())
    for version in versions:
        worked_out.update(version.skill_points.items())
    # Points that the organiser has since set by hand to such a figure are meant.
    by_hand = {(key_of(sortie.pilot), sortie.skill_points) for sortie in stored.sorties if _odd(stored, sortie, skills)}
    stale = worked_out - by_hand
    return told.with_sorties(
        sortie._replace(skill_points=None)
        if _odd(told, sortie, skills) and (key_of(sortie.pilot), sortie.skill_points) in stale
        else sortie
        for sortie in told.sorties
    )


def same_skill(told: Report, stored: Report) -> bool:
    """Whether the ledger has all the skill points and levels that the file gives. An empty cell agrees with any."""
    return all(
        any(
            sortie.skill_points in (None, other.skill_points) and sortie.level in (None, other.level)
            for other in stored.sorties
            if other.facts == sortie.facts
        )
        for sortie in told.sorties
        if sortie.skill_points is not None or sortie.level is not None
    )


def odd_points(report: Report, skills: Skills) -> Iterator[str]:
    """A warning of each pilot whose skill points do not follow from their kills and fate."""
    for sortie in report.sorties:
        if _odd(report, sortie, skills):
            given = counted(sortie.skill_points or 0, "skill point")
            yield (
                f"Line {sortie.line}: {sortie.pilot} is given {given}, but the kills and fate earn "
                f"{skills.earned_by(report.rules, sortie)}. Empty the cell to have them worked out."
            )


def _odd(report: Report, sortie: ReportedSortie, skills: Skills) -> bool:
    # A game on phones that was played without skill gives no level and no points, as when it is posted.
    if report.fingerprint and sortie.level is None and sortie.skill_points == 0:
        return False
    return bool(sortie.pilot) and sortie.skill_points not in (None, skills.earned_by(report.rules, sortie))
