import io
import re
from dataclasses import replace
from itertools import product

import pytest
from django.test import Client

from companion.club import backup
from companion.club.restore import restore
from companion.ledger import campaigns, posting
from companion.models import ClubMission, Game
from companion.play import library, store
from companion.play.frozen import thaw_mission
from companion.play.seats import digest_of
from companion.play.setup import rematch
from companion.rules import bandits
from companion.rules.conditions import LOST, Count, Planes
from companion.rules.missions import Entry, SideBriefing
from companion.rules.outcomes import Decided
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from tests.cast import Play
from tests.twins import PAGES, all_that_is_shown, fetch, normalised

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]
TOP_GUN = RULESETS["topgun"]
ANN = library.Owner("ann")
BUILT_IN = [(ruleset, mission) for ruleset in RULESETS.values() for mission in ruleset.missions]


@pytest.mark.parametrize(("ruleset", "mission"), BUILT_IN, ids=lambda each: each.key)
def test_no_built_in_mission_has_a_fault(ruleset, mission):
    assert library.faults(ruleset, mission) == []


def test_a_draft_is_played_offered_and_kept():
    draft = library.new_draft(TOP_GUN, replace(TOP_GUN.mission["mission-2"], title="Dawn patrol"), ANN)
    assert library.find(TOP_GUN, draft.key).club
    library.offer(draft)
    kept = library.keep(library.offers().get())
    assert (kept.key, list(library.designs(ANN))) == ("dawn-patrol", [])
    assert library.find(TOP_GUN, "dawn-patrol").forces == TOP_GUN.mission["mission-2"].forces


def test_a_draft_with_a_fault_is_saved_but_neither_played_nor_offered():
    draft = library.new_draft(TOP_GUN, replace(TOP_GUN.mission["mission-2"], title=""), ANN)
    assert library.find(TOP_GUN, draft.key) is None
    with pytest.raises(Refusal, match="title: It cannot be blank"):
        library.offer(draft)


def dawn(**changes):
    return replace(TOP_GUN.mission["mission-2"], **{"key": "dawn", "title": "Dawn patrol", **changes})


@pytest.fixture
def player():
    """A phone, and a draft of its own."""
    browser = Client()
    browser.cookies["kneeboard-phone"] = "a" * 32
    return browser, library.new_draft(TOP_GUN, dawn(), library.Owner(digest_of("a" * 32)))


def test_a_player_plays_a_design_at_once_and_others_see_it_only_once_it_is_kept(player, organiser):
    browser, draft = player
    page = f"/library/topgun/{draft.key}/"
    assert "Dawn patrol" in browser.get("/new/topgun/").text
    assert browser.post(f"/new/topgun/{draft.key}/").url.startswith("/games/")
    assert browser.get(f"/print/topgun/mission-pack.html?mission={draft.key}").status_code == 200
    assert browser.get(f"{page}mission.json").json()["key"] == "dawn-patrol"
    assert "still working on it" in organiser.post(f"{page}keep/", follow=True).text

    browser.post(f"{page}offer/")
    assert "Offered to the club" in organiser.get("/library/").text
    organiser.post(f"{page}decline/")
    assert "did not keep it" in browser.get(page).text
    browser.post(f"{page}offer/")
    for listing in ("/library/", "/new/topgun/", "/print/?what=mission-pack"):
        assert "Dawn patrol" not in Client().get(listing).text

    assert organiser.post(f"{page}keep/").url == "/library/topgun/dawn-patrol/"
    assert organiser.post(f"{page}keep/").url == "/library/"
    for listing in ("/library/", "/new/topgun/", "/print/?what=mission-pack"):
        assert "Dawn patrol" in Client().get(listing).text
    assert ">the club's<" in Client().get("/new/topgun/").text
    assert browser.post("/library/topgun/dawn-patrol/delete/").status_code == 403


def test_editing_an_offer_takes_it_back(player):
    _, draft = player
    library.offer(draft)
    library.save_draft(draft, dawn(title="Dusk"))
    assert not library.offers()


