"""A campaign as a static site: its pages and links, what it leaves out, its folder and its ZIP."""

import io
import re
from html import unescape
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.urls import resolve

from companion.ledger import campaigns, posting, recording, write_ups
from companion.ledger.book import read_book
from companion.ledger.publishing import folder as folders
from companion.ledger.publishing.archive import LIST
from companion.ledger.recording import Signature
from companion.ledger.write_ups import Writer
from companion.models import Enrolment, Game, Seat
from companion.server import lanes
from companion.views.site import download
from companion.views.site.files import files_of
from tests.ledger.club import HEADINGS, Mission, load
from tests.ledger.leagues import beat, player
from tests.ledger.plans import HAWKS, fly, forked
from tests.ledger.stories import a_league, posted_from_the_radar

ORGANISER = "ada.organiser"


def publish(campaign, folder):
    call_command("publish", "--campaign", campaign.name, str(folder), stdout=(said := io.StringIO()))
    assert said.getvalue() == f"{folder / 'index.html'}\n"
    return read(folder)


def read(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir() if path.is_file()}


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def check_stands_alone(site):
    """Every link is to a file beside it, every file can be reached, and nothing needs a server or is private."""
    reached, waiting = {"index.html"}, ["index.html"]
    while waiting:
        text = site[waiting.pop()]
        assert not re.search(r"<(script|form|button|iframe|base)\b|\shx-\w+=\"|@import|url\((?!#)|/games/|/me/", text)
        for link in re.findall(r'\b(?:href|src|action|srcset)="([^"]*)"', text):
            if link.startswith("#"):
                assert f'id="{link[1:]}"' in text
            elif link not in reached:
                reached.add(link)
                waiting.append(link)
    assert reached == site.keys() - {LIST}
    assert all(re.fullmatch(r"[a-z0-9-]+\.(html|css|svg)", name) for name in reached)
    private = [
        ORGANISER,
        *Enrolment.objects.values_list("key", flat=True),
        *Seat.objects.values_list("key", flat=True),
        *(value for game in Game.objects.values_list("id", "code") for value in game),
    ]
    everything = "\n".join([*site, *site.values()])
    assert [secret for secret in private if secret in everything] == []
    assert not re.search("sign in|Post to the ledger|Print|Copy as text|ask a player", everything)


def test_a_season_has_its_standings_rounds_results_players_logbooks_and_maps(season, tmp_path):
    _, result = a_league(season, ORGANISER)
    site = publish(season, tmp_path / "new" / "site")
    check_stands_alone(site)
    ann, blue = player(season, "Ann"), player(season, "Ann").pilots.get()
    expected = {
        "index.html": "Ann",
        "standings-squadron.html": "Michał",
        "round-1.html": "Bye",
        "games.html": "Ann against Bo",
        f"game-{result.pk}.html": "Write-up Out of the sun. Bo never saw her. Last edited by an organiser",
        "players.html": "Ann Blue",
        f"player-{ann.pk}.html": "Opponents Bo",
        "aces.html": "Duchess",
        f"pilot-{blue.pk}.html": "Draw · returned · 1 kill",
        "memorial.html": "Żbik",
        "maps.html": "Ann against Bo",
        f"replay-{result.pk}.html": "Blue starts at 1015 facing N.",
        f"replay-{result.pk}-turn-2.html": "Red is shot down at 1010 by Blue.",
    }
    assert [name for name, said in expected.items() if said not in words(site[name])] == []
    assert "First blood came in turn 2" in site[f"game-{result.pk}.html"]
    assert '<svg class="mat' in site[f"replay-{result.pk}-turn-2.html"]


