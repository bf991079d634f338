"""The charts as this club plays them: the rules' own, with the club's edits laid over."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

from companion.models import AircraftType, ChartEdit, Club, SwitchDefault
from companion.models.game import new_token
from companion.play.frozen import FORMAT, freeze_figures, thaw_figures, with_types
from companion.play.writing import fetch, writing
from companion.rules.charts import AIRCRAFT, Charts, Figure, Row
from companion.rules.sources import Source
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet


def club_charts(ruleset: RuleSet) -> Charts:
    """The club's charts as they stand, for lookups, blank sheets and new games. A game has its own frozen copy."""
    return _charts_at(ruleset.key, club_revision())


def club_revision() -> str:
    """Return a token that changes with any of the club's figures, and whenever a backup is restored."""
    rows = fetch("SELECT revision FROM companion_club")
    return rows[0][0] if rows else ""


@lru_cache(maxsize=16)
def _charts_at(rules: str, revision: str) -> Charts:
    ruleset = RULESETS[rules]
    chosen = dict(SwitchDefault.objects.filter(rules=rules).values_list("switch", "on"))
    charts = ruleset.charts.with_switches(*(s.key for s in ruleset.switches if chosen.get(s.key, s.default)))
    edits: dict[str, dict[tuple[str, str], Figure]] = defaultdict(dict)
    for edit in ChartEdit.objects.filter(rules=rules):
        edits[edit.chart][edit.row, edit.column] = Figure(edit.value, Source.CLUB)
    for key in edits.keys() & charts.by_key.keys():
        charts = charts.with_chart(charts[key].with_figures(edits[key]))
    types = AircraftType.objects.filter(rules=rules).order_by("title")
    return charts.with_chart(with_types(charts[AIRCRAFT], map(type_row, types)))


def type_row(stored: AircraftType) -> Row:
    return Row(stored.key, stored.title, thaw_figures(stored.figures["figures"]))


def stored_figures(row: Row) -> dict[str, Any]:
    return {"format": FORMAT, "figures": freeze_figures(row.figures)}


def charts_changed() -> None:
    """Call in the transaction that changes any of the club's figures, so that every process drops its cache."""
    Club.objects.update_or_create(pk=1, defaults={"revision": new_token()})


def sync_aircraft_types() -> None:
    """Bring the stored aircraft rows up to date with the rules, keeping every figure that the club typed in."""
    stored = {(kind.rules, kind.key): kind for kind in AircraftType.objects.all()}
    stale = []
    for rules, ruleset in RULESETS.items():
        for row in ruleset.charts[AIRCRAFT]:
            kind = stored.get((rules, row.key))
            edits = {c: f for c, f in type_row(kind).figures.items() if f.source is Source.CLUB} if kind else {}
            figures = stored_figures(Row(row.key, row.title, {**row.figures, **edits}))
            if kind is None or (kind.title, kind.figures) != (row.title, figures):
                stale.append(AircraftType(rules=rules, key=row.key, title=row.title, figures=figures))
    if stale:
        with writing():
            AircraftType.objects.bulk_create(
                stale, update_conflicts=True, unique_fields=["rules", "key"], update_fields=["title", "figures"]
            )
            charts_changed()
