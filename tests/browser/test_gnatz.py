"""Gnatz modern on one phone and on two, within the tap budgets."""


def card_of(name):
    return f'article[aria-label="{name}"]'


def open_starter(phone):
    phone.tap("Gnatz modern")
    phone.tap("Starter")


def aim(phone, firer, target, weapon, hexes, **more):
    phone.tap("Fire", phone.card(firer))
    phone.tap(target)
    for name, value in {"range": hexes, **more, "weapon": weapon}.items():
        phone.choose(name, value)


def roll(phone, *totals):
    for total in totals:
        phone.roll(total)


def roll_with_real_dice(phone, *totals):
    phone.tap("Real dice", ".prompts")
    roll(phone, *totals)


def test_the_starter_from_the_home_page_to_its_debrief(phone):
    open_starter(phone)
    phone.tap("Start")
    assert phone.counting() <= 4
    roll_with_real_dice(phone, 3, 9, 6, 4)
    phone.sees("Hero", card_of("Dagger"))

    phone.counting()
    phone.tap("Roll for me", ".prompts")
    phone.sees("moves now")
    assert phone.counting() == 1
    phone.tap("Next turn")
    phone.sees("Turn 2", ".status")
    assert phone.counting() == 1

    roll_with_real_dice(phone, 6, 4, 3, 1, 5, 2)
    phone.sees("Anvil 7†, Biscuit 4 then 5, Cinder 4 then 3†, Dagger 3†")
    phone.counting()
    aim(phone, "Anvil", "Cinder", "laim", 10, deflection=2, altitude_gap=1)
    phone.tap("Cinder drops chaff")
    phone.sees("Needs 15+")
    phone.check("gnatz-shot")
    roll(phone, 15, 2, 3)
    assert phone.counting() <= 10
    phone.sees("Left wing 3 of 4", card_of("Cinder"))
    phone.tap("Moved", ".prompts")
    phone.sees("Biscuit moves now")
    phone.check("gnatz-table")

    aim(phone, "Biscuit", "Cinder", "cannon", 1, altitude_gap=0)
    roll(phone, 5, 2)
    phone.sees("Cinder is shot down")
    phone.tap("Next turn")
    aim(phone, "Anvil", "Dagger", "saim", 3)
    roll(phone, 12, 1, 2)
    phone.sees("Victory: Blue", "#result")
    phone.check("gnatz-debrief")
    phone.tap("Rematch")
    phone.sees("Scramble", ".status")


def plot(phone, code, altitude=None):
    phone.counting()
    if altitude is not None:
        phone.choose("altitude", altitude)
    phone.tap(f"#plot-{code}")
    assert phone.counting() == (1 if altitude is None else 2)


