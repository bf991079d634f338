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
from companion.rules.table import Table
from companion.rulesets.base import Move
from companion.templatetags.kneeboard import button, each_button
from companion.templatetags.terms import told_once

if TYPE_CHECKING:
    from companion.views.board import Card
    from companion.views.prompts import Box

register = template.Library()


@register.simple_tag(takes_context=True)
def each_card(
    context: template.Context, cards: Iterable["Card"], moves: Iterable[tuple[Move, bool]] = ()
) -> SafeString:
    """Return each card: its head, its game's own body, any move given, and a footer if the seat acts for the plane."""
    page: Mapping[str, Any] = {name: context[name] for name in ("game_url", "moment")}
    card_template, game_id = context["card_template"], context["game_id"]
    struck = {highlight["number"] for highlight in context["highlights"]}
    move_of = {move.plane.number: move for move, _ in moves}
    parts: list[str] = []
    for head, body, buttons, more in cards:
        parts.append(_opening(head["number"] in struck, **head))
        if body:
            parts.append(told_once(drawing.part(card_template, body)))
        if body and (move := move_of.get(head["number"])):
            parts += ['<ul class="moves">', each_move([(move, False)], context["view"]), "</ul>"]
        if more:
            parts += ["<footer>", each_button(page, buttons), _more_button(game_id, head["number"]), "</footer>"]
        parts.append("</article>")
    return mark_safe("\n".join(parts))


@lru_cache(maxsize=1024)
def _opening(struck: bool, **head: Any) -> SafeString:
    markup = '<article class="card {}" id="plane-{}" aria-label="{}">{}'
    header = render_to_string("table/card_head.html", {"body": head})
    return format_html(
        markup, f"{head['status']} struck" if struck else head["status"], head["number"], head["name"], header
    )


@lru_cache(maxsize=1024)
def _more_button(game_id: str, number: int) -> SafeString:
    markup = '<button type="button" class="quiet" id="more-{0}" hx-get="{1}?plane={0}">More</button>'
    return format_html(markup, number, reverse("more", args=[game_id]))


@register.simple_tag
def each_jump(links: Iterable[tuple[int, str, int, str]]) -> SafeString:
    """Return a link to each plane's card."""
    return mark_safe("\n".join(_jump_link(*link) for link in links))


@lru_cache(maxsize=1024)
def _jump_link(place: int, sign: str, number: int, name: str) -> SafeString:
    markup = '<a href="#plane-{}" class="side-{}"><span aria-hidden="true">{}</span>{}</a>'
    return format_html(markup, number, place, sign, name)


@register.simple_tag(takes_context=True)
def each_box(context: template.Context, boxes: Iterable["Box"]) -> SafeString:
    """Return each box of prompts as an item of a list."""
    page: Mapping[str, Any] = {name: context[name] for name in ("game_url", "moment")}
    return mark_safe("".join(_box(page, box, loud=False) for box in boxes))


@register.simple_tag(takes_context=True)
def next_box(context: template.Context, box: "Box") -> SafeString:
    """Return the dock's box. A task's first button is loud, and so are any other answers to the same question."""
    page: Mapping[str, Any] = {name: context[name] for name in ("game_url", "moment")}
    return _box(page, box, loud=box.task)


def _box(page: Mapping[str, Any], box: "Box", loud: bool) -> SafeString:
    lines = []
    for text, buttons in box.prompts:
        row = "".join(
            button(page, each, "loud" if loud and each.action == buttons[0].action else "", "prompt")
            for each in buttons
        )
        ways = format_html('<span class="row">{}</span>', mark_safe(row)) if row else ""
        lines.append(format_html("<p><span>{}</span>{}</p>", text, ways))
        loud = False
    style = "task" if box.task else "theirs" if box.theirs else "told"
    return format_html('<li class="{}">{}</li>', style, mark_safe("".join(lines)))


@register.simple_tag
def each_move(moves: Iterable[tuple[Move, bool]], view: Table) -> SafeString:
    """Return each revealed move, with a player's own picked out."""
    bodies = (
        {
            "place": view.side_place(move.plane.side),
            "name": move.plane.name,
            "marking": move.plane.marking,
            "code": move.code,
            "words": move.words,
            "picture": move.picture,
            "mine": mine,
        }
        for move, mine in moves
    )
    return mark_safe("".join(drawing.part("table/move.html", body) for body in bodies))
