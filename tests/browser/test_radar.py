"""Top Gun with the radar on, within the tap budgets."""

from companion.rules.topgun.positions.hexes import Hex
from companion.rulesets.topgun.mat_art import centre

ON_SCREEN = """(picture, [x, y]) => { picture.scrollIntoView({ block: "nearest" });
  const point = new DOMPoint(x, y).matrixTransform(picture.querySelector(".sheet").getScreenCTM());
  return [point.x, point.y]; }"""
BOXES = """(parts) => parts.map((part) => part.getBoundingClientRect().toJSON())"""


def start(new_phone, mission, *options, own_phones=False, **how):
    phone = new_phone(reduced_motion="reduce", **how).open(f"/new/topgun/{mission}/")
    if own_phones:
        phone.tap("Own phones")
    for option in ("Radar", *options):
        phone.tap(option)
    phone.tap("Start")
    phone.counting()
    return phone


def tap_hex(phone, number):
    """Tap the middle of a hex, on the open form's mat or else on the page's."""
    picture = phone.page.locator("dialog[open] .mat" if form_is_open(phone) else "main .mat").first
    phone.page.touchscreen.tap(*picture.evaluate(ON_SCREEN, centre(Hex.read(number))))
    phone.taps += 1
    phone.settle()


def form_is_open(phone):
    return phone.page.locator("dialog[open]").count() > 0


def place_of(phone, plane):
    return phone.page.locator(f'[aria-label="Places"] [data-plane="{plane}"] > span > span').text_content()


def put_right(phone, was, now, facing):
    phone.counting()
    tap_hex(phone, was)
    phone.tap("#place-picked")
    tap_hex(phone, now)
    phone.tap(f"#face-{facing}")
    assert phone.counting() <= 4
    assert not form_is_open(phone)


def plot(phone, *codes):
    if not form_is_open(phone):
        phone.tap("Plot", ".dock")
    phone.counting()
    for code in codes:
        phone.tap(f"#plot-{code}")
    assert phone.counting() == len(codes)
    assert not form_is_open(phone)


def test_two_phones_play_cowboys_1_from_the_set_up_to_a_kill(new_phone):
    host = start(new_phone, "cowboys-1", own_phones=True)
    guest = new_phone(reduced_motion="reduce").open(host.page.url)
    guest.choose("seat", 2)
    host.catch_up()
    host.sees("The sides start on opposite short edges")
    host.check("radar-set-up")
    # The guest's picture is upside down, so its taps test the turning too.
    put_right(guest, "0501", "0703", "S")
    assert place_of(guest, 7) == "0703 facing S"
    host.catch_up()
    host.tap("Accept the places")
    guest.catch_up()
    guest.tap("Accept the places")
    assert form_is_open(guest)
    guest.check("radar-plot")
    plot(guest, "5-6", "5-2", "5-2", "5-2")
    host.catch_up()
    plot(host, "5-6", "5-4", "5-4", "5-4", "5-4", "5-4")
    host.tap("Reveal")
    host.sees("Forward 6, to 0713 facing N", ".moves")

    put_right(host, "0709", "0710", "N")
    host.sees("Tailing MiG-28 A")
    host.check("radar-shots")
    guest.sees("MiG-28 A is open to F-14 A's IR", ".dock")
    guest.tap("Drop a flare")
    guest.tap("Ready")
    host.catch_up()
    host.counting()
    host.tap("IR at MiG-28 A", ".dock")
    host.tap("Ready")
    host.sees("Flare")
    host.roll(12)
    host.roll(7)
    assert host.counting() <= 4
    guest.sees("You are down")
    guest.picture("radar-kill")