def test_drafts_and_offers_are_capped(monkeypatch):
    for name, most in {"MOST_DRAFTS_EACH": 2, "MOST_OFFERS_EACH": 1, "MOST_DRAFTS": 3, "MOST_OFFERS": 2}.items():
        monkeypatch.setattr(library, name, most)
    first, second, bens = (library.new_draft(TOP_GUN, dawn(), owner) for owner in (ANN, ANN, library.Owner("ben")))
    with pytest.raises(Refusal, match="You have 2 designs"):
        library.new_draft(TOP_GUN, dawn(), ANN)
    with pytest.raises(Refusal, match="The club holds 3 drafts"):
        library.new_draft(TOP_GUN, dawn(), library.Owner("cy"))
    adas = library.new_draft(TOP_GUN, dawn(), library.Owner("cy", "Ada"))
    library.offer(first)
    with pytest.raises(Refusal, match="You have 1 offers"):
        library.offer(second)
    library.offer(bens)
    with pytest.raises(Refusal, match="2 offers are waiting"):
        library.offer(adas)


def test_where_only_organisers_start_games_a_player_offers_nothing(player, settings):
    browser, draft = player
    settings.KNEEBOARD_ORGANISERS_ONLY = True
    assert browser.post(f"/library/topgun/{draft.key}/offer/").status_code == 403
    assert browser.post(f"/new/topgun/{draft.key}/").status_code == 403
    assert browser.get("/library/").status_code == 200


def test_editing_or_deleting_a_mission_never_touches_a_game_that_has_begun(organiser):
    library.add(TOP_GUN, dawn())
    begun = library.find(TOP_GUN, "dawn")
    play, open_page = Play("topgun", begun), Client().get("/new/topgun/dawn/").context["packed"]
    edit = library.new_draft(TOP_GUN, dawn(title="Dusk", forces=begun.forces[::-1]), ANN, replaces="dawn")
    assert library.keep(edit).key == "dawn"
    assert "has just been edited" in Client().post("/new/topgun/dawn/", {"forces": open_page}).text
    organiser.post("/library/topgun/dawn/delete/")
    assert Client().get("/new/topgun/dawn/").status_code == 404

    assert thaw_mission(play.game.frozen, TOP_GUN.rulebook, "dawn") == begun
    play.do("end", force=True)
    result = posting.post_game(play.id, campaigns.create_campaign("Made-up season"), {1: posting.Crew("Ann", "Jinx")})
    assert result.title == rematch(play.id).title == "Dawn patrol"


def test_a_club_mission_is_played_solo():
    library.add(TOP_GUN, dawn())
    assert "/new/topgun/dawn/?phones=solo" in Client().get("/library/topgun/dawn/").text
    Client().post("/new/topgun/dawn/", {"phones": "solo"})
    table = store.load(Game.objects.get())
    assert (table.terms.title, list(bandits.grades(table))) == ("Dawn patrol", [2])


def test_a_line_up_with_a_hidden_plane_is_fixed():
    library.add(TOP_GUN, dawn(ours=True, forces=(*dawn().forces, replace(dawn().forces[-1], options={"hidden": True}))))
    assert library.find(TOP_GUN, "dawn").forces_fixed


def test_a_backup_holds_the_library(player, organiser):
    library.add(TOP_GUN, dawn())
    before = list(ClubMission.objects.order_by("pk").values())
    backup.write_backup(saved := io.BytesIO())
    ClubMission.objects.all().delete()
    restore(io.BytesIO(saved.getvalue()), replace=True)
    assert list(ClubMission.objects.order_by("pk").values()) == before


def briefed(soviet):
    return dawn(side_briefings=(SideBriefing("american", "Go <north>.\nThen home."), SideBriefing("soviet", soviet)))


