"""The radar is turned by CSS, so the second engine must agree on which hex a tap is in."""

# The driver will not tap a part of a picture.
TAP_MIDDLE = """const box = document.querySelector(arguments[0]).getBoundingClientRect();
  const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
  const tap = new MouseEvent("click", { clientX, clientY, bubbles: true });
  document.elementFromPoint(clientX, clientY).dispatchEvent(tap);"""
NUMBER_IS_IN_ITS_HEX = """const numbers = [...document.querySelectorAll(".mat-field .hex-numbers text")];
  const number = numbers.find((text) => text.textContent === arguments[0]).getBoundingClientRect();
  const hex = document.querySelector(".mat-field .chosen").getBoundingClientRect();
  return number.width > number.height && hex.left < number.left && number.right < hex.right
    && hex.top < number.top && number.bottom < hex.bottom;"""


def tap_plane(phone, part):
    phone.waits_for("document.querySelector(arguments[0]) && !document.getAnimations().length", part)
    phone.run(TAP_MIDDLE, part)


def test_a_tap_finds_its_hex_on_a_rotated_radar(phone):
    phone.open("/new/topgun/mission-1/")
    for label in ("Radar", "Start", "#radar-turn"):
        phone.tap(label)
    tap_plane(phone, '.blip[data-plane="1"]')
    phone.sees("1017 facing N", "#radar-picked")
    phone.tap("#place-picked")
    phone.tap("Whole mat")
    phone.waits_for("document.querySelector('.mat-field .hex-numbers')")
    assert phone.run(NUMBER_IS_IN_ITS_HEX, "1017")
    phone.tap("Whole mat")
    phone.waits_for("!document.querySelector('.mat-field .hex-numbers')")
    tap_plane(phone, '.mat-field .blip[data-plane="2"]')
    phone.waits_for("document.querySelector('.mat-field input').getAttribute('value') === '1005'")
    phone.tap("#face-SE")
    phone.sees("F-14 is put at 1005 facing SE.")
