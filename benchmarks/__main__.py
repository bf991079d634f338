"""Runs each benchmark in a process of its own, prints its results, and fails if any misses its target."""

import importlib
import os
import subprocess
import sys

import django
from django.core.management import call_command

NAMES = (
    "serving",
    "hall",
    "live",
    "busy",
    "crowd",
    "printing",
    "ledger",
    "uploads",
    "flights",
    "balance",
    "bandit",
    "pocket",
)


def run_one(name: str) -> int:
    """Print one benchmark's results, and return how many missed their targets."""
    # The tests' settings give a scratch data folder, so a benchmark never touches a real club.
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    missed = 0
    for result in importlib.import_module(f"benchmarks.{name}").measure():
        target = "" if result.limit is None else f"at most {result.limit:g}"
        target += "" if result.least is None else f"at least {result.least:g}"
        target += "" if result.holds else "   MISSED"
        print(f"{result.name:<72} {result.value:>9.2f} {result.unit:<5} {target}", flush=True)
        missed += not result.holds
    return missed


def main(names: list[str]) -> int:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark called {min(unknown)}. There are: {', '.join(NAMES)}.")
    if len(names) == 1:
        return min(1, run_one(names[0]))
    return max(subprocess.run([sys.executable, "-m", "benchmarks", name]).returncode for name in names or NAMES)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
