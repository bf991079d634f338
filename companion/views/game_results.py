"""A finished game as a results file, to be imported into a ledger that is somewhere else."""

from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from companion.ledger import posting
from companion.ledger.files import writing
from companion.ledger.reports import Faults, Report
from companion.rules import bandits
from companion.views.access import form_page, keep_cookie, sitting
from companion.views.board import page_context
from companion.views.crews import CrewForm
from companion.views.errors import explain

NAMES_COOKIE, NAMES_KEPT = "kneeboard-names", 8


class ResultsForm(CrewForm):
    def build(self) -> None:
        # The bandit is no player, so what it scored is its side's alone.
        self.planes = [
            plane
            for plane in self.planes
            if self.known[plane.number].player or not bandits.grade_of(self.table, plane.seat)
        ]
        super().build()

    def bandit_sides(self) -> list[str]:
        """The titles of the sides that only the bandit flew for."""
        flown = {seat.side for seat in bandits.seats(self.table)} - {plane.side for plane in self.planes}
        return [side.title for side in self.table.sides if side.key in flown]


def _names_remembered(request: HttpRequest) -> list[str]:
    try:
        return list(signing.loads(request.COOKIES.get(NAMES_COOKIE, ""), salt=NAMES_COOKIE))
    except signing.BadSignature:
        return []


def _download(request: HttpRequest, report: Report) -> HttpResponse:
    # Two games of one night must not overwrite each other in the organiser's folder.
    name = f"{report.date}-{slugify(report.title) or 'game'}-{report.fingerprint[:6].lower()}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    response = HttpResponse(writing.as_download(writing.game_rows(report)), writing.CSV_TYPE, headers=headers)
    players = [sortie.player for sortie in report.sorties if sortie.player]
    names = list(dict.fromkeys([*players, *_names_remembered(request)]))[:NAMES_KEPT]
    cookie = signing.dumps(names, salt=NAMES_COOKIE, compress=True)
    keep_cookie(response, NAMES_COOKIE, cookie)
    return response


@form_page
def results(request: HttpRequest, game_id: str) -> HttpResponse:
    seated = sitting(request, game_id)
    if not (seated.view.me and seated.view.me.host):
        raise PermissionDenied("Only the game's host can save its results file.")
    if not seated.view.over:
        return explain(request, 409, "Not yet", "Finish this game before saving its results file.")
    form = ResultsForm(request.POST, seated.game)
    if request.method == "POST" and form.is_valid():
        try:
            return _download(request, posting.for_a_file(seated.game, form.crews()))
        except Faults as faults:
            for line in faults.lines:
                form.add_error(None, line)
    context = {
        "form": form,
        "day": posting.day_of(seated.game),
        "winner": seated.view.winner and seated.view.side_title(seated.view.winner),
        "names": _names_remembered(request),
    }
    status = 400 if request.method == "POST" else 200
    return render(request, "table/results_file.html", page_context(seated) | context, status=status)


urlpatterns = [path("games/<slug:game_id>/results/", results, name="game-results")]
