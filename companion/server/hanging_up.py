from django.http import HttpRequest

from companion.server.visit import visit_of


def hung_up(request: HttpRequest) -> bool:
    """Return whether the phone is known to have stopped waiting for its answer."""
    visit = visit_of(request.META)
    return visit is not None and visit.hung_up.is_set()
