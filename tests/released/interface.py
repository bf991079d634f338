"""Lists what a program can rely on: routes, command flags, and public Python names with their arguments.

`python -m tests.released.interface VERSION` keeps today's in a file of that name. A kept file never changes.
"""

import ast
import dataclasses
import enum
import importlib
import inspect
import json
import os
import sys
from pathlib import Path

import django
from django.core.management import find_commands, load_command_class
from django.urls import get_resolver

import companion

HERE = Path(__file__).parent
PACKAGE = Path(companion.__file__).parent


def routes():
    """Each route's pattern, with its name."""
    return {str(route.pattern): route.name for route in get_resolver().url_patterns}


def commands():
    """For each command, its arguments by their flags. Those that go by position are listed in order."""
    found = {}
    for name in sorted(find_commands(str(PACKAGE / "management"))):
        actions = load_command_class("companion", name).create_parser("kneeboard", name)._actions
        found[name] = {
            "flags": {flag: _argument(action) for action in actions for flag in action.option_strings},
            "positional": [_argument(action) for action in actions if not action.option_strings],
        }
    return found


def _argument(action):
    return {"required": action.required, "values": action.nargs, "choices": sorted(map(str, action.choices or ()))}


def python_names():
    """What each module defines, and each of its classes, as "module:name.member"."""
    found = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        if "migrations" in parts:
            continue
        module = ".".join(part for part in parts if part != "__init__")
        for name in _defined_in(ast.parse(path.read_text("utf-8")).body):
            found[f"{module}:{name}"] = describe(f"{module}:{name}")
    return {name: shape for name, shape in found.items() if shape is not None}


def _defined_in(body):
    for node in body:
        for name in _names_bound_by(node):
            if name.startswith("_"):
                continue
            yield name
            if isinstance(node, ast.ClassDef):
                yield from (f"{name}.{member}" for member in _defined_in(node.body))


def _names_bound_by(node):
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.AnnAssign):
        return [node.target.id]
    if isinstance(node, ast.Assign):
        return [part.id for target in node.targets for part in ast.walk(target) if isinstance(part, ast.Name)]
    return []


def describe(address):
    """The shape of the thing at "module:name.member"; None if there is no such thing."""
    module, _, path = address.partition(":")
    try:
        thing = importlib.import_module(module)
    except ModuleNotFoundError:
        return None
    for name in path.split("."):
        if name in _instance_members(thing):
            return {}
        if not hasattr(thing, name):
            return None
        thing = getattr(thing, name)
    if isinstance(thing, enum.Enum):
        return {"value": thing.value}
    shape = {}
    if inspect.isclass(thing) and hasattr(thing, "_fields"):
        shape["unpacks"] = list(thing._fields)
    if _is_ours_to_call(thing):
        shape["parameters"] = [_parameter(each) for each in inspect.signature(thing).parameters.values()]
    return shape


def _instance_members(thing):
    """Those that a class declares but does not itself hold."""
    if not inspect.isclass(thing):
        return []
    fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    return [*fields, *getattr(thing, "declared_fields", ())]


def _is_ours_to_call(thing):
    if inspect.isclass(thing) and not issubclass(thing, enum.Enum):
        constructor = thing.__new__ if issubclass(thing, tuple) else thing.__init__
        return inspect.isfunction(constructor) and thing.__module__.startswith("companion")
    return inspect.isfunction(thing) or inspect.ismethod(thing)


def _parameter(parameter):
    """As "name", "name=" if it may be left out, "*name", "**name", or ", name" if it is given by keyword only."""
    prefixes = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**", parameter.KEYWORD_ONLY: ", "}
    optional = "" if parameter.default is parameter.empty else "="
    return prefixes.get(parameter.kind, "") + parameter.name + optional


def save(version):
    sections = {"routes": routes(), "commands": commands(), "python": python_names()}
    # One entry to a line, so that a search of the file shows all there is to know of a name.
    blocks = []
    for title, entries in sections.items():
        lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(shape)}" for name, shape in entries.items())
        blocks.append(f'"{title}": {{\n{lines}\n}}')
    with (HERE / f"{version}.json").open("x", encoding="utf-8") as file:
        file.write("{\n" + ",\n".join(blocks) + "\n}\n")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    save(sys.argv[1])
