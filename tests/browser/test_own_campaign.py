"""An organiser plans the club's own campaign on a phone, and flies it. Everybody here is made up."""

from tests.browser.test_ledger import club, organiser

__all__ = ["club", "organiser"]


def test_from_the_plan_to_a_changed_winner(organiser):
    phone = organiser
    phone.fill(name="Border war")
    phone.choose("kind", "own")
    phone.choose("rules", "gnatz")
    phone.fill(first="Hawks", second="Night Owls")
    phone.check("own-new")
    phone.tap("Start")
    phone.check_layout("own-empty")
    for key in ("starter", "courier", "provocation"):
        phone.tap("Add a mission")
        if key == "starter":
            phone.check("own-choose")
        phone.tap(phone.page.locator(f'[value="{key}"]'))
    phone.tap("Change step 1")
    phone.choose("second_wins", 3)
    phone.choose("drawn", 0)
    phone.check("own-step")
    phone.tap("Save")
    phone.tap("Change these rules")
    phone.tap("Carry losses forward")
    phone.check("own-terms")
    phone.tap("Save")
    phone.sees("After a win for the Night Owls team, step 3 is next: Provocation.")

    phone.tap("Add the players")
    for name, team, call_sign in (("Bea", "team.1", "Duchess"), ("Ivo", "team.2", "Bear")):
        phone.fill(name=name, call_sign=call_sign)
        phone.choose("team", team)
        phone.tap("Add")
    phone.tap(phone.page.locator(".back"))
    phone.tap("Enter a paper game")
    phone.page.locator('[name="fate_1_1"]').select_option("ejected")
    phone.choose("winner", 0)
    phone.check_layout("own-paper")
    phone.tap("Enter the game")
    first = phone.page.url
    phone.tap("Standings")
    phone.tap("Play the next mission")
    phone.sees("The Night Owls team lost 1 aircraft in Starter: Patrol, and flies 1 short.")
    phone.check("own-next")
    phone.tap("Start")
    phone.picture("own-table")
    for label in ("Menu", "End the game", "#confirm", "Post to the ledger", "Post"):
        phone.tap(label)

    phone.page.goto(first)
    phone.tap("Correct")
    phone.choose("winner", 1)
    phone.fill(reason="The wrong team was tapped.")
    phone.tap("Save the correction")
    phone.tap("Standings")
    phone.sees("The Courier is not in the teams' score")
    phone.sees("The Night Owls team leads, 1 win to 0.")
    phone.check("own-standings")
    phone.tap("The plan")
    phone.check("own-plan")
