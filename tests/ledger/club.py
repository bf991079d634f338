"""Made-up results, and short ways to fill and read a ledger."""

import re
from html.parser import HTMLParser

from companion.ledger import careers, standings
from companion.ledger.book import read_book
from companion.ledger.files.importing import import_results
from companion.ledger.files.reading import read_results
from companion.ledger.files.writing import as_csv, result_rows
from companion.ledger.fixtures import open_next_mission
from companion.ledger.kinds import kind_of, skills_of
from companion.rules.topgun.sheet import MAY_EJECT
from companion.rulesets import RULESETS
from tests.cast import Play

HEADINGS = "date,game,rules,player,side,pilot,aircraft,result,kills,vp,fate\n"
RESULTS = f"""{HEADINGS}\
2025-11-18,Night raid,topgun,Bea,Blue,Duchess,F-14,win,2,12,returned
2025-11-18,Night raid,topgun,Bea,Blue,,A-6,win,0,4,damaged
2025-11-18,Night raid,topgun,Noël,Blue,Sparks,F-18,win,1,9,returned
2025-11-18,Night raid,topgun,Michał,Red,Żbik,MiG-28,loss,1,6,killed
2025-12-02,Atoll,squadron,Bea,Japanese,Heron,Zero,draw,1,,ejected
2025-12-02,Atoll,squadron,Michał,Allied,Slim,F4F Wildcat,draw,0,,returned
"""
# Player, games, wins, draws, losses, kills, VP.
STANDINGS = [("Bea", 2, 1, 1, 0, 3, 16), ("Noël", 1, 1, 0, 0, 1, 9), ("Michał", 2, 0, 1, 1, 1, 6)]


def load(campaign, data=RESULTS, order="", **options):
    return import_results(campaign, read_results(data.encode() if isinstance(data, str) else data, order), **options)


def table(campaign, rules=""):
    rows = standings.league(read_book(campaign), rules).rows
    return [(row.player, row.games, row.wins, row.draws, row.losses, row.kills, row.vp) for row in rows]


def exported(campaign):
    return as_csv(result_rows(read_book(campaign)))


def pilots(campaign):
    """Each call sign's kills, skill points, level, and whether they live."""
    skills = skills_of(campaign).scales["topgun"]
    return {
        career.pilot.call_sign: (career.kills, *skills.after(career.earned)[:2], not career.death)
        for career in careers.careers(read_book(campaign)).values()
    }


def warnings(campaign):
    return [doubt.text for doubt in kind_of(campaign).doubts(read_book(campaign))]


class Mission(Play):
    """A campaign's next mission, flown through the real rules."""

    def __init__(self, campaign, **options):
        self.id = open_next_mission(campaign, **options).id
        self.ruleset, self.url, self._browsers = RULESETS["topgun"], f"/games/{self.id}/", {}

    def down(self, firer, target, eject=2):
        """A missile that hits and blows the plane up. Its pilot gets out on 8 or more."""
        shot = {"target": target, "weapon": "ir", "hex": "0_4", "angle": 0}
        self.do("fire", firer, rolls={"to-hit": 12, "damage": 7}, force=True, **shot)
        assert self[target].marker(MAY_EJECT)
        self.do("eject", target, rolls={"eject": eject})
        self.do("next")

    def finish(self):
        while not self.game.over:
            self.do("end")


class _Inputs(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self.select] = attrs["value"]
        elif tag == "input" and (attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value") or ""


def form_at(browser, address):
    """What the page's form would send if nothing were touched."""
    response = browser.get(address)
    assert response.status_code == 200
    inputs = _Inputs()
    inputs.feed(response.text)
    return inputs.values


def submit(browser, address, **changes):
    return browser.post(address, form_at(browser, address) | changes, follow=True)


def heeding(browser, address, data):
    """Send a form, and tap "Save it anyway" if it comes back with that."""
    answer = browser.post(address, data)
    if key := re.search(r'name="anyway"\s+value="(\w+)"', answer.text):
        return browser.post(address, data | {"anyway": key[1]})
    return answer