def test_cowboys_has_its_teams_and_missions_and_keeps_quiet_about_the_game_under_way(cowboys, tmp_path):
    first = Mission(cowboys)
    first.down(1, 7)
    first.finish()
    result = posting.post_game(first.id, by=ORGANISER)
    Mission(cowboys)
    site = publish(cowboys, tmp_path)
    check_stands_alone(site)
    assert "The American team leads, 6 VP to 0." in site["index.html"]
    assert f'href="game-{result.pk}.html"' in site["index.html"]
    assert "under way" not in site["index.html"]
    assert "Bea American · Duchess" in words(site["players.html"])
    assert "Duchess downed Bear" in site[f"game-{result.pk}.html"]
    assert not {"rounds.html", "maps.html"} & site.keys()


def test_a_clubs_own_campaign_has_its_plan(tmp_path):
    fly(campaign := forked(), 1, HAWKS)
    site = publish(campaign, tmp_path)
    check_stands_alone(site)
    assert f'href="game-{campaign.results.get().pk}.html"' in site["plan.html"]


def test_a_campaign_with_no_games_has_a_site_too(season, cowboys, tmp_path):
    for campaign in (season, cowboys):
        check_stands_alone(publish(campaign, tmp_path / str(campaign.pk)))


def test_long_lists_turn_their_pages(season, tmp_path):
    rows = (f"2026-01-05,Duel {n},topgun,Ann,Blue,Ace,F-14,win,0,0,returned\n" for n in range(51))
    load(season, HEADINGS + "".join(rows))
    site = publish(season, tmp_path)
    check_stands_alone(site)
    assert "Duel 0" in site["games-page-2.html"]
    assert 'href="games.html">Previous' in site["games-page-2.html"]
    assert sum(name.endswith("-page-2.html") for name in site) == 3


def test_users_words_stay_text_and_name_no_file(tmp_path):
    season = campaigns.create_campaign("../<i>Winter</i>")
    result = beat(season, "../con.html", "دانة")
    typed = '<a href="https://example.org/">x</a> <script>x</script> hx-get="x" <img src="x">'
    write_ups.save(season, result.pk, typed, Writer(organiser=ORGANISER))
    site = publish(season, tmp_path / "site")
    check_stands_alone(site)
    assert typed in words(site[f"game-{result.pk}.html"])
    assert "../con.html beat \u200eدانة\u200e" in site["games.html"]
    assert [path.name for path in tmp_path.iterdir()] == ["site"]


def test_a_code_or_a_key_that_somebody_typed_is_left_out(season, tmp_path):
    play, result = a_league(season, ORGANISER)
    typed = f"Join {play.game.code}, not BRRRT. It is {play.id}, and I am {Enrolment.objects.first().key}."
    write_ups.save(season, result.pk, typed, Writer(organiser=ORGANISER))
    assert "Join …, not BRRRT. It is …, and I am …." in publish(season, tmp_path)[f"game-{result.pk}.html"]


def test_a_void_result_is_marked_and_its_history_stays_at_the_club(season, tmp_path):
    result = beat(season, "Ann", "Bo")
    recording.void(season, result.pk, Signature(ORGANISER, f"{ORGANISER} saw a loaded die."))
    site = publish(season, tmp_path)
    check_stands_alone(site)
    assert "This result is void" in site[f"game-{result.pk}.html"]


def test_a_site_is_of_one_moment_though_results_come_in_meanwhile(season):
    beat(season, "Ann", "Bo")
    files = files_of(read_book(season))
    next(files)
    beat(season, "Latecomer", "Bo")
    assert [file.name for file in files if b"Latecomer" in file.content] == []


