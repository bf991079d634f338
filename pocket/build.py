"""Builds the pocket edition into a folder for any static host."""

import argparse
import base64
import gzip
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path

import django
from django.core.management import CommandError

HERE = Path(__file__).resolve().parent
PYODIDE = HERE / "node_modules" / "pyodide"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
# These are at the top of the site, since their addresses must outlast a build.
FIXED = ("manifest.webmanifest", "service-worker.js", "index.html")
PACKAGES = """
    a2wsgi asgiref attrs cattrs dj-database-url django django-axes django-crispy-forms django-htmx ifaddr
    markdown-it-py mdurl platformdirs pyuca segno sqlparse typing-extensions tzdata tzlocal whitenoise
"""
UNUSED = """
    ../* *__pycache__* *.pyi */locale/*/* django/contrib/admin* django/contrib/gis/* django/contrib/postgres/*
    django/db/backends/[mop]*/* django/test/* django/conf/*_template/* pyuca/allkeys-[1568]* */sboms/*
    */RECORD django_htmx/*-4.*
"""


def stage(app: Path, charts: Path | None, missions: list[Path]) -> None:
    """Gather the code, and make the database that a phone starts with. Nothing is read from a club's data folder."""
    for folder in ("companion", "templates", "static", "docs/games", "pocket/app"):
        shutil.copytree(HERE.parent / folder, app / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for package in PACKAGES.split():
        for file in metadata.files(package) or ():
            if not any(fnmatch(str(file), pattern) for pattern in UNUSED.split()):
                _copy(Path(file.locate()), app / file)
    (app / "kneeboard.dist-info").mkdir()
    (app / "kneeboard.dist-info/METADATA").write_text(f"Name: kneeboard\nVersion: {metadata.version('kneeboard')}\n")

    os.environ |= {"DJANGO_SETTINGS_MODULE": "pocket.app.settings", "KNEEBOARD_DATA": str(app / "data")}
    django.setup()
    from pocket.app.club import bring_up_to_date, take_in  # needs the settings

    bring_up_to_date()
    given = {"charts.json": charts, **{f"mission-{place:03}.json": file for place, file in enumerate(missions)}}
    for name, source in given.items():
        if source:
            _copy(source, app / "data/club" / name)
            try:
                take_in(app / "data/club" / name)
            except CommandError as error:
                sys.exit(f"{source}: {error}")
    for leftover in (app / "data/secret-key", *app.glob("data/*.lock")):
        leftover.unlink()


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def assemble(staged: Path, build: Path) -> None:
    """Put all that belongs to one build in its folder."""
    shutil.copytree(HERE / "site", build, ignore=shutil.ignore_patterns(*FIXED))
    for name in RUNTIME:
        _copy(PYODIDE / name, build / name)
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", staged / "python_stdlib")
    subprocess.run(["node", HERE / "compile.mjs", staged], check=True)
    for name in ("python_stdlib", "kneeboard"):
        # Compressed as a whole it is smaller, and the browser unpacks it faster than Python would.
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for file in sorted((staged / name).rglob("*")):
                archive.write(file, file.relative_to(staged / name))
        (build / f"{name}.pack").write_bytes(gzip.compress(packed.getvalue()))


def publish(build: Path, site: Path) -> None:
    """Replace any earlier build in the site. The list of files goes last, since phones look for a new build there."""
    name = hashlib.sha256(b"".join(file.read_bytes() for file in sorted(build.iterdir()))).hexdigest()[:12]
    shutil.rmtree(site / "builds", ignore_errors=True)
    shutil.copytree(build, site / "builds" / name)
    icons = [Path(shutil.copy(icon, site)) for icon in HERE.parent.glob("static/icon.*")]
    for fixed in FIXED:
        (site / fixed).write_text((HERE / "site" / fixed).read_text("utf-8").replace("/BUILD/", f"/{name}/"), "utf-8")
    files = []
    for file in (*site.glob("builds/*/*"), *icons, site / "manifest.webmanifest", site / "index.html"):
        digest = base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()
        files.append({"name": file.relative_to(site).as_posix(), "size": file.stat().st_size, "sha256": digest})
    (site / "build.json").write_text(json.dumps({"build": name, "files": files}))


def main() -> None:
    parser = argparse.ArgumentParser("scripts/pocket", description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="new, empty, or holding an earlier build")
    parser.add_argument("--charts", metavar="FILE", type=Path, help="the club's charts, from export-charts")
    parser.add_argument(
        "--missions", metavar="FILE", type=Path, nargs="+", action="extend", default=[], help="from export-mission"
    )
    asked = parser.parse_args()
    try:
        if asked.folder.exists() and any(asked.folder.iterdir()) and not any(asked.folder.glob("builds/*/shell.js")):
            sys.exit(f"{asked.folder} holds other files. Name a new or empty folder, or that of an earlier build.")
        with tempfile.TemporaryDirectory() as scratch:
            stage(Path(scratch, "staged/kneeboard"), asked.charts, asked.missions)
            assemble(Path(scratch, "staged"), Path(scratch, "build"))
            publish(Path(scratch, "build"), asked.folder)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}.")
    print(f"Built in {asked.folder}. Put that folder on any HTTPS host.")


if __name__ == "__main__":
    main()
