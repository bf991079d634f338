"""The ledger's routes. They are apart so that a page which only asks who a player is need not import them all."""

from companion.views.campaigns import (
    claims,
    enrolling,
    files,
    links,
    members,
    merging,
    missions,
    organising,
    pages,
    plans,
    points,
    posting,
    results,
    rounds,
    story,
)

urlpatterns = [
    *pages.urlpatterns,
    *organising.urlpatterns,
    *merging.urlpatterns,
    *missions.urlpatterns,
    *plans.urlpatterns,
    *results.urlpatterns,
    *story.urlpatterns,
    *posting.urlpatterns,
    *files.urlpatterns,
    *links.urlpatterns,
    *claims.urlpatterns,
    *enrolling.urlpatterns,
    *members.urlpatterns,
    *rounds.urlpatterns,
    *points.urlpatterns,
]
