"""A game brings its own documents."""

from dataclasses import replace

import pytest

from companion.printing import orders
from companion.rulesets import RULESETS
from companion.rulesets.aids import Aid, Cutouts, Group
from companion.rulesets.drawing import path, rectangle, svg
from companion.rulesets.fields import Number

pytestmark = pytest.mark.django_db


def clouds(charts, size):
    return Cutouts(
        "Clouds", f"Each is {size} mm across.", [Group("", [svg(size, size, path(rectangle(0, 0, size, size)))])]
    )


CLOUDS = Aid("clouds", "Cloud banks", "To hide in.", clouds, options=lambda: {"size": Number("Size", 10, 50, 20)})


def test_an_aid_is_offered_and_printed_for_its_game_alone(client, monkeypatch):
    gnatz = RULESETS["gnatz"]
    monkeypatch.setitem(RULESETS, "gnatz", replace(gnatz, paper=replace(gnatz.paper, aids=(CLOUDS,))))
    assert "To hide in." in client.get("/print/?game=gnatz&what=clouds").text
    assert "Each is 35 mm across." in client.get("/print/gnatz/clouds.html?size=35").text
    assert client.get("/print/gnatz/clouds.html?size=99").status_code == 400
    assert client.get("/print/reich/clouds.html").status_code == 404


def test_the_released_orders_are_those_that_flight_squadron_brings():
    offered = orders.orders_for(RULESETS["squadron"])
    assert (offered["turn-templates"], offered["bases"]) == (orders.TurnTemplates, orders.Bases)
