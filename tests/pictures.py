"""Plays a little of Mission 7 with the radar in Chromium, and keeps pictures of the phone and of a printed sheet."""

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

    loudest = phone.page.locator(".dock .loud")
    phone.open("/new/topgun/mission-7/")
    for button in ("Radar", "Start", "Accept the places"):
        phone.tap(button)
    phone.tap(loudest)
    plot_chart = screen()
    for code in ("2-3", "5-3", "5-4", "5-5"):
        phone.tap(f"#plot-{code}")
    table = screen()
    phone.page.emulate_media(color_scheme="dark")
    phone.tap(loudest)
    return [table, plot_chart, screen()]


def main():
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        phone = Phone(launch(playwright), server.url, device_scale_factor=2, reduced_motion="reduce")
        pictures = screens(phone)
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
