"""Building the pocket edition, and serving it from a sub-folder as a plain static host would."""

import json
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from pocket.build import publish
from tests.servers import ROOT, run

FOLDER = "/the%20club/kneeboard/"


def build(folder, *flags):
    command = [sys.executable, "-m", "pocket.build", folder, *flags]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def build_for_a_club(folder, files):
    """Build it with a made-up club's figure for landing at night, and its mission "Dawn patrol"."""
    figures = {"topgun": {"figures": {"landing": {"night": {"value": -4}}}}}
    (files / "charts.json").write_text(json.dumps({"kneeboard": "charts", "format": 1, "games": figures}))
    mission = json.loads(run(files, "export-mission", "topgun", "mission-1").stdout)
    (files / "dawn.json").write_text(json.dumps(mission | {"key": "dawn-patrol", "title": "Dawn patrol"}))
    built = build(folder, "--charts", files / "charts.json", "--missions", files / "dawn.json")
    assert built.returncode == 0, built.stderr


def build_name(site):
    return json.loads((site / "build.json").read_text())["build"]


class Host:
    """It listens at 127.0.0.1, which browsers trust as they do HTTPS."""

    def __init__(self, built, root):
        self.site = shutil.copytree(built, root / "the club" / "kneeboard")

        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *connection):
                super().__init__(*connection, directory=root)

            def log_message(self, *said):
                pass

        self._handler, self.port, self._server = Handler, 0, None

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), self._handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{FOLDER}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def publish_another(self, change=lambda build: None):
        """Publish a later build, made from this one's files and whatever `change` does to them."""
        later = shutil.copytree(self.site / "builds" / build_name(self.site), self.site.parent / "later")
        with (later / "shell.css").open("a") as style:
            style.write("/* later */\n")
        change(later)
        publish(later, self.site)
        shutil.rmtree(later)
        return build_name(self.site)
