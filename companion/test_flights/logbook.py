"""One test flight's files. Each game adds a line, so whatever stops the flight, the games flown are kept."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.safestring import mark_safe

from companion.rulesets.replay import Scene
from companion.test_flights.plan import Plan
from companion.test_flights.tally import Ending, Tally

_ORDERS, _GAMES, _TROUBLE, _WORDS = "orders.json", "games.jsonl", "trouble.txt", "words.json"


class Orders(NamedTuple):
    plan: Plan
    seed: int
    games: int


class Sample(NamedTuple):
    game: int
    ending: str
    scenes: Sequence[Scene]


@dataclass(frozen=True)
class Logbook:
    folder: Path

    def begin(self, orders: Orders) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        written = {"plan": asdict(orders.plan), "seed": orders.seed, "games": orders.games}
        (self.folder / _ORDERS).write_text(json.dumps(written), "utf-8")

    @cached_property
    def orders(self) -> Orders | None:
        """None if there has been no such flight."""
        try:
            written = json.loads((self.folder / _ORDERS).read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        return Orders(Plan(**written["plan"]), written["seed"], written["games"])

    def _whole_lines(self) -> list[bytes]:
        """The last line may be half written."""
        with suppress(FileNotFoundError):
            return [line for line in (self.folder / _GAMES).read_bytes().splitlines(True) if line.endswith(b"\n")]
        return []

    def endings(self) -> list[Ending]:
        return [Ending(*json.loads(line)) for line in self._whole_lines()]

    def tally(self) -> Tally:
        tally = Tally()
        for ending in self.endings():
            tally.add(ending)
        return tally

    def make_ready(self) -> None:
        """Before flying, or flying on: drop a half-written line, and forget why it stopped."""
        with (self.folder / _GAMES).open("ab") as games:
            games.truncate(sum(map(len, self._whole_lines())))
        self.note_trouble("")

    def add(self, ending: Ending) -> None:
        with (self.folder / _GAMES).open("ab") as games:
            games.write(json.dumps(ending).encode() + b"\n")

    def note_trouble(self, words: str) -> None:
        (self.folder / _TROUBLE).write_text(words, "utf-8")

    def trouble(self) -> str:
        """Why it stopped early, if that is known."""
        with suppress(FileNotFoundError):
            return (self.folder / _TROUBLE).read_text("utf-8")
        return ""

    def _sample_file(self, game: int) -> Path:
        return self.folder / f"game-{game}.zip"

    def keep_sample(self, sample: Sample) -> None:
        """Its pictures are drawn now, so that a request has only to read one."""
        words: dict[str, Any] = {"ending": sample.ending, "scenes": []}
        with ZipFile(self._sample_file(sample.game), "w", ZIP_DEFLATED) as archive:
            for turn, draw, *said in sample.scenes:
                archive.writestr(f"{turn}.svg", draw())
                words["scenes"].append([turn, *map(list, said)])
            archive.writestr(_WORDS, json.dumps(words))

    def sample(self) -> Sample | None:
        """The first game that was decided, or until there is one, the first of all."""
        endings = self.endings()
        game = next((game for game, ending in enumerate(endings) if ending.winner), 0)
        file = self._sample_file(game)
        if not (endings and file.exists()):
            return None
        words = json.loads(_member(file, _WORDS))
        scenes = [Scene(turn, partial(_picture, file, turn), *said) for turn, *said in words["scenes"]]
        return Sample(game, words["ending"], scenes)


def _member(file: Path, name: str) -> str:
    with ZipFile(file) as archive:
        return archive.read(name).decode()


def _picture(file: Path, turn: int) -> str:
    return mark_safe(_member(file, f"{turn}.svg"))
