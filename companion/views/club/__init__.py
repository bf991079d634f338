from companion.views.club import backups, charts, editor, hub, organisers

urlpatterns = [
    *hub.urlpatterns,
    *organisers.urlpatterns,
    *charts.urlpatterns,
    *editor.urlpatterns,
    *backups.urlpatterns,
]
