from companion.views.printing import documents, seat_cards, shop

urlpatterns = [*shop.urlpatterns, *documents.urlpatterns, *seat_cards.urlpatterns]
