"""An organiser's download of a campaign's site."""

import tempfile

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import path
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from companion.ledger.publishing.archive import write_zip
from companion.ledger.records import Book
from companion.rules.refusals import Refusal
from companion.views.access import organisers_only
from companion.views.campaigns.common import book_or_404, page
from companion.views.errors import explain
from companion.views.site.files import files_of

# The server makes a site between taps, while a phone waits for it. The command has no such limits.
MOST_RESULTS, MOST_PEOPLE, MOST_GAMES = 1000, 1000, 100
MOST_IN_MEMORY = 50 * 1024**2


def _too_big(book: Book) -> str:
    sizes = {
        "results": (len(book.results), MOST_RESULTS),
        "players and pilots": (len(book.players) + len(book.pilots), MOST_PEOPLE),
        "games played on phones": (sum(1 for result in book.results if result.game_id), MOST_GAMES),
    }
    for what, (count, most) in sizes.items():
        if count > most:
            return f"This campaign has {count:,} {what}, and a download takes at most {most:,}."
    return ""


@organisers_only
@require_safe
def offer(request: HttpRequest, campaign_id: int) -> HttpResponse:
    book = book_or_404(campaign_id)
    return page(request, "publish", book.campaign, too_big=_too_big(book))


@organisers_only
@require_safe
def download(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    book = book_or_404(campaign_id)
    if reason := _too_big(book):
        return explain(request, 400, "Too big to download", f"{reason} Run kneeboard publish instead.")
    packed = tempfile.SpooledTemporaryFile(MOST_IN_MEMORY)  # noqa: SIM115
    try:
        write_zip(files_of(book), packed)
    except Refusal as refusal:
        return explain(request, 409, "No site made", str(refusal))
    except OSError as error:
        return explain(request, 503, "No site made", f"The disk said “{error.strerror}”. Check that it has room.")
    packed.seek(0)
    return FileResponse(packed, as_attachment=True, filename=f"{slugify(book.campaign.name) or 'campaign'}-site.zip")


urlpatterns = [
    path("campaigns/<int:campaign_id>/publish/", offer, name="publish"),
    path("campaigns/<int:campaign_id>/site.zip", download, name="download-site"),
]
