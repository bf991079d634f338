"""A result that is entered wrongly and then corrected equals one entered rightly, on every page and in every export."""

import io
import random
import re

import pytest
from django.db import transaction
from openpyxl import load_workbook

from tests.ledger.club import form_at, heeding

FATES = ["returned", "returned", "damaged", "ejected", "killed"]
SEEDS = range(4)


def game(rng, heading, sides):
    """What the form sends. `sides` holds each side's name and its rows of player and call sign."""
    data = {**heading, "shape": " ".join(str(len(rows)) for rows in sides.values())}
    for place, (side, rows) in enumerate(sides.items()):
        data[f"side_{place}"] = side
        for row, (player, pilot) in enumerate(rows):
            cells = {"player": player, "pilot": pilot, "aircraft": rng.choice(["F-14", "MiG-28", ""])}
            cells |= {"kills": rng.choice([0, 1, 2, 4]), "vp": rng.randint(0, 12), "fate": rng.choice(FATES)}
            data |= {f"{name}_{place}_{row}": value for name, value in cells.items()}
    return data | {"winner": rng.choice(["0", "1", "draw", "vp"])}


def rows_of(data):
    return [name.removeprefix("player") for name in data if name.startswith("player_")]


def season_games(rng):
    """Five games on so few days and with so few names that some are rematches."""
    games = []
    for _ in range(5):
        players = rng.sample(["Bea", "Émile", "Ivo", "Łucja", "Noor", "ليلى"], 4)
        crews = [(player, rng.choice(["", f"{player} One", f"{player} One", "Viper"])) for player in players]
        heading = {"date": f"2025-11-0{rng.randint(1, 2)}", "title": rng.choice(["Duel", "Atoll"])}
        heading["rules"] = rng.choice(["topgun", "topgun", "gnatz"])
        games.append(game(rng, heading, {"Blue": crews[:2], "Red": crews[2:][: rng.randint(1, 2)]}))
    return games


def cowboys_games(rng):
    """Missions with deaths, replacements, absences, stand-ins, and two players whom nobody enlisted."""
    teams = {
        "American": {"Bea": "Duchess", "Cal": "Sparks", "Zed": "Rook", "Abe": "Wren"},
        "Soviet": {"Ivo": "Bear", "Noor": "Frost"},
    }
    games, known = [], {"Duchess", "Sparks", "Bear", "Frost"}
    for stage in range(1, rng.randint(2, 4) + 1):
        sides = {}
        for team, members in teams.items():
            present = rng.sample(sorted(members), len(members) - rng.randint(0, 1))
            sides[team] = [(player, members[player]) for player in present]
            if sides[team][0][1] in known and rng.random() < 0.3:
                sides[team][0] = (f"{team} guest", sides[team][0][1])
            sides[team] += [(sides[team][0][0], "")] * rng.randint(0, 1)
        games.append(data := game(rng, {"date": f"2025-11-0{stage}", "title": stage, "rules": "topgun"}, sides))
        known |= {data[f"pilot{row}"] for row in rows_of(data)}
        dead = {data[f"pilot{row}"] for row in rows_of(data) if data[f"fate{row}"] == "killed"}
        for members in teams.values():
            members |= {player: f"{player}'s {stage}" for player, pilot in members.items() if pilot in dead}
    return games


def one_too_many(right):
    first, second = map(int, right["shape"].split())
    return {"shape": f"{first} {second + 1}", f"player_1_{second}": "Uma", f"pilot_1_{second}": "Ghost"}


