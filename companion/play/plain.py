"""A mission, or a marker's details, as plain JSON and back."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from cattrs import Converter
from cattrs.cols import is_namedtuple, namedtuple_dict_structure_factory, namedtuple_dict_unstructure_factory
from cattrs.preconf.json import make_converter

from companion.rules.conditions import CONDITIONS, Condition
from companion.rules.loss import Credit
from companion.rules.missions import Mission, SpecialRule
from companion.rules.outcomes import OUTCOMES, Outcome
from companion.rules.rulebook import Rulebook

KIND = "kind"


def families(rulebook: Rulebook | None) -> Mapping[type, Iterable[Any]]:
    """The terms that come in several kinds, each with the classes that it may be."""
    return {Condition: CONDITIONS, Outcome: OUTCOMES, SpecialRule: rulebook.special_rules if rulebook else ()}


@cache
def _converter(rulebook: Rulebook | None = None) -> Converter:
    converter = make_converter(unstruct_collection_overrides={frozenset: sorted, tuple: list})
    converter.register_structure_hook_factory(is_namedtuple, namedtuple_dict_structure_factory)
    converter.register_unstructure_hook_factory(is_namedtuple, namedtuple_dict_unstructure_factory)
    for family, members in families(rulebook).items():
        _tell_apart_by_kind(converter, family, members)
    return converter


def _tell_apart_by_kind(converter: Converter, family: type, members: Iterable[Any]) -> None:
    by_kind = {member.kind: member for member in members}

    def write(value: Any) -> dict[str, Any]:
        return {KIND: value.kind, **converter.unstructure(value)}

    def read(plain: Mapping[str, Any], _: type) -> Any:
        members = {name: value for name, value in plain.items() if name != KIND}
        return converter.structure(members, by_kind[plain[KIND]])

    converter.register_unstructure_hook_func(lambda hint: hint is family, write)
    converter.register_structure_hook_func(lambda hint: hint is family, read)


def plain_mission(mission: Mission, rulebook: Rulebook) -> dict[str, Any]:
    plain: dict[str, Any] = _converter(rulebook).unstructure(mission, Mission)
    return plain


def read_mission(plain: Mapping[str, Any], rulebook: Rulebook) -> Mission:
    """A member that an older mission lacks takes today's default."""
    return _converter(rulebook).structure(plain, Mission)


def plain_details(details: object) -> dict[str, Any]:
    """Under the name of their class, as in {"Weather": {"seas": 1, ...}}."""
    return {type(details).__name__: _converter().unstructure(details)}


def read_details(plain: Mapping[str, Any], rulebook: Rulebook) -> object:
    ((name, members),) = plain.items()
    shapes = {shape.__name__: shape for shape in (Credit, *rulebook.details)}
    return _converter().structure(members, shapes[name])
