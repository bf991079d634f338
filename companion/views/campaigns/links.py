"""Personal links: opening one, and a phone's giving one up."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST

from companion.ledger.league import phones
from companion.play import seats
from companion.views.access import cookie_of, form_page, is_organiser, name_phone, phone
from companion.views.campaigns.common import campaign_or_404, page
from companion.views.campaigns.identity import player_asking

NO_LINK = "This personal link no longer works. Ask an organiser for your new card."


@form_page
def personal_link(request: HttpRequest, key: str) -> HttpResponse:
    """Make this phone a player's. Another player's phone is asked first, as is an organiser's, who has every card."""
    enrolment = phones.enrolment_with(key)
    if enrolment is None:
        raise Http404(NO_LINK)
    player, campaign = enrolment.player, enrolment.player.campaign
    holder = player_asking(request, campaign)
    if request.method != "POST" and holder != player and (holder or is_organiser(request)):
        return page(request, "league/whose_phone", campaign, player=player, holder=holder)
    response = redirect("home")
    if request.method == "HEAD":
        return response
    cookie = cookie_of(request)
    if not phones.make_theirs(key, seats.digest_of(cookie)):
        raise Http404(NO_LINK)
    messages.success(request, f"This phone is {player}'s in {campaign}.")
    name_phone(response, cookie)
    return response


@require_POST
def not_my_phone(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = campaign_or_404(campaign_id)
    phones.forget(phone(request), campaign)
    messages.success(request, f"This phone is now nobody's in {campaign}. A personal link makes it theirs again.")
    return redirect(campaign)


urlpatterns = [
    path("me/<slug:key>/", personal_link, name="personal-link"),
    path("campaigns/<int:campaign_id>/forget-phone/", not_my_phone, name="forget-phone"),
]
