"""The board's loops. Every phone draws them after every action, and a template takes several times as long."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from companion import drawing
from companion.rulesets.base import Move
from companion.templatetags.kneeboard import each_button
from companion.templatetags.terms import told_once

if TYPE_CHECKING:
    from companion.views.board import Card

register = template.Library()


@register.simple_tag(takes_context=True)
def each_card(context: template.Context, cards: Iterable["Card"]) -> SafeString:
    """Return each card: its head, its game's own body, and a footer if the seat acts for the plane."""
    page: Mapping[str, Any] = {name: context[name] for name in ("game_url", "moment")}
    card_template, game_id = context["card_template"], context["game_id"]
    parts: list[str] = []
    for head, body, buttons, more in cards:
        parts.append(_opening(**head))
        if body:
            parts.append(told_once(drawing.part(card_template, body)))
        if more:
            parts += ["<footer>", each_button(page, buttons), _more_button(game_id, head["number"]), "</footer>"]
        parts.append("</article>")
    return mark_safe("\n".join(parts))


@lru_cache(maxsize=1024)
def _opening(**head: Any) -> SafeString:
    markup = '<article class="card {}" id="plane-{}" aria-label="{}">{}'
    header = render_to_string("table/card_head.html", {"body": head})
    return format_html(markup, head["status"], head["number"], head["name"], header)


@lru_cache(maxsize=1024)
def _more_button(game_id: str, number: int) -> SafeString:
    markup = '<button type="button" class="quiet" id="more-{0}" hx-get="{1}?plane={0}">More</button>'
    return format_html(markup, number, reverse("more", args=[game_id]))


@register.simple_tag
def each_move(moves: Iterable[tuple[Move, bool]], scorekeeper: bool) -> SafeString:
    """Return each revealed move, with a player's own picked out."""
    bodies = (
        {
            "name": move.plane.name,
            "marking": move.plane.marking,
            "code": move.code,
            "words": move.words,
            "picture": move.picture,
            "mine": mine and not scorekeeper,
        }
        for move, mine in moves
    )
    return mark_safe("".join(drawing.part("table/move.html", body) for body in bodies))
