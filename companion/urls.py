from companion.views import (
    actions,
    bandits,
    club,
    connect,
    debrief,
    designer,
    first_flight,
    game_results,
    games,
    help,
    home,
    library,
    lookups,
    own_phones,
    pilots,
    printing,
    rematch,
    seat_card,
    seats,
    setup,
    table,
    test_flights,
    tonight,
)
from companion.views.campaigns import urls as campaigns
from companion.views.site import download

urlpatterns = [
    *home.urlpatterns,
    *connect.urlpatterns,
    *games.urlpatterns,
    *setup.urlpatterns,
    *rematch.urlpatterns,
    *first_flight.urlpatterns,
    *library.urlpatterns,
    *test_flights.urlpatterns,
    *designer.urlpatterns,
    *table.urlpatterns,
    *debrief.urlpatterns,
    *game_results.urlpatterns,
    *actions.urlpatterns,
    *bandits.urlpatterns,
    *seats.urlpatterns,
    *seat_card.urlpatterns,
    *own_phones.urlpatterns,
    *pilots.urlpatterns,
    *tonight.urlpatterns,
    # Before the lookups, whose last address would take the help's.
    *help.urlpatterns,
    *lookups.urlpatterns,
    *printing.urlpatterns,
    *campaigns.urlpatterns,
    *download.urlpatterns,
    *club.urlpatterns,
]
handler400 = "companion.views.errors.bad_request"
handler403 = "companion.views.errors.forbidden"
handler404 = "companion.views.errors.not_found"
handler500 = "companion.views.errors.server_error"
