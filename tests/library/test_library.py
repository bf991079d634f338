from dataclasses import replace

import pytest

from companion.play import library
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS

pytestmark = pytest.mark.django_db
TOP_GUN = RULESETS["topgun"]
ANN = library.Owner("ann")
BUILT_IN = [(ruleset, mission) for ruleset in RULESETS.values() for mission in ruleset.missions]


@pytest.mark.parametrize(("ruleset", "mission"), BUILT_IN, ids=lambda each: each.key)
def test_no_built_in_mission_has_a_fault(ruleset, mission):
    assert library.faults(ruleset, mission) == []


def test_a_draft_is_played_offered_and_kept():
    draft = library.new_draft(TOP_GUN, replace(TOP_GUN.mission["mission-2"], title="Dawn patrol"), ANN)
    assert library.find(TOP_GUN, draft.key).club
    library.offer(draft)
    kept = library.keep(library.offers().get())
    assert (kept.key, list(library.designs(ANN))) == ("dawn-patrol", [])
    assert library.find(TOP_GUN, "dawn-patrol").forces == TOP_GUN.mission["mission-2"].forces


def test_a_draft_with_a_fault_is_saved_but_neither_played_nor_offered():
    draft = library.new_draft(TOP_GUN, replace(TOP_GUN.mission["mission-2"], title=""), ANN)
    assert library.find(TOP_GUN, draft.key) is None
    with pytest.raises(Refusal, match="title: It cannot be blank"):
        library.offer(draft)
