"""The pocket edition's pages, natively and in a sub-folder: what needs a server is absent, and the rest works."""

import random
import re
from html import unescape

import pytest
from django.conf import settings as django_settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import set_script_prefix

from companion.help.topics import topics_of
from companion.models import ClubMission, Game
from companion.play import autopilot, store
from companion.play.perform import moment_of, perform
from companion.printing.order_forms import orders_for
from companion.rules import bandits
from companion.rules.pieces import UMPIRE
from companion.rulesets import RULESETS
from pocket.app import settings as pocket
from pocket.app import urls as pocket_urls
from tests.cast import HTMX
from tests.pocket.crawler import FOLDER, Crawler, within
from tests.upgrades.club import HERE

pytestmark = pytest.mark.django_db
HOME = f"{FOLDER}/"
# A figure may still be a club's, since a club can build its charts in.
OF_A_SERVER = (
    r"wi-fi|laptop|organiser|umpire|own phones|other phone|every phone|\bQR\b|\bPDF|(?-i:\bLive\b)"
    r"|under Players|\bhost\b|test flight|your club plays|(?<!typed in by )the club"
)
# These topics show sections of docs/games, which is written for every edition.
QUOTING_THE_MANUAL = ("/stand-ins/", "/rulings/", "/hold-fire/", "/the-base-game/")
every_game = pytest.mark.parametrize("rules", RULESETS)


@pytest.fixture
def phone(settings):
    settings.ROOT_URLCONF = pocket.ROOT_URLCONF
    # WhiteNoise would list every static file for each test.
    settings.MIDDLEWARE = [name for name in pocket.MIDDLEWARE if "whitenoise" not in name]
    settings.FORCE_SCRIPT_NAME, settings.STATIC_URL, settings.KNEEBOARD_URL = FOLDER, f"{FOLDER}/static/", ""
    # Django's test client, unlike its WSGI handler, does not set this.
    set_script_prefix(FOLDER)
    crawler = Crawler()
    yield crawler
    set_script_prefix("/")
    assert crawler.saying(OF_A_SERVER, but_on=QUOTING_THE_MANUAL) == {}


def first_mission(rules):
    return next(mission.key for mission in RULESETS[rules].missions if mission.forces)


def table_at(address):
    return store.load(store.find_game(address.split("/")[-2]))


def play_on(phone, address, actions):
    """Plays at random for the phone's seat, and looks at the board after each action."""
    game, rng = store.find_game(address.split("/")[-2]), random.Random(1)
    for _ in range(actions):
        if bandits.seats(table_at(address)):
            phone.client.post(within(f"{address}bandit/"))
        if table_at(address).over:
            return
        perform(game.id, *autopilot.choose(game.rules, table_at(address), rng))
        phone.crawl(address, headers=HTMX)


def end(phone, address):
    if not table_at(address).over:
        data = {"moment": moment_of(table_at(address)), "force": 1}
        phone.post(f"{address}do/end/", data, status=200, headers=HTMX)
    assert table_at(address).over


def test_every_route_on_the_list_exists():
    listed = {name for names in pocket_urls.SERVED.values() for name in names.split()}
    assert listed <= {route.name for route in pocket_urls.urlpatterns}


def test_the_app_never_asks_which_edition_it_is():
    folders = [django_settings.ASSETS / name for name in ("companion", "templates", "static")]
    files = [file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".html", ".js", ".css")]
    assert len(files) > 500
    assert [file for file in files if "pocket" in file.read_text(encoding="utf-8").casefold()] == []


def test_all_that_home_leads_to_works(phone, settings):
    settings.INSTALLED_APPS = pocket.INSTALLED_APPS
    phone.crawl(HOME)
    phone.crawl(f"{HOME}print/?game=hex-mat")
    assert {"set-up", "first-flight", "lookup", "charts", "help-topic", "import-mission", "designer"} <= phone.routes
    assert {
        "this-phone",
        "library-mission",
        "export-mission",
        "print",
        "print-for-rules",
        "print-hex-mat",
    } <= phone.routes
    assert "this-phone" in phone.routes
    assert "Join" not in phone.words[HOME]
    assert phone.get(f"{HOME}healthz").text == "ok"


@every_game
def test_a_game_from_set_up_to_its_rematch_and_deletion(phone, rules):
    phone.only_within = f"{HOME}games/"
    table = phone.post(f"{HOME}new/{rules}/{first_mission(rules)}/")
    play_on(phone, table, 4)
    phone.post(f"{table}undo/", {"entry": Game.objects.get().log.latest("id").key}, status=200, headers=HTMX)
    end(phone, table)
    phone.crawl(table)
    phone.crawl(f"{table}menu/", headers=HTMX)
    assert {"act", "poll", "log", "briefing", "game-print", "print-for-game", "story", "rematch-set-up"} <= phone.routes
    assert "http" not in phone.words[f"{table}story/"]
    names = {f"side_{side.key}": f"Player {side.key}" for side in table_at(table).sides}
    assert phone.post(f"{table}results/", names, status=200)["Content-Type"].startswith("text/csv")
    rematch = phone.post(f"{table}rematch/")
    assert "· turn 1" in phone.get(f"{rematch}sheets.html").text
    assert phone.post(f"{table}delete/") == f"{HOME}games/"
    phone.crawl(f"{HOME}games/")
    assert "no such game on this phone" in phone.get(table, status=404).text


