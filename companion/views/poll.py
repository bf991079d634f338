"""The poll, by which a phone learns that its board is out of date."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from companion.play import presence
from companion.play.club_charts import club_revision
from companion.play.perform import is_request_key, key_is_used
from companion.server.holding import hold
from companion.views.access import NO_GAME, phone
from companion.views.errors import explain


@require_safe
def poll(request: HttpRequest, game_id: str) -> HttpResponse:
    """Return the phone's version as JSON. An answer that the phone says it already knows is held back for a while.

    A header asks for each of two more facts: the club's revision, and whether a request with some key was saved.
    """
    pulse = presence.pulse(game_id, "" if "screen" in request.GET else phone(request))
    if pulse is None:
        gone = explain(request, 404, "Nothing here", NO_GAME)
        # Tells this 404 from that of a proxy whose server is down.
        gone["Kneeboard-Gone"] = "1"
        return gone
    facts = pulse._asdict()
    if "Kneeboard-Revision" in request.headers:
        facts["revision"] = club_revision()
    if key := request.headers.get("Kneeboard-Key"):
        facts["saved"] = is_request_key(key) and key_is_used(game_id, pulse.seat, key)
    answer = JsonResponse(facts)
    if request.headers.get("Kneeboard-Known") == answer.text:
        hold(request, pulse.seat)
    return answer
