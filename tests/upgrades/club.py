"""Works on the club in KNEEBOARD_DATA, in a process of its own.

`python -m tests.upgrades.club save VERSION` keeps a made-up club in a folder of that name, for every later version to
open. A saved folder never changes. `totals` and `play-on` are for the test.
"""

import gzip
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django

from tests.servers import ROOT, Server, environment, run
from tests.visitors import Visitor

HERE = Path(__file__).parent
CAMPAIGNS = ("Sample campaign (made up)", "Paper season (made up)")
LEAGUE = "Sample league (made up)"
CHARTS = {"topgun": {"figures": {"landing": {"night": {"value": -2}}, "aircraft": {"f-14": {"rg": 6}}}}}
RESULTS = """date,game,rules,player,side,pilot,aircraft,result,kills,vp,fate
2026-05-02,Made-up duel,gnatz,Player A,Blue,Łoś,Interceptor,win,1,1,damaged
2026-05-02,Made-up duel,gnatz,Player B,Red,Moth,Interceptor,loss,0,0,killed
"""


def inside(data, verb):
    """Run `totals` or `play-on` on a data folder."""
    command = [sys.executable, "-m", "tests.upgrades.club", verb]
    done = subprocess.run(command, cwd=ROOT, env=environment(data), capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def totals_of(data, campaigns):
    standings = {name: run(data, "standings", "--campaign", name).stdout.splitlines() for name in campaigns}
    return {"standings": standings, **inside(data, "totals")}


def totals():
    from django.contrib.auth.models import User

    from companion.models import Game
    from companion.play import store
    from companion.play.club_charts import club_charts
    from companion.rulesets import RULESETS

    games = {}
    for game in Game.objects.order_by("id"):
        table = store.load(game)
        planes = {p.name: [p.status, p.hidden, sum(track.value for track in p.tracks.values())] for p in table.planes}
        vp = [table.vp(side.key) for side in table.sides]
        games[game.id] = [game.title, table.turn, table.phase, table.winner, game.log.count(), vp, planes]
    charts = club_charts(RULESETS["topgun"])
    figures = [charts["landing"]["night"].figures["value"], charts["aircraft"]["f-14"].figures["rg"]]
    return {"games": games, "figures": figures, "organisers": [user.username for user in User.objects.all()]}


def play_on():
    """In each game under way, undo a saved action and play to the next turn. Gives the games that got there."""
    from companion.models import Game
    from companion.play import autopilot, store, undo

    played = []
    for game in Game.objects.filter(over=False):
        last, rng = game.log.filter(kind="action", undone_by=None).latest("number"), random.Random(0)
        undo.undo(game.id, 1, last.key)
        while (now := store.find_game(game.id)).turn <= game.turn and not now.over:
            autopilot.step(game.id, rng)
        played.append(game.rules)
    return played


def save(version):
    folder = HERE / version
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        charts, results = Path(data, "charts.json"), Path(data, "results.csv")
        charts.write_text(json.dumps({"kneeboard": "charts", "format": 1, "games": CHARTS}))
        results.write_text(RESULTS, "utf-8")
        for command in (["import-charts", charts], ["import-results", results, "--campaign", CAMPAIGNS[1]]):
            run(data, *command).check_returncode()
        paths = dict(line.split("\t") for line in run(data, "demo").stdout.splitlines())
        run(data, "demo", "--league").check_returncode()
        mission = json.loads(run(data, "export-mission", "topgun", "mission-2").stdout)
        (folder / "mission.json").write_text(json.dumps(mission | {"key": "made-up", "title": "Made-up patrol"}) + "\n")
        run(data, "import-mission", folder / "mission.json").check_returncode()
        with Server(data) as server:
            Visitor(server).become_organiser()
        run(data, "backup", folder / "club.kneeboard").check_returncode()
        with closing(sqlite3.connect(Path(data, "kneeboard.sqlite3"))) as database:
            database.executescript(f"DELETE FROM django_session; VACUUM INTO '{Path(data, 'packed')}'")
        (folder / "kneeboard.sqlite3.gz").write_bytes(gzip.compress(Path(data, "packed").read_bytes(), mtime=0))
        shutil.copy(results, folder)
        expected = {"paths": paths, "totals": totals_of(data, (*CAMPAIGNS, LEAGUE))}
        (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    if sys.argv[1] == "save":
        save(sys.argv[2])
    else:
        os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
        django.setup()
        print(json.dumps({"totals": totals, "play-on": play_on}[sys.argv[1]]()))