def test_a_seat_is_shown_nothing_of_the_other_sides_briefing():
    twins = [Play("topgun", briefed(orders), phones=1) for orders in ("Ambush them.", "Run for it, at once. " * 50)]
    packs = [f"mission-pack.html?side={side}" for side in ("american", "soviet", "all")]
    for seat in (1, None):
        first, second = (
            (all_that_is_shown(play, seat), [normalised(play.game, fetch(play, seat, pack)) for pack in packs])
            for play in twins
        )
        assert first == second
    for page in ("briefing/", "mission-pack.html"):
        assert "Go &lt;north&gt;.<br>Then home." in fetch(twins[0], 1, page)
        assert "Ambush them." in fetch(twins[0], 2, page)
        assert "Then home" not in fetch(twins[0], None, page)
    assert "Read the briefing" in fetch(twins[0], 1, "")


def test_a_pack_printed_before_the_game_holds_one_sides_briefing():
    library.add(TOP_GUN, briefed("Ambush them."))
    pack = Client().get("/print/topgun/mission-pack.html?mission=dawn&side=soviet").text
    assert ("Ambush them." in pack, "Then home" in pack, "a club&#x27;s own" in pack) == (True, False, True)
    assert "Ambush" not in Client().get("/new/topgun/dawn/").text


def test_pages_left_open_on_a_draft_lead_to_the_kept_mission(player):
    browser, draft = player
    open_page = browser.get(f"/new/topgun/{draft.key}/").context["packed"]
    library.keep(draft)
    assert browser.post(f"/new/topgun/{draft.key}/", {"forces": open_page}).url.startswith("/games/")
    assert store.load(Game.objects.get()).terms.key == "dawn-patrol"
    assert browser.get(f"/library/topgun/{draft.key}/").url == "/library/topgun/dawn-patrol/"
    assert "Dawn patrol has been kept" in browser.get(f"/design/topgun/{draft.key}/", follow=True).text
    assert "kept for the club as Dawn patrol" in browser.get(f"/design/topgun/{draft.key}/title/").text
    assert library.find(TOP_GUN, "") is None


def test_an_organiser_sees_an_offer_s_warnings(organiser):
    draft = library.new_draft(TOP_GUN, dawn(forces=dawn().forces[:1]), ANN)
    library.offer(draft)
    assert "The American side cannot win." in organiser.get(f"/library/topgun/{draft.key}/").text


def ambush(kind, name, **changes):
    """A draft, whose address would tell all."""
    hidden = Entry("soviet", kind, name, options={"hidden": True})
    return library.mission_of(library.new_draft(TOP_GUN, dawn(forces=(*dawn().forces, hidden), **changes), ANN))


def test_a_seat_is_shown_nothing_of_a_design_s_hidden_plane():
    twins = [Play("topgun", ambush(*hidden), phones=1) for hidden in (("mig-25", "Ghost"), ("su-22", "Wraith"))]
    pages = (*PAGES, "mission-pack.html", "mission-pack.html?side=soviet", "mission-pack.html?side=all")
    for seat, page in product((1, None), pages):
        first, second = (normalised(play.game, fetch(play, seat, page)) for play in twins)
        assert first == second, page
    assert not re.search("Ghost|MiG-25|design-", fetch(twins[0], 1, "print/"))
    assert "Ghost" in fetch(twins[0], 2, "mission-pack.html")
    assert [twins[0].browser(seat).post(f"{twins[0].url}design/").status_code for seat in (1, 2)] == [403, 302]


def test_a_designer_is_warned_when_the_briefing_names_a_hidden_plane():
    win = Decided(Count(Planes(name="Ghost", states=(LOST,)), at_least=1), "american", "It fell.")
    named, unnamed = ambush("mig-25", "Ghost", outcomes=(win,)), ambush("mig-25", "Ghost")
    warning = "Ghost starts hidden, but every side's briefing names it, under “Who wins”."
    pages = [Client().get(f"/library/topgun/{mission.key}/") for mission in (named, unnamed)]
    assert [warning in page.context["warnings"] for page in pages] == [True, False]
