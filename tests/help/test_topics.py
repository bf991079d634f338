"""The help's pages and its search."""

import re
from html import unescape
from itertools import islice

import pytest
from django.utils.html import strip_tags

from companion.help import manual
from companion.help.topics import topics_of
from companion.models import ChartEdit
from companion.play.club_charts import charts_changed
from companion.rulesets import RULESETS
from tests.cast import HTMX, JSON, Play
from tests.servers import ROOT

pytestmark = pytest.mark.django_db
PAGES = {
    "topgun": "top-gun.md",
    "gnatz": "gnatz.md",
    "squadron": "flight-squadron.md",
    "jetcopter": "jetcopters.md",
    "reich": "defence-of-the-reich.md",
}
# These are lists, and their charts are their pictures.
LISTS = {"Rulings", "Club figures", "Options and house rules", "All the charts"}


def found(client, rules, words=""):
    answer = client.get(f"/rules/{rules}/help/", {"q": words}, headers=JSON)
    assert answer.status_code == 200
    return answer.json()["topics"]


def words_at(client, address):
    return " ".join(unescape(strip_tags(client.get(address, headers=HTMX).text)).split())


def club_types(rules, chart, row, column, value):
    ChartEdit.objects.update_or_create(rules=rules, chart=chart, row=row, column=column, defaults={"value": value})
    charts_changed()


@pytest.mark.parametrize("rules", RULESETS)
def test_with_no_words_every_topic_is_listed_and_opens_with_its_picture_figures_and_links(client, rules):
    topics = found(client, rules)
    addresses = {topic["url"] for topic in topics}
    assert len(addresses) == len(topics_of(rules)) > 20
    assert topics[0]["title"] == "Sequence of play"
    for topic in topics:
        page = client.get(topic["url"], headers=HTMX).text
        assert "<figure" in page or topic["title"] in LISTS, topic["title"]
        assert not re.search(r"[{}]|\]\(|\*\*", page), topic["title"]
        assert set(re.findall(r'href="([^"]+)"', page)) <= {*addresses, f"/rules/{rules}/help/"}, topic["title"]


@pytest.mark.parametrize("rules", RULESETS)
def test_a_topic_begins_with_two_sentences_at_most(rules):
    assert [topic.title for topic in topics_of(rules) if len(re.findall(r"\.(?:\s|$)", topic.lead)) > 2] == []


@pytest.mark.parametrize(("rules", "page"), PAGES.items())
def test_every_ruling_in_the_manual_is_in_the_help_and_written_nowhere_else(client, rules, page):
    rulings = manual.rulings(page)
    assert list(rulings) == list(range(1, len(rulings) + 1))
    listed = words_at(client, f"/rules/{rules}/help/rulings/")
    topics = (ROOT / f"companion/help/topics/{rules}.md").read_text("utf-8")
    for text in rulings.values():
        first_line = text.splitlines()[0]
        assert re.sub(r"[*`]", "", first_line) in listed
        assert first_line not in topics


def test_a_topic_shows_its_own_rulings_under_their_numbers(client):
    page = client.get("/rules/topgun/help/gun-tracking/").text
    assert re.search(r'<li value="14"><p>Each further turn in the gun arc halves again', page)


@pytest.mark.parametrize("rules", ["gnatz", "jetcopter", "reich"])
def test_a_supplement_says_that_it_needs_its_base_game(client, rules):
    assert "You need the base game." in words_at(client, f"/rules/{rules}/help/sequence-of-play/")


@pytest.mark.parametrize(
    ("rules", "words", "title"),
    [
        ("topgun", "top end", "Top End"),
        ("topgun", "TAILING", "Tailing"),
        ("topgun", "what is a stack?", "Stack"),
        ("topgun", "split s", "Elevation"),
        ("topgun", "lock-on", "RG missiles and lock-on"),
        ("topgun", "afterb", "IR missiles"),
        ("topgun", "imelman", "Special maneuvers"),
        ("topgun", "manoeuvre", "Plotting a maneuver"),
        ("topgun", "how do I land", "Landing"),
        ("topgun", "MiG-28", "Aircraft types"),
        ("topgun", "stand-in", "Stand-ins"),
        ("gnatz", "LAIM", "Missiles"),
        ("squadron", "flak", "Anti-aircraft guns"),
        ("jetcopter", "armor", "Faces and armour"),
        ("reich", "ramming", "Ramming"),
    ],
)
def test_the_best_topic_comes_first(client, rules, words, title):
    assert found(client, rules, words)[0]["title"] == title


