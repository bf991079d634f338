"""The ledger's pages. Anyone may read them; only organisers change anything."""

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
