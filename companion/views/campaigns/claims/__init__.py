"""The pages on which players report results, and on which opponents and organisers answer them."""

from companion.views.campaigns.claims import answers, games, paper, queue

urlpatterns = [*games.urlpatterns, *paper.urlpatterns, *answers.urlpatterns, *queue.urlpatterns]
