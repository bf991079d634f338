"""The pocket edition loses nothing: not to a full phone, a second tab or a new build."""

import base64
import gzip
import sqlite3
from contextlib import closing

import pytest

from companion.play.seats import digest_of
from tests.pocket.hosting import build_name
from tests.upgrades.club import HERE

# Format 1 of the storage, written out so that no change to the shell can change it.
PIECE, PHONE = 4096, "0" * 32
STORE = """async ([root, pieces]) => {
  const opening = indexedDB.open(root);
  opening.onupgradeneeded = () => ["pieces", "record"].forEach((name) => opening.result.createObjectStore(name));
  await new Promise((done) => (opening.onsuccess = done));
  const writing = opening.result.transaction(["pieces", "record"], "readwrite");
  for (const [key, piece] of Object.entries(pieces)) {
    writing.objectStore("pieces").put(Uint8Array.from(atob(piece), (each) => each.charCodeAt(0)), key);
  }
  writing.objectStore("record").put({ tab: "closed", build: "earlier", playing: true }, 1);
  await new Promise((done) => (writing.oncomplete = done));
}"""
FILL = """async () => {
  const opening = indexedDB.open("another site's");
  opening.onupgradeneeded = () => opening.result.createObjectStore("all", { autoIncrement: true });
  await new Promise((done) => (opening.onsuccess = done));
  const noise = (blocks) => Array.from({ length: blocks }, () => crypto.getRandomValues(new Uint8Array(16384)));
  for (let blocks = 256; blocks >= 1; ) {
    const writing = opening.result.transaction("all", "readwrite");
    writing.objectStore("all").put(noise(blocks));
    const { type } = await new Promise((done) => (writing.oncomplete = writing.onabort = done));
    if (type === "abort") blocks >>= 2;
  }
  opening.result.close();
}"""
RUNNING = "document.querySelector('script').src.split('/').at(-2)"


def turn(phone):
    return phone.page.locator(".status b").first.inner_text()


def test_an_action_that_cannot_be_stored_is_refused_and_never_lands_later(new_pocket, host, tmp_path):
    phone = new_pocket()
    browser, origin = phone.context.new_cdp_session(phone.tab), f"http://127.0.0.1:{host.port}"
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 30 * 1024**2})
    game = phone.open().start_game()
    phone.tap("Next turn")
    phone.tab.evaluate(FILL)
    phone.tap("Next turn")
    phone.sees("could not store that, so nothing was changed")
    phone.picture("pocket-full")
    assert turn(phone.go(game)) == "Turn 2"
    assert phone.reload().go("this-phone/").download("Save all games", tmp_path).stat().st_size > 1000
    phone.go(game)

    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    phone.tap("Next turn")
    assert turn(phone.reload()) == "Turn 3"


def test_the_newest_tab_has_the_games_and_one_that_slept_cannot_write(new_pocket):
    phone = new_pocket().open()
    game, first = phone.start_game(), phone.tab
    sleeper = phone.context.new_cdp_session(first)
    sleeper.send("Page.setWebLifecycleState", {"state": "frozen"})
    phone.tab = second = phone.context.new_page()
    phone.open(game).tap("Next turn")
    phone.sees("Turn 2")
    late_write = """async (store) => (await import(store)).save("an earlier tab", { put: { late: 1 }, gone: [] })
      .then(() => "stored", (error) => error.message)"""
    store = f"{phone.address}builds/{second.evaluate(RUNNING)}/store.js"
    assert second.evaluate(late_write, store) == "Kneeboard is now open in another tab."

    sleeper.send("Page.setWebLifecycleState", {"state": "active"})
    first.get_by_text("now open in another tab").wait_for()
    phone.tab = first
    phone.picture("pocket-other-tab")
    with first.expect_navigation():
        first.get_by_text("Use it here").tap()
    assert turn(phone.started()) == "Turn 2"
    second.get_by_text("now open in another tab").wait_for()


