def press_on(phone, selector, key="Enter"):
    """Tab until the element has the focus, then press the key."""
    for _ in range(120):
        if phone.page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            phone.page.keyboard.press(key)
            return phone.settle()
        phone.page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard never reached {selector}.")


def focused(phone):
    return phone.page.evaluate("document.activeElement.id")


def test_a_whole_turn_works_by_keyboard_and_is_announced(phone):
    phone.open("/new/topgun/mission-3/")
    press_on(phone, "[value=start]")
    phone.page.wait_for_url("**/games/**")
    press_on(phone, "#do-plot-1")
    press_on(phone, "#plot-3-2")
    phone.page.keyboard.press("Escape")
    phone.page.wait_for_function("() => document.activeElement.id === 'do-plot-1'")

    press_on(phone, "#do-fire-2")
    press_on(phone, "[name=target]", "Space")
    press_on(phone, "[name=weapon]", "ArrowRight")
    assert focused(phone) == "id_weapon_2"
    press_on(phone, "[name=hex]", "Space")
    press_on(phone, "[name=angle]", "Space")
    press_on(phone, "#roll-to-hit-12")
    assert focused(phone).startswith("roll-damage")
    press_on(phone, "#roll-damage-4")
    assert "MiG-21 A is down to Top End 4" in phone.page.locator("#announcer").text_content()
    phone.page.wait_for_function("() => document.activeElement.closest('#plane-2')")

    press_on(phone, ".dock .primary")
    assert "Turn 2" in phone.page.locator("#announcer").text_content()
    assert focused(phone) == "do-next-0"