def with_slips(rng, right, games):
    wrong = dict(right)
    for _ in range(rng.randint(1, 3)):
        row, other = rng.choice(rows_of(right)), rng.choice(rows_of(right))
        elsewhere = rng.choice(games)
        player, pilot = f"player{row}", f"pilot{row}"
        slips = [
            {player: right[player] + "x"},
            {player: right[player].upper(), pilot: right[pilot].lower()},
            {player: elsewhere[f"player{rng.choice(rows_of(elsewhere))}"]},
            {pilot: right[pilot] + "n"},
            {pilot: right[pilot] + "n", f"fate{row}": "killed"},
            {pilot: right[pilot] + "n", player: right[player] + "x"},
            {pilot: ""},
            {pilot: wrong[f"pilot{other}"], f"pilot{other}": wrong[pilot]},
            {
                f"{cell}{a}": wrong[f"{cell}{b}"]
                for cell in ("player", "pilot")
                for a, b in ((row, other), (other, row))
            },
            {f"kills{row}": rng.choice([0, 7]), f"vp{row}": 40},
            {f"fate{row}": rng.choice(FATES)},
            {"date": rng.choice([elsewhere["date"], "2024-01-01"])},
            {"winner": rng.choice(["0", "1", "draw"])},
            {f"{cell}{row}": "" for cell in ("player", "pilot", "aircraft", "kills", "vp")},
            one_too_many(right),
        ]
        if isinstance(right["title"], str):
            slips += [{"title": elsewhere["title"], "date": elsewhere["date"]}, {"title": "Dual"}]
            slips += [{"side_0": "Red", "side_1": "Blue"}, {"side_0": "Bleu"}, {"rules": elsewhere["rules"]}]
        wrong |= rng.choice(slips)
    return wrong


def entered(browser, campaign, data):
    """The new result's address; None if the form refuses it."""
    answer = heeding(browser, f"{campaign.get_absolute_url()}results/new/", data)
    return answer.url if answer.status_code == 302 else None


def correct(browser, result, right):
    address = f"{result}correct/"
    answer = heeding(browser, address, form_at(browser, address) | right | {"reason": "A slip"})
    assert answer.status_code == 302 or "Nothing differs" in answer.text


def as_seen(page):
    """A page's words, and what its text boxes hold and suggest. A result's history rightly differs."""
    page = re.sub(r'(?s)<ol class="history">.*?</ol>', "", page)
    page = re.sub(r'<(?:option|input type="text")[^>]* value="([^"]*)"[^>]*>', r"[\1]", page)
    return [line for line in re.sub(r"<[^>]*>", "", page).splitlines() if line]


def everything(browser, campaign):
    """Each page and export of the campaign."""
    home = campaign.get_absolute_url()
    browser.cookies.pop("messages", None)
    browser.get(home)
    lists = ["", "results/", "pilots/", "memorial/", "players/", "results/new/?rules=topgun"]
    lists += ["next/"] if campaign.cowboys else []
    exports = ["standings.txt", "standings.html", "logbooks.html", "standings.csv", "results.csv"]
    pages = [browser.get(home + name, follow=True).text for name in (*lists, *exports)]
    linked = re.findall(rf'href="({home}(?:(?:results|pilots|players)/\d+/|\?rules=\w+))"', "".join(pages))
    pages += [browser.get(address).text for address in dict.fromkeys(linked)]
    sheet = load_workbook(io.BytesIO(browser.get(f"{home}results.xlsx").content)).active
    return [*map(as_seen, pages), list(sheet.values)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("kind", "make"), [("season", season_games), ("cowboys", cowboys_games)])
def test_a_corrected_result_equals_one_entered_rightly(organiser, request, kind, make, seed):
    campaign, rng = request.getfixturevalue(kind), random.Random(seed)
    games = make(rng)
    with transaction.atomic():
        assert all(entered(organiser, campaign, right) for right in games)
        rightly = everything(organiser, campaign)
        transaction.set_rollback(True)

    waiting = []
    for right in games:
        while not (result := entered(organiser, campaign, with_slips(rng, right, games))):
            pass
        waiting.insert(rng.randint(0, len(waiting)), (result, right))
        if rng.random() < 0.3:
            correct(organiser, *waiting.pop())
    for result, right in waiting:
        correct(organiser, result, right)

    corrected = everything(organiser, campaign)
    for page, expected in zip(corrected, rightly, strict=True):
        assert page == expected
