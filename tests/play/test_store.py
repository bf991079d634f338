"""The table that a process keeps after a write must be the one that the rows give."""

import dataclasses
import random
from collections.abc import Mapping
from contextlib import suppress

import pytest
from django.db import connection, transaction
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext

from companion import models
from companion.play import autopilot, log, store
from companion.play.rows import changes_between, rows_of
from companion.rules.pieces import Shown, Status
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from tests.cast import HTMX, Play
from tests.test_contract import fullest_mission

pytestmark = pytest.mark.django_db
SHARED = ("charts", "type", "own_rulebook", "own_mission")


def spelt_out(value):
    """A value with the type of each part and the order of each mapping, which == would overlook."""
    if dataclasses.is_dataclass(value):
        parts = [
            id(part) if name in SHARED else spelt_out(part)
            for name, part in ((field.name, getattr(value, field.name)) for field in dataclasses.fields(value))
        ]
    elif isinstance(value, Mapping):
        parts = [spelt_out(item) for item in value.items()]
    elif isinstance(value, list | tuple):
        parts = [spelt_out(item) for item in value]
    else:
        parts = value
    return type(value), parts


def from_the_rows(play):
    game = play.game
    return dataclasses.replace(store._read(game, since=game.turn - 1), seats=play.table.seats)


def assert_true_to_the_rows(play):
    assert spelt_out(play.table) == spelt_out(from_the_rows(play))


def is_kept(play):
    game = play.game
    return store._kept(game.id, game.stamp, game.secret).table is not None


@pytest.mark.parametrize("phones", [0, 1])
@pytest.mark.parametrize("rules", RULESETS)
def test_through_random_play_the_kept_table_is_the_rows_in_content_types_and_order(rules, phones):
    mission = RULESETS[rules].mission[fullest_mission(rules)]
    switches = [switch.key for switch in RULESETS[rules].switches_for(mission)] if phones else None
    play, rng = Play(rules, mission, switches=switches, phones=phones), random.Random(phones)
    for _ in range(120):
        if play.table.over:
            break
        seat = autopilot.step(play.id, rng).seat
        assert is_kept(play) == (connection.vendor == "sqlite")
        assert_true_to_the_rows(play)
        for turn_back in (play.undo, play.redo) if rng.random() < 0.3 else ():
            with suppress(Refusal):
                turn_back(seat)
            assert_true_to_the_rows(play)
    assert play.table.turn > 2 or play.table.over


def change(play, rule):
    before = play.table
    store.write(play.game, changes_between(before, rule(before)))


@pytest.mark.postgres
def test_what_was_written_is_what_is_read():
    play = Play("topgun", "cowboys-4")
    data = {"words": 'É "50%" \\ 🛩', "list": [1, None, True, 0.5], "none": {}}
    after = play.table.write(1, "a/b", data, Shown.SEALED).mark(2, "c/d", 11, -3, "[1]").update(3, hidden=True)
    change(play, lambda table: after)
    assert rows_of(from_the_rows(play)) == rows_of(after)
    assert play.game.started == models.Game.objects.get().started


def test_values_are_kept_as_the_database_holds_them():
    play = Play("topgun", "cowboys-1")
    change(play, lambda table: table.mark(1, "odd", value=True, text=Status.LEFT).at(Status.LEFT))
    change(play, lambda table: table.write(1, "odd", {"pair": (1, Status.LEFT), 3: None}, Shown.OPEN))
    change(play, lambda table: table.add_track(1, "aaa", 3).update(2, hidden=1, status="left"))
    assert is_kept(play)
    assert_true_to_the_rows(play)


@pytest.mark.postgres
def test_a_plane_that_is_removed_takes_with_it_the_markers_aimed_at_it():
    play = Play("topgun", "cowboys-1")
    last = play.table.planes[-1]
    change(play, lambda table: table.mark(1, "odd", last))
    change(play, lambda table: dataclasses.replace(table, planes=table.planes[:-1]))
    assert not play[1].marked("odd")
    assert_true_to_the_rows(play)


@pytest.mark.postgres
def test_an_action_that_is_rolled_back_leaves_no_trace():
    play = Play("topgun", "cowboys-1")
    before = play.table
    with transaction.atomic():
        play.do("plot", 1, code="5-4")
        assert play.table != before
        transaction.set_rollback(True)
    assert play.table == before
    play.do("next")
    assert_true_to_the_rows(play)


@pytest.mark.postgres
def test_a_write_from_an_outdated_game_loses_nothing_that_came_between():
    play = Play("topgun", "cowboys-1")
    outdated, before = play.game, play.table
    change(play, lambda table: table.mark(1, "first"))
    store.write(outdated, changes_between(before, before.mark(2, "second")))
    assert play[1].marker("first")
    assert play[2].marker("second")


def test_what_another_process_wrote_is_read():
    play = Play("topgun", "cowboys-1")
    play.do("plot", 1, code="5-4")
    models.Aircraft.objects.filter(number=1).update(name="Elsewhere")
    models.Game.objects.update(stamp="another")
    assert "Elsewhere" in play.browser().get(play.url, headers=HTMX).text


def test_the_board_after_another_phones_action_takes_five_queries():
    play = Play("topgun", "cowboys-1", phones=1)
    mine, theirs = play.table.planes[0], play.table.planes[-1]
    # While a seat is free, one more asks whether a league keeps it for somebody.
    play.browser(theirs.seat)
    browser = play.browser(mine.seat)
    for plane in (mine, theirs):
        play.do("plot", plane.number, code=play.form("plot", plane.number).fields["code"].choices[-1].value, force=True)
    with CaptureQueriesContext(connection) as asked:
        assert 'id="undo"' in browser.get(play.url, headers=HTMX).text
    assert len(asked) == 5


@pytest.mark.postgres
def test_the_entry_that_an_action_returns_is_the_one_in_the_log():
    play = Play("topgun", "cowboys-1")
    entry = play.do("plot", 1, code="5-4")
    stored = play.game.log.latest("number")
    for found in (entry, log.with_key(play.game, entry.key)):
        assert model_to_dict(found) == model_to_dict(stored)
