"""Whoever holds the phone is its one player and its organiser."""

from collections.abc import Callable

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse

from companion.views.access import COOKIE

# The same on every phone, so that games which were saved to a file keep their seats on another.
PHONE = "0" * 32


class Owner:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.COOKIES[COOKIE] = PHONE
        request.user = User(username="This phone")
        return self.get_response(request)