@pytest.mark.parametrize("saved", sorted(HERE.glob("*/kneeboard.sqlite3.gz")), ids=lambda file: file.parent.name)
def test_a_database_of_an_earlier_build_is_copied_then_migrated_and_plays_on(new_pocket, host, saved, tmp_path):
    (file := tmp_path / "earlier.sqlite3").write_bytes(gzip.decompress(saved.read_bytes()))
    with closing(sqlite3.connect(file)) as database:
        [(game,)] = database.execute("SELECT id FROM companion_game WHERE rules = 'reich' LIMIT 1")
        [(seat,)] = database.execute("SELECT id FROM companion_seat WHERE game_id = ?", [game])
        # Releases differ in a phone's other columns.
        row = {name: "" for _, name, *_ in database.execute("PRAGMA table_info(companion_phone)")}
        row |= {"id": None, "game_id": game, "seat_id": seat, "digest": digest_of(PHONE)}
        database.execute(f"INSERT INTO companion_phone VALUES ({', '.join('?' * len(row))})", list(row.values()))
        database.execute("UPDATE companion_seat SET taken = 1 WHERE game_id = ?", [game])
        database.commit()
        database.execute("PRAGMA journal_mode=DELETE")
    content, phone = file.read_bytes(), new_pocket()
    pieces = {
        f"kneeboard.sqlite3@{start:012}": base64.b64encode(content[start : start + PIECE]).decode()
        for start in range(0, len(content), PIECE)
    }
    phone.tab.goto(f"{host.url}icon.svg")
    phone.tab.evaluate(STORE, [host.url, pieces])

    assert turn(phone.open().go(f"games/{game}/")) == "Turn 3"
    phone.tap("#undo")
    phone.go("new/topgun/").sees("Dawn patrol")
    phone.reload().go("this-phone/").sees("Before a new version")
    phone.picture("pocket-this-phone")
    assert turn(phone.go(f"games/{game}/")) == "Turn 2"


def test_a_new_build_arrives_whole_and_between_games(new_pocket, host):
    phone, first = new_pocket().open(), build_name(host.site)
    phone.tab.get_by_text("may clear your games").wait_for()
    phone.picture("pocket-home")
    game, notice = phone.start_game(), phone.tab.locator("#notice")

    later = host.publish_another()
    part = host.site / "builds" / later / "kneeboard.pack"
    whole = part.read_bytes()
    part.write_bytes(whole[:1000])
    fetch_latest = f"import('./builds/{first}/builds.js').then((builds) => builds.fetchLatest()).catch(String)"
    assert "kneeboard.pack did not arrive whole" in phone.tab.evaluate(fetch_latest)

    part.write_bytes(whole)
    phone.go()
    notice.get_by_text("A new version is ready").wait_for()
    phone.go(game).tab.wait_for_url(phone.address + game)
    host.stop()
    phone.reload()
    assert (phone.tab.evaluate(RUNNING), notice.is_visible()) == (first, False)

    phone.go()
    with phone.tab.expect_navigation():
        notice.get_by_text("Update").tap()
    phone.tab.wait_for_function(f"{RUNNING} === '{later}'")
    assert turn(phone.started().go(game)) == "Turn 1"


def test_a_new_build_that_cannot_start_gives_way_to_the_one_before(new_pocket, host):
    phone, first = new_pocket().open(), build_name(host.site)
    host.publish_another(lambda build: (build / "kneeboard.pack").write_bytes(gzip.compress(b"spoilt")))
    phone.go().tab.get_by_text("A new version is ready").wait_for()
    phone.tab.reload(wait_until="commit")
    phone.tab.get_by_text("A new version could not start").wait_for(timeout=180_000)
    assert phone.tab.evaluate(RUNNING) == first
    phone.started().start_game()


def test_a_build_whose_shell_cannot_be_read_is_tried_only_once(new_pocket, host):
    phone, first = new_pocket().open(), build_name(host.site)
    later = host.publish_another(lambda build: (build / "shell.js").write_text("window.tried = true;"))
    phone.go().tab.get_by_text("Update").tap()
    phone.tab.wait_for_function(f"window.tried && {RUNNING} === '{later}'")
    assert phone.reload().tab.evaluate(RUNNING) == first


def test_games_outlive_a_cleared_cache_when_the_host_has_moved_on(new_pocket, host):
    phone, first = new_pocket().open(), build_name(host.site)
    game, later = phone.start_game(), host.publish_another()
    phone.tab.evaluate("(name) => caches.delete(name)", f"{host.url} {first}")
    assert (turn(phone.open(game)), phone.tab.evaluate(RUNNING)) == ("Turn 1", later)