@pytest.mark.parametrize("words", ["xyzzy", "?!", "\x00", "<script>xyzzy</script>", "مرحبا"])
def test_words_that_are_nowhere_find_nothing_and_stay_text(client, words):
    page = client.get("/rules/gnatz/help/", {"q": words})
    assert found(client, "gnatz", words) == []
    assert "Nothing mentions" in page.text
    assert "<script>xyzzy" not in page.text


def test_too_long_a_search_and_an_unknown_game_or_topic_are_refused_in_words(client):
    answer = client.get("/rules/topgun/help/", {"q": "x" * 201}, headers=JSON)
    assert (answer.status_code, answer.json()) == (400, {"errors": {"q": ["Search with at most 200 characters."]}})
    assert "at most 200" in client.get("/rules/topgun/help/", {"q": "x" * 201}).text
    assert client.get("/rules/chess/help/").status_code == 404
    assert "no such topic" in client.get("/rules/topgun/help/warp/").text
    assert client.get("/games/0123456789ab/help/").status_code == 404


def test_the_help_gives_the_clubs_figures_and_a_game_keeps_those_that_it_began_with(client):
    play = Play("topgun", "mission-5")
    club_types("topgun", "rolls", "wash", "needs", 5)
    topic = "help/jet-wash-and-near-collisions/"
    assert "must roll 5*+ on two dice" in words_at(client, f"/rules/topgun/{topic}")
    assert "must roll 3+ on two dice" in words_at(client, f"{play.url}{topic}")
    assert "1 typed in by the club" in words_at(client, "/rules/topgun/help/stand-ins/")
    assert "typed in by the club" not in words_at(client, f"{play.url}help/stand-ins/")
    assert all(
        topic["url"].startswith(play.url) for topic in client.get(f"{play.url}help/", headers=JSON).json()["topics"]
    )


def test_a_game_says_which_options_it_plays(client):
    play = Play("topgun", "mission-5", switches=["elevation"])
    assert "Elevation on in this game" in words_at(client, f"{play.url}help/elevation/")
    assert "Terrain off in this game" in words_at(client, f"{play.url}help/terrain/")


def test_what_a_club_typed_stays_text_in_prose_and_pictures(client):
    typed = "<b>**a**</b>; x | [y](z) {rolls/wash/needs}"
    club_types("topgun", "angles", "0", "when", typed)
    page = client.get("/rules/topgun/help/target-angle/").text
    assert "<td>&lt;b&gt;**a**&lt;/b&gt;; x | [y](z) {rolls/wash/needs}<abbr" in page


def test_a_label_explains_its_choices_too_and_an_unknown_one_is_searched_for(client):
    page = words_at(client, "/rules/gnatz/help/?term=Weapon&term=LAIM&term=Cannon")
    assert re.search("Missiles LAIM, MAIM and SAIM are .* Also here Cannon", page)
    assert "best first" in words_at(client, "/rules/gnatz/help/?term=nautical")


def test_a_sentence_opens_each_of_its_terms_but_a_call_sign_is_none(client):
    play = Play("gnatz", "starter")
    play.do("names", "Anvil", name="Hero")
    found = client.get(f"{play.url}help/", {"term": "Hero drops chaff at altitude 4"}, headers=JSON).json()
    assert [topic["title"] for topic in found["topics"]] == ["Chaff and flares", "Altitude"]


@pytest.mark.parametrize("rules", ["gnatz", "jetcopter", "reich"])
def test_no_card_has_a_mark_but_on_its_tag_however_the_game_goes(rules):
    play = Play(rules, "starter")
    for _ in islice(play.play_out(seed=2), 40):
        pass
    cards = re.findall(r"<article.*?</article>", play.browser().get(play.url).text, re.S)
    marks = [(len(re.findall("[†‡§]", card)), card.count("term tag once")) for card in cards]
    assert (1, 1) in marks
    assert set(marks) <= {(0, 0), (1, 1)}


def test_a_card_tells_its_stand_ins_once():
    play = Play("gnatz", "starter")
    cards = re.findall(r"<article.*?</article>", play.browser().get(play.url).text, re.S)
    assert [(card.count("†"), card.count('data-term="Stand-ins"')) for card in cards] == [(1, 1)] * 4


def test_a_form_has_one_tag_for_the_weakest_source_in_it():
    play = Play("squadron", "starter")
    form = play.post("fire", "Wildcat A", preview=1).text
    assert re.findall(r'tag once"[^>]*>([^<]+)', form) == ["† Stand-ins"]
