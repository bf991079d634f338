"""Ten times the results should take about ten times as long to import and to rank."""

import datetime
import gc
import random
import time
from collections.abc import Iterator
from statistics import fmean

from benchmarks import Result
from companion.ledger.book import read_book
from companion.ledger.campaigns import create_campaign
from companion.ledger.files.importing import import_results
from companion.ledger.files.reading import read_results
from companion.ledger.files.writing import as_csv, standing_rows
from companion.ledger.standings import league

FEW = 1000
MANY = 10_000
LIMIT = 13
ROUNDS = 3


def made_up_results(rows: int) -> bytes:
    """Return a CSV file of games of two a side, in a club that grows with its ledger."""
    rng = random.Random(rows)
    lines = ["date,game,rules,player,side,pilot,aircraft,result,kills,vp,fate"]
    for game in range(rows // 4):
        day = datetime.date(2020, 1, 1) + datetime.timedelta(game // 5)
        rules, aircraft = rng.choice([("topgun", "F-14"), ("squadron", "Zero")])
        for seat, player in enumerate(rng.sample(range(rows // 50), 4)):
            side, result = ("Blue", "win") if seat < 2 else ("Red", "loss")
            who = f"Player {player},{side},Pilot {player}"
            lines.append(f"{day},Game {game},{rules},{who},{aircraft},{result},{rng.randrange(3)},{rng.randrange(20)},")
    return "\n".join(lines).encode()


def _seconds(rows: int) -> tuple[float, float]:
    """Return the time to import and the time to rank. It is processor time, which other work disturbs least."""
    data, campaign = made_up_results(rows), create_campaign("Benchmark")
    started = time.process_time()
    import_results(campaign, read_results(data))
    importing = time.process_time() - started
    # Otherwise chance decides whether the import's garbage is swept up on the standings' time.
    gc.collect()
    started = time.process_time()
    as_csv(standing_rows(league(read_book(campaign))))
    ranking = time.process_time() - started
    campaign.delete()
    return importing, ranking


def _mean_seconds(rows: int) -> list[float]:
    """Return the means of `_seconds`. A small file is timed more often, since a short run can dodge disturbances."""
    return [fmean(times) for times in zip(*(_seconds(rows) for _ in range(MANY // rows)), strict=True)]


def measure() -> Iterator[Result]:
    rounds = [(_mean_seconds(FEW), _mean_seconds(MANY)) for _ in range(ROUNDS)]
    for place, job in enumerate(("Import", "Standings")):
        few, many = (min(times[size][place] for times in rounds) for size in (0, 1))
        yield Result(f"{job} of {MANY:,} rows", many, "s")
        yield Result(f"{job} of {MANY:,} rows against {FEW:,}", many / few, "×", LIMIT)
