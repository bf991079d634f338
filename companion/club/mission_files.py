"""A mission as a file that another club can import. It is data only, and is taken whole or not at all."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from companion.club import json_files
from companion.club.mission_shape import misshapen
from companion.play import library
from companion.play.plain import plain_mission, read_mission
from companion.rules.mission_limits import Fault
from companion.rules.missions import Mission
from companion.rules.refusals import Refusal
from companion.rules.sources import Source
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet

FORMAT = 1
LARGEST = json_files.LARGEST
MOST_FAULTS_TOLD = 20
_NOT_OURS = "That is not a Kneeboard mission file. Export one from a mission's page in the library."
# Every mission that is imported is a club's, so of these members a file says only whether the line-up may change.
_PROVENANCE = {"ours", "club"}
_OPEN_LINE_UP = "open_line_up"


class Faulty(Refusal):
    """A file's first faults, each with its place."""

    def __init__(self, faults: list[Fault]) -> None:
        # A fault may quote the file, which may hold what a terminal would obey or could not print.
        told = (str(fault) for fault in faults[:MOST_FAULTS_TOLD])
        self.lines = ["".join(each if each.isprintable() else "�" for each in line) for line in told]
        count = "a fault" if len(faults) == 1 else f"{len(faults)} faults"
        if len(faults) > MOST_FAULTS_TOLD:
            count = f"over {MOST_FAULTS_TOLD} faults"
        self.heading = f"That file has {count}. Nothing was imported."
        super().__init__("\n".join([self.heading, *self.lines]))


def _refuse(faults: Iterable[Fault]) -> None:
    if found := list(islice(faults, MOST_FAULTS_TOLD + 1)):
        raise Faulty(found)


def export_mission(ruleset: RuleSet, mission: Mission) -> str:
    plain = plain_mission(mission, ruleset.rulebook)
    members = {name: value for name, value in plain.items() if name not in _PROVENANCE}
    members[_OPEN_LINE_UP] = mission.ours
    document = {"kneeboard": "mission", "format": FORMAT, "rules": ruleset.key, **members}
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def for_sharing(ruleset: RuleSet, mission: Mission) -> Mission:
    """The mission under the key for its file. A draft's own key means nothing elsewhere, and opens the draft here."""
    if library.drafts_and_offers(ruleset).filter(key=mission.key).exists():
        return replace(mission, key=library.free_key(ruleset, mission.title))
    return mission


def read_file(content: bytes) -> tuple[RuleSet, Mission]:
    """The file's game, and its mission as the library would keep it. Raises Refusal unless that can be played."""
    document = json_files.read(content, "mission", FORMAT, _NOT_OURS)
    rules = document.get("rules")
    if not isinstance(rules, str) or rules not in RULESETS:
        raise Faulty([Fault(("rules",), f"It must be one of: {', '.join(RULESETS)}.")])
    ruleset = RULESETS[rules]
    given = {name: value for name, value in document.items() if name not in ("kneeboard", "format", "rules")}
    plain = {"summary": "", **given}
    open_line_up = plain.pop(_OPEN_LINE_UP, False)
    _refuse([*_misplaced(plain, open_line_up), *islice(misshapen(plain, ruleset.rulebook), MOST_FAULTS_TOLD + 1)])
    _credit_the_club(ruleset, plain)
    mission = read_mission(_tidied({**plain, "ours": open_line_up, "club": True}), ruleset.rulebook)
    _refuse(library.faults(ruleset, mission))
    return ruleset, library.as_stored(ruleset, mission)


def _misplaced(plain: dict[str, Any], open_line_up: object) -> Iterator[Fault]:
    for name in sorted(plain.keys() & _PROVENANCE):
        yield Fault((name,), "There is no such member here. Take it out.")
    if not isinstance(open_line_up, bool):
        yield Fault((_OPEN_LINE_UP,), "It must be true or false.")


def _tidied(plain: Any) -> Any:
    """With 3.0 as 3, Windows' line ends as any others, and a pasted tab as a space."""
    if isinstance(plain, dict):
        return {name: _tidied(value) for name, value in plain.items()}
    if isinstance(plain, list):
        return [_tidied(item) for item in plain]
    if isinstance(plain, float) and plain.is_integer():
        return int(plain)
    return plain.replace("\r\n", "\n").replace("\t", " ") if isinstance(plain, str) else plain


def _credit_the_club(ruleset: RuleSet, plain: dict[str, Any]) -> None:
    """Mark as the club's any VP that no built-in mission gives, whatever source the file claims for them."""
    built_in = [found for each in ruleset.missions for found in _figures(plain_mission(each, ruleset.rulebook))]
    for what, figure in _figures(plain):
        if (what, figure) not in built_in:
            figure["source"] = Source.CLUB.value


def _figures(plain: Any, what: tuple[object, ...] = ()) -> Iterator[tuple[object, dict[str, Any]]]:
    """Each sourced figure, with what it is for: a bonus's key, an award's title, or a type and its rung."""
    if isinstance(plain, list):
        for place, item in enumerate(plain):
            yield from _figures(item, (*what, place))
    elif isinstance(plain, dict) and plain.keys() == {"value", "source"}:
        yield what, plain
    elif isinstance(plain, dict):
        for value in plain.values():
            yield from _figures(value, (plain.get("key") or plain.get("type") or plain.get("title"),))
