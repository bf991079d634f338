"""The ledger's pages. Anyone may read them; only organisers change anything."""

from companion.views.campaigns import files, links, merging, missions, organising, pages, posting, results, story

urlpatterns = [
    *pages.urlpatterns,
    *organising.urlpatterns,
    *merging.urlpatterns,
    *missions.urlpatterns,
    *results.urlpatterns,
    *story.urlpatterns,
    *posting.urlpatterns,
    *files.urlpatterns,
    *links.urlpatterns,
]
