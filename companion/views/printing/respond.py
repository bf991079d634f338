"""How any view answers with a printable document."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from companion.printing.document import PAPERS, Document, PaperSize
from companion.printing.press import PRESS, NoPango, NotPrinted
from companion.views.errors import explain


class Format(StringConverter):
    regex = "pdf|html"


register_converter(Format, "format")


def paper_size(request: HttpRequest) -> PaperSize:
    try:
        return PAPERS[request.GET.get("paper", "").strip().lower() or "a4"]
    except KeyError:
        raise BadRequest(f"Paper must be one of: {', '.join(PAPERS)}.") from None


def printed(request: HttpRequest, document: Document, format: str) -> HttpResponse:
    """Route the view as `path("name.<format:format>", view)`, and it answers at both name.pdf and name.html."""
    paper = paper_size(request)
    if format == "html":
        return HttpResponse(document.html(paper, for_browser=True))
    try:
        pdf = PRESS.pdf(document.html(paper), document.zoom)
    except NoPango:
        return HttpResponse(document.html(paper, for_browser=True, no_pango=True))
    except NotPrinted as error:
        return explain(request, 503, "Not printed", str(error))
    name = f"{slugify(document.title)[:80] or 'kneeboard'}.pdf"
    return HttpResponse(
        pdf, "application/pdf", headers={"Content-Disposition": content_disposition_header(False, name)}
    )
