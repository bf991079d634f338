"""The poll, by which a phone learns that its board is out of date."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from companion.play import presence
from companion.play.clock import seconds_left
from companion.play.club_charts import club_revision
from companion.play.perform import is_request_key, key_is_used
from companion.play.umpiring import call_time_if_due
from companion.server.holding import LONGEST_HOLD, hold
from companion.views.access import no_game, phone
from companion.views.errors import explain


@require_safe
def poll(request: HttpRequest, game_id: str) -> HttpResponse:
    """Return the phone's version as JSON. An answer that the phone says it already knows is held back for a while.

    A header asks for each of two more facts: the club's revision, and whether a request with some key was saved.
    """
    digest = "" if "screen" in request.GET else phone(request)
    pulse, clock_ends = presence.pulse_and_clock(game_id, digest)
    if not seconds_left(clock_ends):
        call_time_if_due(game_id)
        pulse, clock_ends = presence.pulse_and_clock(game_id, digest)
    if pulse is None:
        gone = explain(request, 404, "Nothing here", no_game())
        # Tells this 404 from that of a proxy whose server is down.
        gone["Kneeboard-Gone"] = "1"
        return gone
    facts = pulse._asdict()
    if "Kneeboard-Revision" in request.headers:
        facts["revision"] = club_revision()
    if key := request.headers.get("Kneeboard-Key"):
        facts["saved"] = is_request_key(key) and key_is_used(game_id, pulse.seat, key)
    answer = JsonResponse(facts)
    # A phone that is not held asks again within a second, and so is there when the clock runs out.
    if request.headers.get("Kneeboard-Known") == answer.text and seconds_left(clock_ends) > LONGEST_HOLD:
        hold(request, pulse.seat)
    return answer
