"""Results files on the web. The browser keeps the file between preview and import, so the server stores nothing."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from companion.ledger.book import Book
from companion.ledger.files import writing
from companion.ledger.files.dates import ORDERS, AmbiguousDate
from companion.ledger.files.decoding import ENCODINGS
from companion.ledger.files.importing import import_results, plan_import
from companion.ledger.files.reading import Contents, read_file
from companion.ledger.files.sheets import MOST_BYTES, guessed_encoding
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.views.campaigns.common import book_or_404, league_or_404, organisers_form
from companion.views.errors import from_htmx

PREVIEWED, NAMES_TO_CHECK, REMATCHES_OFFERED = 30, 8, 50
CSV, XLSX = writing.CSV_TYPE, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _download(book: Book, name: str, content: str | bytes, kind: str) -> HttpResponse:
    filename = f"{slugify(book.campaign.name) or 'campaign'}-{name}"
    return HttpResponse(content, kind, headers={"Content-Disposition": content_disposition_header(True, filename)})


def _results_csv(book: Book) -> bytes:
    return writing.as_download(writing.result_rows(book))


def _results_xlsx(book: Book) -> bytes:
    return writing.as_xlsx(writing.result_rows(book))


@require_safe
def results_csv(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    return _download(book, "results.csv", book.figure(_results_csv), CSV)


@require_safe
def results_xlsx(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    return _download(book, "results.xlsx", book.figure(_results_xlsx), XLSX)


@require_safe
def standings_csv(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    rows = writing.standing_rows(league_or_404(request, book))
    return _download(book, "standings.csv", writing.as_download(rows), CSV)


def _read_upload(request: HttpRequest, order: str, context: dict[str, Any]) -> Contents:
    """The file's games, read as the organiser chose. The choices go into `context` first, to be shown with a fault."""
    if "file" not in request.FILES:
        raise Refusal("Choose a file first.")
    data = request.FILES.getlist("file")[0].read(MOST_BYTES + 1)
    encoding = ""
    if guess := guessed_encoding(data):
        offered = ENCODINGS if guess in ENCODINGS else {guess: "Another", **ENCODINGS}
        encoding = next((name for name in offered if name == request.POST.get("encoding")), guess)
        context |= {"encodings": offered, "encoding": encoding, "guess": guess}
    reading = read_file(data, order, encoding)
    rematches = reading.rematches[:REMATCHES_OFFERED]
    parted = {rematch.line for rematch in rematches if str(rematch.line) in request.POST.getlist("part")}
    context |= {"rematches": rematches, "parted": parted}
    # Those that are offered carry their own warning.
    unoffered = reading.rematches[REMATCHES_OFFERED:]
    kept = [rematch for rematch in rematches if rematch.line in parted]
    return reading._replace(rematches=[*kept, *unoffered]).parted(parted)


def _preview(book: Book, contents: Contents) -> dict[str, Any]:
    plan = plan_import(book, contents)
    rows = [(report, sortie) for report in plan.new for sortie in report.sorties]
    return {"plan": plan, "rows": rows[:PREVIEWED], "count": len(rows), "newcomers": plan.newcomers[:PREVIEWED]}


def _accented_names(contents: Contents) -> list[str]:
    """The first few names that a wrong encoding would garble."""
    names = (
        name
        for report in contents.reports
        for sortie in report.sorties
        for name in (sortie.player, sortie.pilot, sortie.side, report.title)
    )
    return list(dict.fromkeys(name for name in names if not name.isascii()))[:NAMES_TO_CHECK]


@organisers_form
def upload(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book, htmx = book_or_404(campaign_id), from_htmx(request)
    order = next((order for order in ORDERS if order == request.POST.get("order")), "")
    replace = bool(request.POST.get("replace"))
    context: dict[str, Any] = {
        "campaign": book.campaign,
        "home": book.campaign.get_absolute_url(),
        "order": order,
        "replace": replace,
        "example_rules": next(iter(RULESETS.values())).title,
    }
    try:
        if request.method == "POST":
            contents = _read_upload(request, order, context)
            context["accented_names"] = _accented_names(contents)
            if request.POST.get("do") == "import":
                name = request.FILES.getlist("file")[0].name or ""
                plan = import_results(book.campaign, contents, request.user.get_username(), replace, name)
                messages.success(request, plan.summary(replace))
                return HttpResponseClientRedirect(context["home"]) if htmx else redirect(book.campaign)
            context |= _preview(book, contents)
    except AmbiguousDate as doubt:
        context["doubt"] = doubt
    except Refusal as refusal:
        context["faults"] = str(refusal).splitlines()
    template = "campaigns/preview.html" if htmx else "campaigns/import.html"
    return render(request, template, context, status=400 if "faults" in context else 200)


urlpatterns = [
    path("campaigns/<int:campaign_id>/import/", upload, name="import-results"),
    path("campaigns/<int:campaign_id>/results.csv", results_csv, name="results-csv"),
    path("campaigns/<int:campaign_id>/results.xlsx", results_xlsx, name="results-xlsx"),
    path("campaigns/<int:campaign_id>/standings.csv", standings_csv, name="standings-csv"),
]
