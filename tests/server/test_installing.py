"""Kneeboard as users install it. Building fetches hatchling from the package index, as any install does."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.servers import ROOT, Server
from tests.visitors import Visitor

PAGES = ("/", "/club/", "/rules/topgun/charts/", "/rules/topgun/help/rulings/", "/print/topgun/sheet.html")
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def all_that_is_served(server):
    phone = Visitor(server)
    files = [f"/static/{path.relative_to(ROOT / 'static').as_posix()}" for path in (ROOT / "static").rglob("*.*")]
    answers = {address: phone.get(address) for address in (*PAGES, *files, "/static/django_htmx/htmx-2.min.js")}
    assert {answer.status for answer in answers.values()} == {200}
    assert "Turn 1" in phone.get(phone.start_game()).text
    return {address: re.sub(rb'token" value="\w+', b"", answer.body) for address, answer in answers.items()}


@pytest.fixture(scope="module")
def from_the_checkout(new_data):
    with Server(new_data(), KNEEBOARD_URL="http://club.test") as server:
        return all_that_is_served(server)


def a_wheel(source):
    call(sys.executable, "-m", "build", cwd=source)
    return next((source / "dist").glob("*.whl"))


def a_git_address(source):
    author = ("-c", "user.name=Test", "-c", "user.email=test@club.test", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "."), (*author, "commit", "-m", "Copy")):
        call("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [a_wheel, a_git_address])
def test_installed_outside_the_checkout_it_serves_the_same_pages_and_files(package, from_the_checkout, tmp_path, data):
    source, home = tmp_path / "source", tmp_path / "venv"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist", "tests"))
    venv.create(home, symlinks=os.name == "posix")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    call(*PIP, "--python", home, "install", "--no-deps", package(source), cwd=tmp_path)
    # Lends the dependencies. Python does not read that folder's own .pth files, so the checkout stays out of reach.
    (home / paths["purelib"] / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    source.rename(tmp_path / "gone")

    command = [shutil.which("kneeboard", path=paths["scripts"])]
    with Server(data, command=command, cwd=data, KNEEBOARD_URL="http://club.test") as server:
        assert all_that_is_served(server) == from_the_checkout
