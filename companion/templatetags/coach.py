"""The coach's words, on the board and in forms."""

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string

from companion.views.first_flight import ON, SKIPPED, coaching

register = template.Library()


@register.simple_tag(takes_context=True)
def coach(context: template.Context, form: str = "") -> str:
    """Return the lesson for the board, or for the form of the action with this key. Most phones have none."""
    request, ruleset, view = context["request"], context["ruleset"], context["view"]
    flight = ruleset.first_flight
    if coaching(request) != ON or flight is None or view.mission != flight.mission:
        return ""
    lesson = flight.lesson(view, form)
    if lesson is None:
        return ""
    following = ruleset.mission.get(lesson.next_mission)
    body = {
        "lesson": lesson,
        "following": following,
        "in_form": form,
        "rules": ruleset.key,
        "game_id": context["game_id"],
    }
    return render_to_string("table/coach.html", body, request)


@register.filter
def skipped_the_coach(request: HttpRequest) -> bool:
    return coaching(request) == SKIPPED