def test_two_phones_plot_in_secret_and_the_defender_answers_on_their_own(phone, new_phone):
    blue, red = phone, new_phone().open()
    open_starter(blue)
    blue.tap("Own phones")
    blue.tap("Start")
    red.page.fill("#code", blue.page.locator(".invite .code").inner_text())
    red.tap("Join")
    red.tap("Red")
    roll_with_real_dice(blue, 3)
    blue.sees("Still rolling for skill and altitude: Red")
    roll_with_real_dice(red, 9, 1, 4)

    blue.tap("Plot Anvil")
    blue.check("gnatz-plot")
    plot(blue, "left-4", altitude=8)
    plot(blue, "im-2")
    blue.sees("Plotted Left 4 at altitude 8", card_of("Anvil"))
    red.sees("Plotted", card_of("Biscuit"))
    assert not [secret for secret in ("Left 4", "IM 2", "altitude 8") if secret in red.page.content()]
    blue.sees("Still plotting: Red")
    red.tap("Plot Cinder")
    plot(red, "straight-6")
    plot(red, "right-3", altitude=6)
    red.tap("Reveal")
    red.sees("Left 4", ".moves")
    blue.sees("Straight 6", ".moves")

    roll_with_real_dice(blue, 6, 3, 1, 5)
    red.sees("Anvil is moving. Waiting for Blue.")
    assert not red.page.get_by_role("button", name="Fire").count()
    blue.counting()
    aim(blue, "Anvil", "Cinder", "maim", 6)
    blue.sees("If Cinder drops chaff: 28%")
    blue.picture("gnatz-declare")
    blue.tap("#confirm")
    blue.sees("Waiting for Red to answer")
    red.sees("Chaff ×3: 28% to be hit")
    red.check("gnatz-answer")
    red.tap("Chaff ×3")
    blue.sees("It needs 9 on 2D6")
    blue.tap("Roll", ".prompts")
    roll(blue, 9, 4, 5)
    assert blue.counting() <= 10
    red.sees("Destroyed", card_of("Cinder"))
    blue.tap("Moved", ".prompts")

    red.sees("Dagger moves now: Right 3 at altitude 6")
    aim(red, "Dagger", "Biscuit", "cannon", 2)
    roll(red, 2, 6)
    red.tap("Moved", ".prompts")
    blue.sees("Tail 1 of 3", card_of("Biscuit"))
    blue.sees("Biscuit moves now")
    blue.tap("Fire", ".prompts")
    blue.choose("range", 3)
    blue.choose("weapon", "saim")
    blue.tap("#confirm")
    red.tap("No decoy")
    blue.tap("Roll", ".prompts")
    roll(blue, 3, 1, 6)
    for each in (blue, red):
        each.sees("Victory: Blue", "#result")


def test_a_free_game_takes_a_load_of_the_players_own(phone):
    phone.tap("Gnatz modern")
    phone.tap("Free game")
    phone.tap("#add-blue-interceptor")
    phone.tap("Add aircraft to Red")
    phone.tap("#add-red-interceptor")
    phone.tap("#edit-0")
    phone.page.fill("[name=plane-model]", "<i>Tornado</i>")
    for name, value in {"skill": "hero", "altitude": 0, "bombs": 2}.items():
        phone.choose(f"plane-{name}", value)
    phone.check("gnatz-set-up")
    phone.tap("Start")
    phone.tap("Roll for me", ".prompts")
    phone.sees("<i>Tornado</i>", card_of("Interceptor A"))
    phone.tap("More", phone.card("Interceptor A"))
    phone.tap("Drop a bomb")
    phone.sees("drops a bomb, and has 1 left")
    phone.open("/rules/gnatz/charts/")
    phone.page.get_by_role("img", name="The front 60° arc").scroll_into_view_if_needed()
    phone.picture("gnatz-charts")


def test_a_false_kill_is_taken_back_and_a_missed_one_entered(phone):
    open_starter(phone)
    phone.tap("Start")
    phone.tap("Roll for me", ".prompts")
    for firer, target in (("Anvil", "Cinder"), ("Biscuit", "Dagger")):
        aim(phone, firer, target, "saim", 5, altitude_gap=0)
        roll(phone, 12, 1, 6)
    phone.sees("Victory: Blue", "#result")

    phone.tap("More", phone.card("Dagger"))
    phone.tap("Adjust")
    phone.choose("what", "cockpit")
    phone.choose("value", 1)
    phone.tap("It flies again")
    phone.sees("The fight is not over after all.", ".effects")
    phone.page.locator(".effects").scroll_into_view_if_needed()
    phone.picture("gnatz-adjust-revives")
    phone.tap("#confirm")
    phone.sees("Cockpit 1 of 2", card_of("Dagger"))
    phone.picture("gnatz-reopened")

    phone.tap("More", phone.card("Dagger"))
    phone.tap("Adjust")
    phone.choose("what", "tail")
    phone.choose("value", 3)
    phone.sees("Who downed it", ".wanted")
    phone.picture("gnatz-adjust-asks")
    phone.choose("by", 1)
    phone.tap("#confirm")
    phone.sees("Anvil shot down Dagger", ".debrief")
    phone.picture("gnatz-adjusted-debrief")