@pytest.mark.parametrize("rules", [key for key, ruleset in RULESETS.items() if ruleset.has_bandit])
def test_a_solo_game(phone, rules):
    phone.only_within = f"{HOME}games/"
    table = phone.post(f"{HOME}new/{rules}/{first_mission(rules)}/", {"phones": "solo", "grade": "rookie"})
    assert [bandits.grade_of(table_at(table), seat.number) for seat in table_at(table).seats] == ["", "rookie"]
    phone.crawl(table)
    play_on(phone, table, 8)
    phone.crawl(f"{table}menu/", headers=HTMX)
    end(phone, table)
    phone.crawl(table)
    assert ("replay" in phone.routes) == bool(RULESETS[rules].replay)
    for again in (phone.post(f"{table}rematch/", {"swap": 1}), table):
        assert "(you)" in phone.get(again).text


def test_the_coached_flight(phone):
    phone.only_within = f"{HOME}games/"
    table = phone.post(f"{HOME}first-flight/topgun/")
    # The shell sends every cookie to every address, as this client does.
    other = phone.post(f"{FOLDER}/new/topgun/mission-1/", {"do": "start", "phones": "solo"})
    assert ["Skip coaching" in phone.get(address).text for address in (table, other)] == [True, False]
    phone.crawl(table)
    assert "Place the planes" in phone.words[table]
    play_on(phone, table, 3)
    assert phone.post(f"{table}coach/") == table
    assert "Bring back the coach" in phone.get(f"{table}menu/").text


@pytest.mark.parametrize(
    ("rules", "choice"),
    [("reich", {"phones": "own"}), ("topgun", {"phones": "own"}), ("topgun", {"phones": "solo", "my_side": UMPIRE})],
)
def test_a_choice_that_needs_other_phones_is_refused(phone, rules, choice):
    refused = phone.post(f"{HOME}new/{rules}/{first_mission(rules)}/", choice, status=400)
    assert 'class="ways" hidden' not in " ".join(refused.text.split())
    assert not Game.objects.exists()


def test_the_way_of_playing_is_asked_only_where_there_is_a_choice(phone):
    for rules, is_hidden in (("reich", True), ("topgun", False)):
        page = phone.get(f"{HOME}new/{rules}/{first_mission(rules)}/").text
        assert ('class="ways" hidden' in page) == is_hidden
        assert 'value="own"' not in page


def test_what_needs_a_server_has_no_page(phone):
    table = phone.post(f"{HOME}new/topgun/mission-1/")
    for address in (f"{HOME}club/", f"{HOME}campaigns/", f"{HOME}join/", f"{table}players/", f"{table}screen/"):
        assert "No page has that address" in phone.get(address, status=404).text
    assert phone.get(f"{table}sheets.pdf").text == phone.get(f"{table}sheets.html").text


def test_a_mission_is_designed_kept_exported_and_imported(phone):
    phone.only_within = (f"{HOME}design/topgun/", f"{HOME}library/")
    draft = phone.post(f"{HOME}design/topgun/", {"copy": "mission-1"})
    phone.crawl(draft)
    assert {"design", "design-part", "design-term"} <= phone.routes
    page = draft.replace("/design/", "/library/")
    assert "Keep in the library" in phone.get(page).text
    kept = phone.post(f"{page}keep/")
    file = SimpleUploadedFile("mission.json", phone.get(f"{kept}mission.json").content)
    phone.get(kept)
    phone.get(phone.post(f"{HOME}design/topgun/", {"edit": kept.split("/")[-2]}))
    preview = phone.post(f"{HOME}library/import/", {"file": file}, status=200)
    for address in (f"{HOME}library/", f"{HOME}new/topgun/", kept.replace("/library/", "/new/"), f"{kept}delete/"):
        phone.get(address)
    assert phone.post(f"{kept}delete/") == f"{HOME}library/"
    phone.get(kept, status=404)
    content = unescape(re.search(r'name="content" value="([^"]*)"', preview.text)[1])
    assert phone.post(f"{HOME}library/import/", {"content": content}) == kept
    assert ClubMission.objects.filter(state="kept").count() == 1


@every_game
def test_every_document_and_every_topic_of_the_help(phone, rules):
    for name in orders_for(RULESETS[rules]):
        assert 'id="print"' in phone.get(f"{HOME}print/{rules}/{name}.html").text
    slugs = [topic.slug for topic in topics_of(rules)]
    for slug in slugs:
        page = phone.get(f"{HOME}rules/{rules}/help/{slug}/").text
        assert set(re.findall(r"/help/([\w-]+)/", page)) <= set(slugs)
    assert "Nothing mentions" in phone.client.get(f"/rules/{rules}/help/?q=umpire").text


def test_a_clubs_backup_is_not_loaded_as_saved_games(phone, settings):
    settings.INSTALLED_APPS = pocket.INSTALLED_APPS
    phone.post(f"{FOLDER}/new/topgun/mission-1/", {"do": "start"})
    club = (HERE / "0.1.0" / "club.kneeboard").read_bytes()
    refused = phone.client.post("/this-phone/", {"file": SimpleUploadedFile("club.kneeboard", club)})
    assert (refused.status_code, Game.objects.count()) == (400, 1)
    assert "a whole club" in refused.text
