"""Real `kneeboard` processes on loopback, each with a data folder of its own."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
KNEEBOARD = [sys.executable, "-m", "companion"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(data, **extra):
    # Without its bytecode kept, each process would compile all of Kneeboard again.
    dropped = ("KNEEBOARD_", "DJANGO_", "DATABASE_URL", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    return {**inherited, "KNEEBOARD_DATA": str(data), **extra}


def run(data, *arguments, cwd=ROOT, **env):
    """Run a `kneeboard` command to its end."""
    command = [*KNEEBOARD, *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=environment(data, **env), capture_output=True, encoding="utf-8", timeout=300
    )


class Server:
    """`url` is the phones' address, under a name that browsers do not treat as secure; `local` is for scripts."""

    def __init__(self, data, port=None, command=KNEEBOARD, cwd=ROOT, **env):
        self.data, self.port = Path(data), port or free_port()
        self.url, self.local = f"http://club.test:{self.port}", f"http://127.0.0.1:{self.port}"
        self.data.mkdir(parents=True, exist_ok=True)
        self.errors = self.data / f"stderr-{self.port}.txt"
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*command, "--host", "127.0.0.1", "--port", str(self.port), "--no-browser"],
                cwd=cwd,
                env=environment(data, **{"KNEEBOARD_URL": self.url, **env}),
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        self.welcome = ""
        for line in self.process.stdout:
            self.welcome += line
            if "Ctrl-C" in line:
                return
        raise AssertionError(f"The server did not start: {self.errors.read_text()}")

    @property
    def invitation(self):
        """The path of the link that makes the first organiser."""
        return re.search(r"/club/invitation/\w+/", self.welcome)[0]

    def seed(self, script):
        """Run Python with Django set up on this server's data, and return what it prints."""
        command = [sys.executable, "-c", f"import django; django.setup()\n{script}"]
        env = environment(self.data, DJANGO_SETTINGS_MODULE="companion.settings")
        return subprocess.check_output(command, cwd=ROOT, env=env, encoding="utf-8")

    def stop(self):
        self.process.terminate()
        self.process.wait(30)
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
