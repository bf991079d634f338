"""No upload within the size limit takes over 250 MB. Each goes to its page in a new process, whose peak is reported."""

import gc
import gzip
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks import Result

LIMIT = 250
ROWS = 50_000
RESULTS, CHARTS, BACKUP = "/campaigns/1/import/", "/club/import-charts/", "/club/backups/"

Uploads = dict[str, Callable[[], bytes]]


def _results_files() -> Uploads:
    from benchmarks.ledger import made_up_results
    from tests.ledger.files import packed
    from tests.ledger.files.spreadsheets import as_ods, as_xls, as_xlsx, ods_of, rows_of

    def full(save: Callable[..., bytes], rows: int = ROWS) -> Callable[[], bytes]:
        return lambda: save(rows_of(made_up_results(rows).decode()))

    def strangers() -> bytes:
        rows = (f"2025-11-18,Ж{n},topgun,Ж{n},Ж{n},Ж{n},win,Ж{n},{',' * 20}" for n in range(ROWS))
        return "\n".join(["date,game,rules,player,side,pilot,result,aircraft", *rows]).encode()

    def long_names() -> bytes:
        names = (f"{packed.WIDE}{n:X>28}" for n in range(ROWS))
        rows = (["2025-11-18", name, "topgun", name, name, "win", name] for name in names)
        return as_xlsx([[*packed.HEADINGS, "pilot"], *rows])

    wide_row = "<row>" + f'<c t="str"><v>{packed.WIDE}123456789</v></c>' * 19 + '<c r="CV1"><v>1</v></c></row>'
    wide_text = f"<text:p>{packed.WIDE * 7}</text:p>"
    # These stay just within every limit.
    return {
        "CSV, 50,000 rows": full(lambda rows: "\n".join(map(",".join, rows)).encode()),
        "CSV, 50,000 games, players and pilots": strangers,
        "XLSX, 50,000 games with long names": long_names,
        "XLSX, 50,000 rows": full(as_xlsx),
        "ODS, 45,000 rows": full(as_ods, 45_000),
        "XLS, 25,000 rows": full(as_xls, 25_000),
        "XLSX, a million cells of wide text": lambda: packed.xlsx_with(wide_row * 49_999),
        "XLSX, 3.9 million empty rows": lambda: packed.xlsx_with('<row ht="9"/>' * 3_900_000),
        "XLSX, 95,000 styles": lambda: packed.xlsx_styles(95_000),
        "ODS, 500,000 cells of wide text": lambda: packed.ods_block(ROWS, 10, wide_text),
        "ODS, 2.5 million empty cells in a row": lambda: ods_of(
            f"<table:table-row>{'<table:table-cell/>' * 2_500_000}</table:table-row>"
        ),
        "XLS, 65,000 rows of 100 columns": lambda: packed.xls_last_column(99),
        "XLS, 65,000 rows of 256 columns": lambda: packed.xls_last_column(255),
        **{name: make for name, (make, _) in packed.REFUSED.items()},
    }


def _charts_files() -> Uploads:
    start = b'{"kneeboard": "charts", "format": 1, "games": ['
    return {
        "Charts, 340,000 objects": lambda: start + b"{}," * 340_000 + b"{}]}",
        "Charts, lists a million deep": lambda: start + b"[" * 1_000_000,
    }


def _backups() -> Uploads:
    from django.db import connection
    from django.db.migrations.loader import MigrationLoader

    from companion.club.backup_tables import applied_level

    level = applied_level(MigrationLoader(connection))
    header = gzip.compress(json.dumps({"kneeboard": "backup", "format": 1, "migrations": level}).encode() + b"\n")
    return {
        "Backup, one line of 32 MB": lambda: header + gzip.compress(b"[" + b"{}," * 11_000_000 + b"{}]\n"),
        "Backup, 3 GB of spaces": lambda: header + gzip.compress(b" " * 2**25) * 96,
    }


def _upload(address: str, path: str) -> None:
    """Send the file as an organiser, and print the status, the seconds, the longest write and the peak in MB."""
    import django

    django.setup()
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.test import Client

    from companion.ledger.campaigns import create_campaign
    from companion.server import sweeping

    call_command("migrate", verbosity=0)
    create_campaign("Benchmark")
    browser = Client(SERVER_NAME="club.test")
    browser.force_login(User.objects.create_user("Ada"), "django.contrib.auth.backends.ModelBackend")
    gc.collect()
    writes, started = _timed_writes(), time.process_time()
    # The server sweeps less during an upload, which costs memory.
    with Path(path).open("rb") as file, sweeping.put_off():
        status = browser.post(address, {"file": file, "do": "import", "replace": "on"}).status_code
    print(status, time.process_time() - started, max(writes, default=0), _peak_megabytes())


def _timed_writes() -> list[float]:
    """Return a list to which each later transaction adds its seconds."""
    from django.db import connections

    database: Any = connections["default"]
    begin, commit, seconds = database._start_transaction_under_autocommit, database.commit, []

    def timed_begin() -> None:
        begin()
        seconds.append(-time.perf_counter())

    def timed_commit() -> None:
        commit()
        seconds[-1] += time.perf_counter()

    database._start_transaction_under_autocommit, database.commit = timed_begin, timed_commit
    return seconds


def _peak_megabytes() -> float:
    # On Linux, getrusage would count the parent's memory too.
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def measure() -> Iterator[Result]:
    uploads = {RESULTS: {"An empty file": bytes, **_results_files()}, CHARTS: _charts_files(), BACKUP: _backups()}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        for address, files in uploads.items():
            for name, make in files.items():
                path.write_bytes(make())
                command = [sys.executable, "-m", __name__, address, str(path)]
                status, seconds, write, peak = subprocess.check_output(command, text=True).split()
                outcome = {"302": "taken", "400": "refused"}[status]
                yield Result(f"{name}: {outcome} in {float(seconds):.1f} s", float(peak), "MB", LIMIT)
                if outcome == "taken":
                    yield Result(f"{name}: longest write", float(write) * 1000, "ms")


if __name__ == "__main__":
    _upload(*sys.argv[1:])
