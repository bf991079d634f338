from companion.views.printing import documents, shop

urlpatterns = [*shop.urlpatterns, *documents.urlpatterns]
