"""What macOS, Windows and a desktop do differently, with mocks."""

import asyncio
import os
import re
import sys
from contextlib import contextmanager
from ctypes.macholib.dyld import dyld_find
from types import SimpleNamespace

import pytest
import uvicorn
from wakepy import keep

from companion.laptop import awake, homebrew
from companion.laptop.open_files import room_for_connections
from companion.management.commands import serve
from companion.printing import worker
from tests.servers import ROOT

UNLIMITED = 2**63 - 1


@pytest.mark.parametrize(("works", "said"), [(True, "will stay awake"), (False, "turn off sleep")])
def test_sleep_is_held_off_while_serving_or_the_organiser_is_told(monkeypatch, works, said):
    held = []

    @contextmanager
    def running(on_fail):
        assert on_fail == "pass"
        held.append(True)
        yield SimpleNamespace(active=works)
        held.clear()

    monkeypatch.setattr(keep, "running", running)
    with awake.staying_awake() as note:
        assert held
        assert said in note
    assert not held


@pytest.mark.parametrize(
    ("allowed", "ceiling", "kernels_ceiling", "then_allowed", "connections"),
    [
        (256, UNLIMITED, 10_240, 8100, 4000),
        (256, 1024, 10_240, 1024, 462),
        (256, UNLIMITED, 256, 256, 78),
        (64, 64, 64, 64, 16),
        (65_536, 65_536, 65_536, 65_536, 4000),
        (UNLIMITED, UNLIMITED, UNLIMITED, UNLIMITED, 4000),
    ],
)
def test_connections_fit_the_open_files(monkeypatch, allowed, ceiling, kernels_ceiling, then_allowed, connections):
    limits = [allowed, ceiling]

    def setrlimit(_, wanted):
        if wanted[0] > kernels_ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    mock = SimpleNamespace(RLIMIT_NOFILE=8, RLIM_INFINITY=UNLIMITED, getrlimit=lambda _: limits, setrlimit=setrlimit)
    monkeypatch.setitem(sys.modules, "resource", mock)
    assert room_for_connections(4000) == connections
    assert limits == [then_allowed, ceiling]


def test_on_windows_connections_fit_what_select_can_wait_on(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setitem(sys.modules, "resource", None)
    assert room_for_connections(4000) == 500


def test_on_windows_the_server_avoids_the_loop_that_stops_listening(monkeypatch):
    config = uvicorn.Config(None, **serve.Command().server_options())
    monkeypatch.setattr(sys, "platform", "win32")
    assert config.get_loop_factory() is asyncio.SelectorEventLoop


@pytest.mark.parametrize("folder", ["/opt/homebrew/lib", "/opt/local/lib", "/usr/local/lib", "/brew/lib", "/mine"])
def test_on_macos_the_pdf_worker_finds_pango_wherever_it_was_installed(monkeypatch, folder):
    """`dyld_find` is the search that ctypes makes on macOS, and so cffi and WeasyPrint."""
    library = f"{folder}/libpango-1.0.dylib"
    monkeypatch.setattr(os, "environ", {"HOMEBREW_PREFIX": "/brew", "DYLD_FALLBACK_LIBRARY_PATH": "/mine"})
    monkeypatch.setitem(sys.modules, "companion.printing.typesetter", None)
    with monkeypatch.context() as macos:
        macos.setattr(sys, "platform", "darwin")
        macos.setattr(os.path, "isfile", lambda path: path == library)
        worker._renderer()
        assert dyld_find("libpango-1.0.dylib") == library


def test_elsewhere_the_search_for_libraries_is_left_alone(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(sys, "platform", "linux")
    homebrew.search_its_libraries()
    assert os.environ == {}


def test_the_readmes_windows_steps_are_the_manuals_and_use_the_lock_file():
    pages = [(ROOT / name).read_text("utf-8") for name in ("README.md", "docs/commands.md")]
    readme, manual = (re.search(r"```powershell\n(.*?)```", page, re.DOTALL)[1] for page in pages)
    assert readme == manual
    assert r"-r requirements\play.txt" in readme
