"""What each release stored must open whole in this one."""

import gzip
import json

import pytest

from tests.servers import Server, run
from tests.upgrades.club import CAMPAIGNS, HERE, inside, totals_of
from tests.visitors import Visitor

pytestmark = pytest.mark.server
SAVED = sorted(path.parent for path in HERE.glob("*/expected.json"))


@pytest.mark.parametrize("kept_as", ["database", "backup"])
@pytest.mark.parametrize("saved", SAVED, ids=lambda folder: folder.name)
def test_a_saved_club_opens_with_the_same_totals_and_plays_on(saved, kept_as, tmp_path):
    expected = json.loads((saved / "expected.json").read_text())
    if kept_as == "database":
        (tmp_path / "kneeboard.sqlite3").write_bytes(gzip.decompress((saved / "kneeboard.sqlite3.gz").read_bytes()))
    else:
        run(tmp_path, "restore", saved / "club.kneeboard").check_returncode()
    run(tmp_path, "import-results", saved / "results.csv", "--campaign", CAMPAIGNS[1]).check_returncode()
    assert totals_of(tmp_path, expected["totals"]["standings"]) == expected["totals"]
    for mission in saved.glob("mission.json"):
        assert (
            "Would replace Made-up patrol" in run(tmp_path, "import-mission", mission, "--replace", "--preview").stdout
        )

    with Server(tmp_path) as server:
        for label, path in expected["paths"].items():
            if "/seat/" in path:
                phone = Visitor(server)
                assert "<b>Turn 3</b>" in phone.get(phone.get(path).headers["Location"]).text, label
    assert set(inside(tmp_path, "play-on")) == {"topgun", "gnatz", "squadron", "jetcopter", "reich"}
