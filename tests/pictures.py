"""Plays a little of Mission 7 in Chromium, and keeps pictures of the phone and of a printed sheet."""

import io
import tempfile

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.phones import Phone, launch
from tests.servers import ROOT, Server
from tests.visitors import Visitor

HEIGHT, GAP = 900, 24


def screens(phone):
    def screen():
        phone.page.evaluate("scrollTo(0, 0)")
        return Image.open(io.BytesIO(phone.page.screenshot()))

    def shoot(firer, *choices):
        phone.tap("Fire", phone.card(firer))
        for name, value in zip(("target", "weapon", "hex", "angle"), choices, strict=True):
            phone.choose(name, value)

    phone.open("/new/topgun/mission-7/").tap("Start")
    shoot("SU-22 A", 1, "ir", "0_4", 0)
    phone.roll(7)
    phone.roll(4)
    phone.tap("Lock", phone.card("F-14 B"))
    phone.tap("SU-22 A")
    phone.tap("Lock on")
    phone.tap("Plot every plane")
    for code in ("4-4", "3-4", "5-4", "2-3"):
        phone.tap(f"#plot-{code}")
    phone.tap("Next turn")
    yield screen()
    phone.page.emulate_media(color_scheme="dark")
    shoot("F-14 B", 3, "rg", "1_3", 5)
    phone.choose("decoys", "chaff")
    yield screen()


def main():
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        phone = Phone(launch(playwright), server.url, device_scale_factor=2)
        pictures = list(screens(phone))
        sheets = Visitor(server).get(phone.page.url.removeprefix(server.url) + "sheets.pdf").body
        pictures.append(pypdfium2.PdfDocument(sheets)[0].render(scale=2).to_pil())
    framed = [ImageOps.expand(ImageOps.contain(p.convert("RGB"), (HEIGHT, HEIGHT)), 1, "grey") for p in pictures]
    strip = Image.new("RGB", (sum(p.width + GAP for p in framed) - GAP, HEIGHT + 2), "white")
    left = 0
    for picture in framed:
        strip.paste(picture, (left, 0))
        left += picture.width + GAP
    strip.save(ROOT / "docs/pictures/kneeboard.png", optimize=True)


if __name__ == "__main__":
    main()
