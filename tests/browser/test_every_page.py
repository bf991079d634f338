"""The pages that no story passes through meet the same standard: axe in both themes, 320 px, large text."""

import pytest

from companion.rulesets import RULESETS


@pytest.mark.parametrize("rules", RULESETS)
def test_a_games_lookups_charts_and_briefing(phone, rules):
    ruleset = RULESETS[rules]
    for page in ("", "charts/", *(f"{lookup}/" for lookup in ruleset.lookup)):
        phone.open(f"/rules/{rules}/{page}").check(f"page-{rules}-{page.strip('/')}")
    phone.open(f"/new/{rules}/").check_layout(f"page-{rules}-missions")
    phone.open(f"/new/{rules}/{ruleset.missions[0].key}/").tap("Own phones")
    phone.check(f"page-{rules}-set-up")
    phone.tap("Start")
    phone.tap("More")
    phone.tap("Adjust")
    phone.choose("what", "status")
    phone.check(f"page-{rules}-adjust")
    phone.open(f"{phone.page.url}briefing/").check_layout(f"page-{rules}-briefing")


def test_the_list_of_missions_and_the_briefing_which_differ_between_games_only_in_words(phone):
    phone.open("/new/gnatz/").check("missions")
    phone.tap("Starter")
    phone.tap("Start")
    phone.open(f"{phone.page.url}briefing/").check("briefing")


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("/games/nothing/", "join by code"),
        ("/rules/topgun/to-hit/?weapon=gun&base=40", "from 2 to 12"),
        ("/campaigns/", "organiser"),
    ],
)
def test_an_error_or_an_empty_list_says_what_to_do(phone, address, advice):
    phone.open(address).sees(advice)
    phone.check(f"page-{address.split('/')[1]}-advice")
