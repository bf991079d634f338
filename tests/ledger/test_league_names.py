"""Names full of markup, formulas and no spaces stay text on every page of a league, and in all its files."""

import csv
import io
import re
from html import unescape

from django.core.management import call_command
from django.urls import reverse

from companion.ledger import campaigns, write_ups
from companion.ledger.book import read_book
from companion.ledger.claims import reporting
from companion.ledger.league import enrolling, rounds
from companion.ledger.write_ups import Writer
from companion.models import Game
from companion.rulesets.topgun import TOP_GUN
from companion.views.site.files import files_of
from tests.ledger.claims import claimed, duel, waiting
from tests.ledger.leagues import beat, phone_of, schedule
from tests.ledger.nights import address, finish, send

TAG = "<x-y>"
NAMES = [f'=1+1"{TAG}', f"@O'Neil,{TAG}", f"{TAG}{'W' * 55}", f"../{{{{7}}}}%s{TAG}", f"+אבג{TAG}"]


def a_busy_night():
    """Round 1 has a dispute and a finished game. A friendly counts, and another waits."""
    season = campaigns.create_campaign(f"={TAG} cup")
    enrolling.enrol(season, NAMES, f"-{TAG}")
    result = beat(season, *NAMES[:2])
    write_ups.save(season, result.pk, TAG, Writer(organiser="Ada"))
    rounds.draw_swiss(season, rounds.Occasion(None, "topgun", TOP_GUN.mission["mission-7"]))
    disputed, played, bye = schedule(season).meetings
    one, other = (each.name for each in disputed.players)
    claimed(season, one, other, disputed.pairing)
    [case] = waiting(season)
    reporting.disagree(season, disputed.opponent.pk, case.claim.pk, case.first.id, duel(other, one), TAG)
    claimed(season, bye.player.name, one)
    host = phone_of(season, played.player.name)
    send(host, address(played.pairing), pilot_call_sign=TAG, their_pilot_call_sign=f"={TAG}")
    finish(Game.objects.get(), "american")
    return season, [host, phone_of(season, one)]


def pages_from(browser, *starts):
    """Each page of the league that links lead to, once for each shape of address."""
    waiting, seen = list(starts), set()
    while waiting:
        path = waiting.pop()
        shape = re.sub(r"\d+", "0", path)
        if shape not in seen and not re.search(r"\.(pdf|xlsx|zip)", path):
            seen.add(shape)
            yield path, (page := browser.get(path, follow=True))
            if page["Content-Type"].startswith("text/html"):
                waiting += map(unescape, re.findall(r'href="(/campaigns/\d[^"#]*|/games/\w+/report/)', page.text))


def test_every_page_shows_them_as_text(organiser):
    season, phones = a_busy_night()
    for browser in (*phones, organiser):
        starts = ["/", season.get_absolute_url(), *([reverse("queue")] if browser is organiser else [])]
        pages = dict(pages_from(browser, *starts))
        assert len(pages) > 10
        for path, page in pages.items():
            assert page.status_code == 200, path
            assert not page["Content-Type"].startswith("text/html") or TAG not in page.text, path
    assert not [name for name, content in files_of(read_book(season)) if TAG.encode() in content]


def test_a_draws_csv_holds_no_formula():
    call_command("enrol", "--campaign", "Cup", *NAMES, stdout=io.StringIO())
    call_command("pair", "--campaign", "Cup", "--swiss", stdout=(printed := io.StringIO()))
    rows = csv.DictReader(io.StringIO(printed.getvalue()))
    cells = {row[column] for row in rows for column in ("player", "opponent")} - {""}
    assert cells == {f"'{name}" if name[0] in "=@+" else name for name in NAMES}
