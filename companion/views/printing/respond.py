"""How any view answers with a printable document."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from companion.printing.document import PAPERS, Document, PaperSize
from companion.printing.press import LONG_JOB_PAGES, LONG_PRESS, PRESS, NoPango, NotPrinted
from companion.printing.waiting import Abandoned, Customer
from companion.routes import makes_pdfs
from companion.server.hanging_up import hung_up
from companion.views.access import COOKIE
from companion.views.errors import explain

PAPER_COOKIE = "kneeboard-paper"
# Pages laid out so far, by the name that the print page gave its request. A job is here only while it is waited for.
PROGRESS: dict[str, int] = {}


class Format(StringConverter):
    regex = "pdf|html"


register_converter(Format, "format")


def paper_asked(request: HttpRequest) -> str:
    """The paper in the address, or else the one last chosen on the print page."""
    remembered = request.COOKIES.get(PAPER_COOKIE, "")
    return request.GET.get("paper", "").strip().lower() or (remembered if remembered in PAPERS else "a4")


def paper_size(request: HttpRequest) -> PaperSize:
    if (asked := paper_asked(request)) not in PAPERS:
        raise BadRequest(f"Paper must be one of: {', '.join(PAPERS)}.")
    return PAPERS[asked]


def _customer(request: HttpRequest) -> Customer:
    """A phone is known by its cookie if it has one, since a hosted club sees a whole hall at one address."""
    return Customer(request.COOKIES.get(COOKIE) or request.META.get("REMOTE_ADDR", ""), lambda: hung_up(request))


def printed(request: HttpRequest, document: Document, format: str) -> HttpResponse:
    """The document as a PDF or as a page. A route of "name.<format:format>" answers at name.pdf and name.html."""
    paper, job = paper_size(request), request.headers.get("Kneeboard-Job", "")
    if format == "html" or not makes_pdfs():
        return HttpResponse(document.html(paper, for_browser=True))
    press = LONG_PRESS if document.pages > LONG_JOB_PAGES else PRESS
    try:
        pdf = press.pdf(
            document.html(paper),
            document.zoom,
            lambda page: PROGRESS.update({job: page}),
            _customer(request),
            keep=not document.private,
        )
    except Abandoned:
        return HttpResponse(status=204)
    except NoPango:
        return HttpResponse(document.html(paper, for_browser=True, no_pango=True))
    except NotPrinted as error:
        refusal = explain(request, 503, "Not printed", str(error))
        refusal["Retry-After"] = "30"
        return refusal
    finally:
        PROGRESS.pop(job, None)
    disposition = content_disposition_header(False, f"{slugify(document.title)[:80] or 'kneeboard'}.pdf")
    return HttpResponse(pdf, "application/pdf", headers={"Content-Disposition": disposition})
