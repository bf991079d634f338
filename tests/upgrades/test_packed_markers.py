import json
import subprocess
import sys

import pytest

from tests import postgres
from tests.servers import ROOT, environment, run
from tests.upgrades.club import HERE

pytestmark = pytest.mark.server
TYPED = {
    "topgun": ["Weather(seas=1, rain='rain', night=True)", "Attempts(turn=1, made=1)"],
    "jetcopter": ["Fall(altitude='ground', on_target=False, delay=2)", "Fall(altitude='low', on_target=True, delay=0)"],
    "reich": ["Chits(blue=0, red=9)", "Chits(blue=0, red=3)"],
    "squadron": ["RunUp(stunt=<Stunt.LOOP: 'loop'>, facing=5)"],
}


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    if request.param == "sqlite":
        yield {}
    elif not postgres.programs():
        pytest.skip("needs PostgreSQL, which scripts/test installs")
    else:
        with postgres.cluster() as address:
            yield {"DATABASE_URL": f"{address}/postgres"}


def test_packed_markers_become_typed_and_their_actions_still_undo(database, tmp_path):
    run(tmp_path, "restore", HERE / "packed-markers.kneeboard", **database).check_returncode()
    command = [sys.executable, "-m", "tests.upgrades.packed_markers"]
    done = subprocess.run(command, cwd=ROOT, env=environment(tmp_path, **database), capture_output=True, text=True)
    assert done.stderr == ""
    assert json.loads(done.stdout) == {rules: [typed, [], typed] for rules, typed in TYPED.items()}
