from companion.views.club import hub, organisers

urlpatterns = [*hub.urlpatterns, *organisers.urlpatterns]
