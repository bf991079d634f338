"""The host's cards for the free seats."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from companion.printing.seat_cards import free_seats, seat_cards
from companion.views.access import phones_url, sitting
from companion.views.errors import explain
from companion.views.printing.respond import printed


@require_safe
def cards(request: HttpRequest, game_id: str, format: str) -> HttpResponse:
    seated = sitting(request, game_id)
    if not (seated.view.me and seated.view.me.host):
        raise PermissionDenied("Only the host can print the seat cards.")
    if not free_seats(seated.view):
        return explain(request, 409, "Nothing to print", "No seat is free. Add or free one under Players.")
    document = seat_cards(
        seated.view,
        seated.game.code,
        lambda seat: phones_url(request, reverse("seat-card", args=[game_id, seat.number])),
    )
    return printed(request, document, format)


urlpatterns = [path("games/<slug:game_id>/players/cards.<format:format>", cards, name="seat-cards")]
