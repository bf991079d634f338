"""A whole Swiss season on the players' own phones. All five of them are made up."""

import re

from tests.ledger.leagues import NAMES
from tests.servers import Server


def draw(organiser, phones, number):
    """Draw the round. Returns its games and its byes, as the players' own phones tell them."""
    organiser.open("/campaigns/1/rounds/").tap(f"Draw round {number}")
    if number == 1:
        organiser.page.select_option("[name=mission]", "topgun/mission-1")
        organiser.check("season-draw")
    organiser.tap("Draw")
    organiser.sees(f"Round {number} of 3")
    homes = {name: phone.open().text for name, phone in phones.items()}
    told = {name: found for name, home in homes.items() if (found := re.search(r"You against (\w+), table (\d)", home))}
    assert all(told[found[1]].groups() == (name, found[2]) for name, found in told.items())
    games = sorted({tuple(sorted((name, found[1]))) for name, found in told.items()})
    return games, [name for name, home in homes.items() if f"You have a bye in round {number}" in home]


def play_on_phones(winner, loser):
    side = "american" if "American" in winner.open().page.locator(".tonight").inner_text() else "soviet"
    for phone, label in ((winner, "Start"), (loser, "Take my seat")):
        phone.open().tap("Play", ".tonight")
        phone.tap(label)
    winner.tap("Menu")
    winner.tap("End the game")
    winner.choose("result", side)
    for label in ("#confirm", "Report the result", "Report it"):
        winner.tap(label)
    loser.sees("Confirm the result")
    loser.tap("Confirm the result")
    loser.tap("Confirm")


def report_a_win_on_paper(phone):
    phone.open()
    for label in ("Report a paper game", "I won", "Report it"):
        phone.tap(label)


def test_five_players_run_three_swiss_rounds_from_enrolment_to_a_champion(data, new_phone):
    with Server(data) as club:
        organiser = new_phone(club.url).open(club.invitation)
        organiser.fill(username="Ada", password="tailhook 42")
        organiser.tap("Become an organiser")
        organiser.open("/campaigns/new/")
        organiser.fill(name="Made-up league")
        organiser.tap("Start")
        organiser.tap("Enrol players")
        organiser.fill(names="\n".join(NAMES))
        organiser.check("season-enrol")
        organiser.tap("Enrol")
        phones = {}
        for place, name in enumerate(NAMES):
            organiser.open("/campaigns/1/players/").tap(organiser.page.locator(".list .aside").nth(place))
            phones[name] = new_phone(club.url).open(organiser.page.get_by_text("This is me").get_attribute("href"))
            phones[name].sees(f"This phone is {name}'s")
        organiser.check("season-link")
        # The draw is by lot, so the points are kept here too. The earlier name wins each game.
        points, met, rested = dict.fromkeys(NAMES, 0), [], []

        def score(games, byes):
            for name in [*(winner for winner, _ in games), *byes]:
                points[name] += 3
            met.extend(games)
            rested.extend(byes)

        games, byes = draw(organiser, phones, 1)
        (winner, loser), (on_paper, beaten) = games
        organiser.check("season-round")
        play_on_phones(phones[winner], phones[loser])
        report_a_win_on_paper(phones[on_paper])
        phones[beaten].open().tap("Confirm")
        score(games, byes)

        games, byes = draw(organiser, phones, 2)
        (winner, loser), (on_paper, beaten) = games
        report_a_win_on_paper(phones[on_paper])
        phones[beaten].open().tap("Confirm")
        report_a_win_on_paper(phones[winner])
        phones[loser].open()
        for label in ("Disagree", "I won", "Send my version"):
            phones[loser].tap(label)
        phones[winner].open().sees("Disputed")
        organiser.open()
        for label in ("Results waiting: 1", "Disputed", f"Count {winner}'s version"):
            organiser.tap(label)
        score(games, byes)

        leaver = min(points, key=points.get)
        phone = phones[leaver].open()
        phone.tap(f"{leaver}'s page")
        phone.check("season-member")
        for _ in ("to ask", "to confirm"):
            phone.tap("Drop out")
        games, byes = draw(organiser, phones, 3)
        assert (len(games), byes) == (2, [])
        for winner, loser in games:
            assert leaver not in (winner, loser)
            play_on_phones(phones[winner], phones[loser])
        score(games, byes)

        assert (len(set(met)), len(set(rested))) == (6, 2)
        phone.open().tap("Standings")
        phone.check("season-champion")
        rows = phone.page.locator("[aria-labelledby=league] tbody tr").all()
        table = {row.locator("a").inner_text(): int(row.locator("td b").inner_text()) for row in rows}
        assert table == points
        champions = phone.page.locator(".champion .lead").inner_text().split(", ")
        assert {points[name] for name in champions} == {max(points.values())}
