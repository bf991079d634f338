"""The print page's options, as people type and tap them."""

import pytest

from companion.printing.order_forms import HexMat

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "typed", ['48"', "48”", "48 ″", "48''", "48 Inches", "4'", "4’", "4 feet", "3' 12\"", "3ft12in"]
)
def test_inches_and_feet_are_read_as_phones_type_them(typed):
    order = HexMat({"width": typed})
    assert order.is_valid()
    assert order.cleaned_data["width"] == pytest.approx(1219.2)


def test_a_kept_option_counts_where_it_is_offered_and_is_no_mistake_elsewhere(client):
    def chosen(**query):
        page = client.get("/print/", {"what": "mission-pack", "kept-mission": "mission-4", **query})
        return page.context["order"].cleaned_data["mission"], "alert error" in page.text

    assert chosen() == ("mission-4", False)
    assert chosen(mission="mission-1", side="of another mission") == ("mission-1", False)
    assert chosen(game="gnatz")[1] is False
