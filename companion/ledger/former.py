"""Remembering what a result was, so that a file from before its correction does not add it again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from companion.ledger.names import key_of
from companion.ledger.records import Book
from companion.ledger.reports import Report
from companion.ledger.skills import Skills
from companion.models import FormerVersion
from companion.models.staging import shown
from companion.play.writing import reading


def remember(book: Book, results: Iterable[int], skills: Skills) -> None:
    """Store how the results with these ids stand in the book, before they are written over."""
    FormerVersion.objects.bulk_create(versions_of(book, results, skills))


def versions_of(book: Book, results: Iterable[int], skills: Skills) -> Iterator[FormerVersion]:
    wanted = set(results)
    return (
        FormerVersion(
            result_id=stored.id,
            date=stored.date,
            title=stored.title,
            number=stored.number,
            stage=stored.stage,
            players=sorted(players_in(book.report(stored))),
            skill_points=worked_out_points(book.report(stored), skills),
        )
        for stored in book.results
        if stored.id in wanted
    )


def former_versions(book: Book) -> dict[int, list[FormerVersion]]:
    """The former versions of each result, oldest first, by the result's id."""
    versions = defaultdict(list)
    with reading():
        for version in shown(FormerVersion.objects.filter(result__campaign=book.campaign).order_by("id")):
            versions[version.result_id].append(version)
    return dict(versions)


def players_in(report: Report) -> set[str]:
    """The keys of the players' names."""
    return {key_of(sortie.player) for sortie in report.sorties if sortie.player}


def worked_out_points(report: Report, skills: Skills) -> dict[str, int]:
    """The skill points of each pilot who has just what kills and fate earn, by the key of the call sign."""
    return {
        key_of(sortie.pilot): sortie.skill_points
        for sortie in report.sorties
        if sortie.pilot and sortie.skill_points == skills.earned_by(report.rules, sortie)
    }
