from companion.views.printing import documents

urlpatterns = [*documents.urlpatterns]
