"""Putting a mistake right on the phone."""


def open_adjust(phone, name):
    phone.tap("More", phone.card(name))
    phone.tap("Adjust")


def test_a_kill_entered_after_the_end_changes_the_winner(phone):
    phone.tap("Top Gun")
    phone.tap("Cowboys 1")
    phone.tap("Start")
    for turn in (2, 3):
        phone.tap("Next turn")
        phone.sees(f"Turn {turn}", ".status")

    open_adjust(phone, "A-6 A")
    phone.picture("adjust-what")
    phone.choose("what", "status")
    phone.choose("value", "destroyed")
    phone.sees("3 choices still to make")
    assert phone.page.locator(".wanted legend").all_inner_texts() == ["Who downed it", "In which turn", "The pilot"]
    phone.check("adjust-asks")
    phone.tap("MiG-28 B")
    phone.choose("turn", 2)
    phone.choose("pilot", "ejected")
    phone.sees("+2 VP for the Soviet side: MiG-28 B downed A-6 A.", ".effects")
    phone.page.locator(".effects").scroll_into_view_if_needed()
    phone.check("adjust-effects")
    phone.tap("#confirm")

    for warning in ("End the game", "without a landing roll"):
        phone.tap("Menu")
        phone.tap("End the game")
        phone.sees(warning, "dialog")
        phone.picture("end-warns")
        phone.tap("#confirm")
    phone.sees("Victory: Soviet", "#result")

    open_adjust(phone, "MiG-28 A")
    phone.choose("what", "status")
    phone.choose("value", "destroyed")
    phone.tap("F-14 A")
    phone.choose("turn", 1)
    phone.choose("pilot", "killed")
    phone.sees("The result changes.", ".effects")
    phone.tap("#confirm")
    phone.sees("Victory: American", "#result")
    phone.sees("F-14 A downed MiG-28 A", ".debrief")
    phone.picture("adjusted-debrief")
