"""`kneeboard`, but a backup or a restore stands still half-way for as long as a test wants."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import django

from tests.servers import ROOT, environment

PAUSING = [sys.executable, "-m", "tests.pausing"]


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Pause:
    """Stops `step`, which is "dump" for a backup or "replace" for a restore. Give `env` to a `PAUSING` process."""

    def __init__(self, folder, step):
        self.file = folder / f"paused-{step}"
        self.env = {"PAUSE_STEP": step, "PAUSE_FILE": str(self.file)}

    @contextmanager
    def command(self, data, *arguments, **env):
        command, env = [*PAUSING, *map(str, arguments)], environment(data, **self.env, **env)
        with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.DEVNULL) as process:
            try:
                yield process
            finally:
                self.end()

    def reached(self):
        until(self.file.exists)

    def end(self):
        self.file.unlink(missing_ok=True)


def _stand_still():
    file = Path(os.environ["PAUSE_FILE"])
    file.touch()
    until(lambda: not file.exists())


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
    django.setup()

    from companion.__main__ import main
    from companion.club import backup_tables

    dump, replace = backup_tables.dump, backup_tables.replace

    def pausing_dump(tables):
        yield from dump(tables)
        _stand_still()

    def pausing_replace(tables, body):
        replace(tables, body)
        _stand_still()

    step = os.environ["PAUSE_STEP"]
    setattr(backup_tables, step, {"dump": pausing_dump, "replace": pausing_replace}[step])
    main()
