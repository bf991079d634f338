"""Prints a page as WebKit's own dialog would: `python3 print_page.py ADDRESS FILE PAPER MARGIN_IN_MM`.

WebKitGTK's driver cannot print, so this uses the library, through the bindings of the system's own Python.
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

address, file, paper, margin = sys.argv[1:]


def print_when_loaded(view, event):
    if event != WebKit2.LoadEvent.FINISHED:
        return
    settings, setup = Gtk.PrintSettings(), Gtk.PageSetup()
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_FILE_FORMAT, "pdf")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, Path(file).as_uri())
    setup.set_paper_size(Gtk.PaperSize.new(paper))
    for set_margin in (setup.set_left_margin, setup.set_right_margin, setup.set_top_margin, setup.set_bottom_margin):
        set_margin(float(margin), Gtk.Unit.MM)
    operation.set_print_settings(settings)
    operation.set_page_setup(setup)
    operation.print_()


view = WebKit2.WebView()
window = Gtk.OffscreenWindow(child=view)
window.show_all()
operation = WebKit2.PrintOperation.new(view)
operation.connect("failed", lambda _, error: print(error, file=sys.stderr))
operation.connect("finished", Gtk.main_quit)
view.connect("load-changed", print_when_loaded)
view.load_uri(address)
Gtk.main()
