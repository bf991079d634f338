"""The web pages. Each module lists its own addresses in `urlpatterns`."""
