"""The help opens over the game in one tap, and leaves it as it was."""

import pytest

from companion.rulesets import RULESETS


def term(phone, words, within="body"):
    return phone.page.locator(within).locator(".term", has_text=words)


def shows_topic(phone, title):
    phone.page.locator("#help[open] .help-title", has_text=title).wait_for()


def is_closed(phone):
    phone.page.wait_for_function("() => !document.getElementById('help').open && history.state !== 'help'")


def test_a_cards_label_and_its_stand_in_tag_are_one_tap_from_their_topics(phone):
    phone.open("/new/gnatz/starter/").tap("Start")
    address = phone.page.url
    phone.counting()
    phone.tap(term(phone, "LAIM", ".card"))
    shows_topic(phone, "Missiles")
    assert phone.counting() == 1
    phone.check("help-missiles")
    phone.tap("ECM", within="#help")
    shows_topic(phone, "ECM")
    phone.tap("#help .close", within="body")
    is_closed(phone)
    phone.tap(term(phone, "Stand-ins", ".card"))
    shows_topic(phone, "Stand-ins")
    phone.page.go_back()
    is_closed(phone)
    assert phone.page.url == address
    phone.sees("Turn 1")


@pytest.mark.parametrize("way_out", ["back", "cross", "escape", "outside"])
def test_a_half_filled_form_is_still_there_however_the_help_is_closed(phone, way_out):
    phone.open("/new/topgun/mission-3/").tap("Start")
    phone.tap("#do-fire-1")
    phone.choose("target", 4)
    phone.choose("angle", 3)
    phone.tap(term(phone, "Target angle", "#sheet"))
    shows_topic(phone, "Target angle")
    if way_out == "back":
        phone.page.go_back()
    elif way_out == "cross":
        phone.tap("#help .close", within="body")
    elif way_out == "escape":
        phone.page.keyboard.press("Escape")
    else:
        phone.page.touchscreen.tap(100, 20)
    is_closed(phone)
    assert phone.page.locator("#sheet[open] [name=target][value='4']").is_checked()
    assert phone.page.locator("#sheet[open] [name=angle][value='3']").is_checked()
    # Back still belongs to the form.
    phone.page.go_back()
    phone.page.locator("#sheet").wait_for(state="hidden")
    phone.sees("Turn 1")


def test_a_greyed_choice_and_a_part_of_a_sum_open_their_rules(phone):
    phone.open("/new/topgun/mission-5/").tap("Start")
    phone.tap("#do-fire-3")
    phone.choose("target", 1)
    phone.tap(term(phone, "Why greyed?", "#sheet"))
    shows_topic(phone, "RG missiles and lock-on")
    phone.sees("The players have the last word", within="#help")
    phone.open("/rules/topgun/to-hit/?weapon=ir&base=5&afterburner=1")
    phone.tap(phone.page.locator(".sum li", has_text="Afterburner"))
    shows_topic(phone, "IR missiles")


def test_the_help_button_lists_what_is_on_screen_and_searches_as_you_type(phone):
    phone.open("/new/topgun/mission-3/").tap("Start")
    phone.page.locator("header [data-help]").press("Enter")
    phone.sees("On this screen", within="#help")
    phone.check("help-index")
    phone.page.fill("#help-words", "tailng")
    phone.sees("best first", within="#help")
    phone.check_layout("help-search")
    phone.page.press("#help-words", "Enter")
    phone.settle()
    phone.tap("Tailing", within="#help")
    shows_topic(phone, "Tailing")
    phone.check("help-tailing")
    assert "/help/" not in phone.page.url


@pytest.mark.parametrize("rules", RULESETS)
def test_the_help_reads_as_pages_with_no_game(phone, rules):
    phone.open(f"/rules/{rules}/").tap("Rules help")
    phone.tap("Sequence of play")
    phone.check(f"help-page-{rules}")
    phone.open(f"/rules/{rules}/help/stand-ins/").check_layout(f"help-stand-ins-{rules}")