def test_publishing_again_replaces_the_site_and_leaves_other_files(season, tmp_path):
    play, result = posted_from_the_radar(season)
    theirs = {"CNAME": "club.example", "game-999.html": "Our own page", "notes.txt": "Tea rota"}
    for name, text in theirs.items():
        (tmp_path / name).write_text(text)
    assert f"replay-{result.pk}.html" in publish(season, tmp_path)
    (tmp_path / "copy.html").write_text(theirs.setdefault("copy.html", read(tmp_path)["index.html"]), "utf-8")
    (tmp_path / "maps.html").write_bytes((tmp_path / "maps.html").read_bytes().replace(b"\n", b"\r\n"))
    posting.reopen(play.id, Signature(ORGANISER))
    beat(season, "Cy", "Dee")
    site = publish(season, tmp_path)
    assert {name: site.pop(name) for name in theirs} == theirs
    check_stands_alone(site)
    assert "Dee" in site["index.html"]
    assert [name for name in site if name.startswith(("replay", "maps"))] == []


@pytest.mark.parametrize("published_before", [False, True])
def test_somebody_elses_front_page_is_never_overwritten(season, tmp_path, published_before):
    if published_before:
        publish(season, tmp_path)
    (tmp_path / "index.html").write_text("The club's own home page")
    before = read(tmp_path)
    beat(season, "Ann", "Bo")
    with pytest.raises(CommandError, match=r"Nothing was published: .* holds index\.html\. .* Move it away"):
        publish(season, tmp_path)
    assert read(tmp_path) == before


def test_publishing_again_mends_a_site_that_was_cut_short(season, tmp_path, monkeypatch):
    beat(season, "Ann", "Bo")
    publish(season, tmp_path)
    beat(season, "Cy", "Dee")
    write = folders._write

    def filling_up(path, content):
        if path.name == "games.html":
            raise OSError(28, "No space left on device")
        write(path, content)

    with monkeypatch.context() as patched:
        patched.setattr(folders, "_write", filling_up)
        with pytest.raises(CommandError, match="No space left on device"):
            publish(season, tmp_path)
    beat(season, "Ewa", "Ann")
    check_stands_alone(publish(season, tmp_path))


def test_a_bad_folder_gets_a_clear_message(season, tmp_path):
    (file := tmp_path / "notes.txt").write_text("Tea rota")
    (damaged := tmp_path / "damaged").mkdir()
    (damaged / LIST).write_text('{"files": {"../notes.txt": []}}')
    expected = {
        file: "notes.txt is not a folder",
        file / "site": "notes.txt is not a folder",
        Path(settings.KNEEBOARD_DATA): "holds the club's own data",
        damaged: "is damaged",
        tmp_path / ("x" * 300): "cannot publish into .* File name too long",
        "": "Name a folder",
    }
    for folder, said in expected.items():
        with pytest.raises(CommandError, match=said):
            publish(season, folder)
    with pytest.raises(CommandError, match="There is no campaign called “Summer”"):
        call_command("publish", "--campaign", "Summer", str(tmp_path / "summer"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["damaged", "notes.txt"]


def test_the_zip_is_the_same_site_and_can_be_published_over(season, organiser, tmp_path):
    a_league(season, ORGANISER)
    address = f"{season.get_absolute_url()}site.zip"
    assert address in organiser.get(f"{season.get_absolute_url()}publish/").text
    answer = organiser.get(address)
    assert answer["Content-Disposition"] == 'attachment; filename="winter-site.zip"'
    ZipFile(io.BytesIO(b"".join(answer.streaming_content))).extractall(tmp_path / "zip")
    assert read(tmp_path / "zip") == publish(season, tmp_path / "folder")
    beat(season, "Dee", "Ann")
    check_stands_alone(publish(season, tmp_path / "zip"))
    assert lanes.lane_for("GET", resolve(address)) is lanes.FILES


def test_a_campaign_too_big_to_download_is_sent_to_the_command(season, organiser, monkeypatch):
    monkeypatch.setattr(download, "MOST_RESULTS", 1)
    load(season)
    answers = [organiser.get(f"{season.get_absolute_url()}{page}") for page in ("publish/", "site.zip")]
    assert [answer.status_code for answer in answers] == [200, 400]
    for answer in answers:
        assert "has 2 results, and a download takes at most 1." in answer.text
        assert "kneeboard publish" in answer.text
