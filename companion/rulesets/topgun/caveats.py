"""What a test flight of a Top Gun mission leaves out."""

from collections.abc import Iterator

from companion.rules.table import Table
from companion.rules.topgun import sheet
from companion.rules.topgun.positions import where
from companion.rules.topgun.special_rules import PersonalPilots


def caveats(table: Table) -> Iterator[str]:
    mat = where.mat_of(table)
    yield f"Other set-ups. Every game starts from the usual places, on a mat of {mat.columns} by {mat.rows} hexes."
    yield (
        "Playing to the verdict. The bandit fights, escorts, withdraws and makes for edges that pay, "
        "but does not count VP or watch a turn limit."
    )
    if table.charts.on("terrain") and not mat.peaks:
        yield "Terrain that the players put down. The mission has none of its own."
    if any(plane.options.get("bombs") for plane in table.planes):
        yield "Bombs. They are carried and never dropped."
    if table.terms.rule_of(PersonalPilots):
        yield "The skill that the players' own pilots have earned. They fly as the mission lists them."
    if not sheet.on_deck(table) and any("fuel" in plane.tracks for plane in table.planes):
        yield "Fuel, which in the schools is only a reminder."