def test_one_phone_enters_the_plots_and_fires_in_three_taps(new_phone):
    phone = start(new_phone, "mission-1")
    phone.tap("#place-2")
    phone.page.get_by_label("Or type the hex's number").fill("9999")
    phone.page.keyboard.press("Enter")
    phone.sees("There is no hex 9999 on a mat of 19 columns and 21 rows.")
    phone.page.get_by_label("Or type the hex's number").fill("1006")
    phone.page.keyboard.press("Enter")
    phone.sees("1006 facing S", "#panel")
    phone.tap("Accept the places")
    assert not form_is_open(phone)
    start_hex = place_of(phone, 1)[:4]
    assert start_hex == "1017"

    phone.tap("Plot", ".dock")
    tap_hex(phone, "1013")
    phone.sees("Plot 5-4 to 1013 facing N")
    phone.tap("#plot-tried")
    plot(phone, "5-3")
    phone.sees("to 1009 facing S", ".moves")
    phone.tap("Fire at MiG-28", ".dock")
    phone.roll(8)
    phone.roll(5)
    assert phone.counting() == 3
    phone.sees("MiG-28 is down to Top End 4")

    phone.tap("#radar-turn")
    put_right(phone, "1013", "1112", "NE")
    assert place_of(phone, 1) == "1112 facing NE"
    phone.tap("#undo")
    assert place_of(phone, 1) == "1013 facing N"
    phone.tap("Menu")
    phone.tap("Switch the radar off")
    phone.tap("Confirm")
    assert not phone.page.locator("#panel").count()


def test_the_mat_is_sized_and_given_terrain_and_a_plot_warns_of_both(new_phone):
    phone = start(new_phone, "mission-6", "Terrain", "We have the printed charts")
    phone.sees("The radar will disagree with your printed charts.")
    phone.tap("Mat: 19 × 21")
    phone.page.get_by_label("Columns").fill("12")
    phone.tap("Done")
    phone.sees("Mat: 12 × 21")
    column, row = Hex.read(place_of(phone, 1)[:4])
    peak = str(Hex(column, row - 2))
    phone.tap("Mark terrain")
    tap_hex(phone, peak)
    phone.check("radar-terrain")
    phone.tap("Mark it")
    phone.tap("[data-close]")
    phone.sees(f"Hex {peak} is terrain.")
    phone.tap("Accept the places")
    phone.tap("Plot", ".dock")
    phone.sees("Crash", "#plot-5-3")
    assert "Crash" not in phone.page.locator("#plot-5-1").inner_text()


def test_a_shot_that_the_radar_did_not_find_is_given_by_hand(new_phone):
    phone = start(new_phone, "mission-3")
    phone.tap("Accept the places")
    plot(phone, *["5-2"] * 5)
    phone.tap("Fire", "#plane-3")
    phone.choose("target", 1)
    phone.sees("outside that weapon's arc", "#outcome")
    phone.check("radar-no-shot")
    phone.tap("Overrule the radar")
    phone.choose("hex", "0_2")
    phone.choose("angle", 0)
    phone.tap("Do it anyway")
    phone.roll(2)
    phone.sees("rolls 2. Miss.")


def test_no_name_is_cut_off_at_the_side_of_the_set_up(new_phone):
    phone = start(new_phone, "mission-3")
    picture = phone.page.locator("#panel > .mat").bounding_box()
    tags = phone.page.locator("#panel .call text").evaluate_all(BOXES)
    assert len(tags) == 5
    for box in tags:
        assert picture["x"] <= box["left"] < box["right"] <= picture["x"] + picture["width"]


def test_cowboys_4_is_clear_at_320_px(new_phone):
    phone = start(new_phone, "cowboys-4", viewport={"width": 320, "height": 640})
    phone.tap("Accept the places")
    plot(phone, *["5-5"] * 20)
    phone.page.evaluate("scrollTo(0, 0)")
    phone.picture("radar-cowboys-4")
    picture = phone.page.locator("#panel > .mat").bounding_box()
    jets, tags = (phone.page.locator(f"#panel {part}").evaluate_all(BOXES) for part in (".jet", ".call text"))
    assert len(jets) == len(tags) == 20
    for box in jets:
        assert box["height"] >= 15
        assert picture["x"] <= box["left"] < box["right"] <= picture["x"] + picture["width"]
        assert picture["y"] <= box["top"] < box["bottom"] <= picture["y"] + picture["height"]
    assert min(box["height"] for box in tags) >= 11
    assert len(set(phone.page.locator("#panel .call text").all_text_contents())) == 20
    phone.tap("Places")
    assert phone.page.locator('[aria-label="Places"] li:visible').count() == 20
    phone.check_layout("radar-cowboys-4")
