"""A throwaway PostgreSQL on loopback.

`python -m tests.postgres [pytest's arguments]` runs on it the tests marked `postgres`.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path


def programs():
    """The folder that holds initdb, which Debian keeps off PATH; None if there is none."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = debians[-1] if debians else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


@contextmanager
def cluster(fsync=False):
    """Yields the address of the server, with no database's name."""
    # PostgreSQL will not run as root.
    user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port, password = probe.getsockname()[1], secrets.token_hex(8)
    with tempfile.TemporaryDirectory(prefix="kneeboard-postgres-") as folder:

        def run(program, *arguments):
            command = [programs() / program, "-D", "data", *arguments]
            done = subprocess.run(command, cwd=folder, user=user, capture_output=True, text=True)
            assert done.returncode == 0, done.stdout + done.stderr

        Path(folder, "password").write_text(password)
        if user:
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, user)
        run("initdb", "-U", "kneeboard", "--pwfile=password", "--auth=scram-sha-256", "-EUTF8", "--no-locale", "-N")
        options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync={fsync}"
        run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        try:
            yield f"postgres://kneeboard:{password}@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def pytest_collection_modifyitems(items):
    """Runs only where this module is loaded as a plugin. `-m postgres` would be lost under the caller's own `-m`."""
    items[:] = [item for item in items if item.get_closest_marker("postgres")]


if __name__ == "__main__":
    if not programs():
        sys.exit("These tests need PostgreSQL's initdb on PATH.")
    # So that a cancelled run still stops its cluster.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with cluster() as address:
        environment = os.environ | {"KNEEBOARD_TEST_DATABASE_URL": f"{address}/postgres"}
        status = subprocess.call(
            [sys.executable, "-m", "pytest", "-p", "tests.postgres", *sys.argv[1:]], env=environment
        )
    NONE_CHOSEN = 5
    sys.exit(0 if status == NONE_CHOSEN and sys.argv[1:] else status)
