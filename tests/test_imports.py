"""The contracts in pyproject.toml catch what they are meant to."""

import re
import shutil
import subprocess
import sys
from itertools import permutations

from companion.rulesets import RULESETS
from tests.servers import ROOT

SHARED = ["rules", "rulesets", "models", "play", "club", "ledger", "ledger.kinds", "printing", "views", "templatetags"]
SHARED += ["management.commands"]
LINT = "from importlinter.cli import lint_imports_command; lint_imports_command(['--no-cache'])"


def forbidden_imports():
    """Each as (the package of a new module, what that module imports)."""
    for game in RULESETS:
        for layer in ("rules", "rulesets"):
            yield from ((package, f"{layer}.{game}") for package in SHARED)
    for game, other in permutations(RULESETS, 2):
        yield f"rules.{game}", f"rules.{other}.charts"
        yield f"rulesets.{game}", f"rules.{other}.charts"
        yield f"rulesets.{game}", f"rulesets.{other}.paper"
    yield from (("views", released) for released in ("ledger.cowboys", "ledger.backup", "printing.orders"))
    yield from [("ledger", "club.backup"), ("play", "club.chart_edits"), ("club", "ledger.book")]


def test_an_import_of_a_game_from_shared_code_or_from_another_game_is_reported(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(ROOT / "companion", tmp_path / "companion", ignore=shutil.ignore_patterns("__pycache__"))
    expected = set()
    for number, (package, imported) in enumerate(forbidden_imports()):
        module = tmp_path.joinpath("companion", *package.split("."), f"stray_{number}.py")
        module.write_text(f"import companion.{imported}\n")
        expected.add(f"companion.{package}.stray_{number} -> companion.{imported}")

    done = subprocess.run(
        [sys.executable, "-c", LINT], cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=120
    )

    assert done.returncode == 1, done.stderr
    reported = set(re.findall(r"companion\S+ -> companion\S+", " ".join(done.stdout.split())))
    assert expected - reported == set()
