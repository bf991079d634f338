"""What Top Gun brings to the designer."""

from collections.abc import Mapping
from dataclasses import replace

from companion.rules.charts import Value
from companion.rules.missions import Mission
from companion.rules.topgun import options
from companion.rules.topgun.rulebook import RULEBOOK
from companion.rules.topgun.sheet import school_of
from companion.rules.topgun.special_rules import DOWNED, DRIVEN_AWAY, FAR, FLANK, GOT_AWAY, HOME, LEFT_BY, STAYED
from companion.rulesets.design.form import TermForm
from companion.rulesets.design.vocabulary import Vocabulary
from companion.rulesets.topgun import design_mat
from companion.rulesets.topgun.design_rules import TERMS


def _more_options(form: TermForm, old: Mapping[str, Value]) -> Mapping[str, Value]:
    """The numbers that set-up does not ask for."""
    asked = options.usual(form.mission)
    chosen = dict(old)
    for name, hint in (("speed", "0 lets it start at any speed."), ("fuel", "0 is no limit."), ("skill", "")):
        if name in asked or (name == "skill" and name not in old):
            continue
        label, low, high = options.NUMBERS[name]
        was = int(old.get(name, 0))
        now = (
            form.required_number(name, label, was, low, high, hint)
            if high > 12
            else form.number(name, label, was, low, high, hint)
        )
        if now != was:
            chosen[name] = now
    return chosen


def _follow(before: Mission, after: Mission, numbers: Mapping[int, int]) -> Mission:
    after = design_mat.keep_places(before, after, numbers)
    if school_of(before) is school_of(after):
        return after
    # Each level of the rules has options of its own.
    free = next(each for each in RULEBOOK.missions if each.free and school_of(each) is school_of(after))
    return replace(after, switches=free.switches, switches_on=after.switches_on & (free.switches or after.switches_on))


VOCABULARY = Vocabulary(
    special_rules=TERMS,
    states={
        DOWNED: "shot down",
        LEFT_BY[FAR]: "gone by the far edge",
        LEFT_BY[HOME]: "gone by the home edge",
        LEFT_BY[FLANK]: "gone by a side edge",
        DRIVEN_AWAY: "driven off",
        GOT_AWAY: "clean away",
        STAYED: "neither lost nor gone",
    },
    hides=True,
    kills_score=False,
    more_options=_more_options,
    option_labels={name: label for name, (label, _, _) in options.NUMBERS.items()},
    set_up=design_mat.PAGES,
    follow=_follow,
    from_table=design_mat.from_table,
    warnings=design_mat.objections,
)
