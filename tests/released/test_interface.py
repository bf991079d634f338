"""A program written against a release keeps working in this one."""

import json

import pytest

from tests.released.interface import HERE, commands, describe, routes

RELEASES = sorted(HERE.glob("*.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)


def kept(release, section):
    return json.loads(release.read_text("utf-8"))[section]


def name_of(parameter):
    return parameter.strip(", =")


def still_taken(parameter, place, new):
    if parameter.startswith("*"):
        return any(each.count("*") == parameter.count("*") for each in new)
    successor = next((each for each in new if name_of(each) == name_of(parameter)), None)
    if successor is None or (parameter.endswith("=") and not successor.endswith("=")):
        return False
    return parameter.startswith(",") or (new.index(successor) == place and not successor.startswith(","))


def calls_still_work(old, new):
    """Whether every call that fitted the old parameters fits the new ones, with the same meaning."""
    known = {name_of(parameter) for parameter in old}
    added = [parameter for parameter in new if name_of(parameter) not in known]
    asks_no_more = all(parameter.endswith("=") or parameter.startswith("*") for parameter in added)
    return asks_no_more and all(still_taken(parameter, place, new) for place, parameter in enumerate(old))


def fault_in(old, new):
    if new is None:
        return "is gone"
    if "parameters" in old and not calls_still_work(old["parameters"], new.get("parameters", ["not callable"])):
        return f"took {old['parameters']}, and now takes {new.get('parameters')}"
    for aspect in ("unpacks", "value"):
        if aspect in old and old[aspect] != new.get(aspect):
            return f"was {old[aspect]}, and is now {new.get(aspect)}"
    return ""


def takes_all_it_did(old, new):
    keeps_choices = not new["choices"] or set(old["choices"]) <= set(new["choices"])
    return keeps_choices and new["values"] == old["values"] and (old["required"] or not new["required"])


@each_release
def test_every_released_route_is_still_there_under_its_name(release):
    today = routes()
    for pattern, name in kept(release, "routes").items():
        assert pattern in today
        assert name in (None, today[pattern]), pattern


@each_release
def test_every_released_command_takes_what_it_took_and_needs_no_more(release):
    today = commands()
    for command, old in kept(release, "commands").items():
        new = today[command]
        for flag, argument in old["flags"].items():
            assert takes_all_it_did(argument, new["flags"][flag]), (command, flag)
        for place, argument in enumerate(old["positional"]):
            assert takes_all_it_did(argument, new["positional"][place]), command
        added = [argument for flag, argument in new["flags"].items() if flag not in old["flags"]]
        added += new["positional"][len(old["positional"]) :]
        assert not any(argument["required"] for argument in added), command


@each_release
def test_every_released_python_name_is_still_there_with_its_arguments(release):
    faults = {name: fault_in(old, describe(name)) for name, old in kept(release, "python").items()}
    assert [f"{name} {fault}" for name, fault in faults.items() if fault] == []


@pytest.mark.parametrize(
    ("new", "works"),
    [
        (["table", "plane=", ", force=", "**more"], True),
        (["table", "plane=", "dice=", ", force=", "**choices"], True),
        (["table", "plane=", "force=", "**more"], True),
        (["view", "plane=", ", force=", "**more"], False),
        (["table", "plane", ", force=", "**more"], False),
        (["table", "dice=", "plane=", ", force=", "**more"], False),
        (["table", ", plane=", ", force=", "**more"], False),
        (["table", "plane=", ", force=", ", dice", "**more"], False),
        (["table", "plane=", ", force="], False),
    ],
)
def test_the_guard_tells_a_break_from_an_addition(new, works):
    assert calls_still_work(["table", "plane=", ", force=", "**more"], new) is works


def test_the_guard_notices_a_lost_name_and_a_longer_tuple():
    assert fault_in({}, describe("companion.rules.pieces:Marker.colour")) == "is gone"
    assert fault_in({"unpacks": ["key"]}, describe("companion.rules.pieces:Side"))
