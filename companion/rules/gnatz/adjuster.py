"""What follows when Adjust changes a jet's boxes or its status."""

from collections.abc import Iterable

from companion.rules.adjuster import Adjuster
from companion.rules.gnatz import damage, victory
from companion.rules.gnatz.charts import COMPONENTS
from companion.rules.gnatz.sheet import ALTITUDE, SKILL
from companion.rules.pieces import Plane
from companion.rules.questions import Ask
from companion.rules.table import Table


class GnatzAdjuster(Adjuster):
    shot = damage.SHOT
    causes = {"": "it was lost some other way"}
    vital_tracks = tuple(COMPONENTS)

    def wrecks(self, plane: Plane, track: str, value: int) -> bool:
        return value >= plane.tracks[track].capacity

    def fixed_options(self, table: Table, plane: Plane) -> Iterable[str]:
        """Those that are put right in a place of their own."""
        return (SKILL, ALTITUDE, "ecm")

    def last_attacker(self, table: Table, plane: Plane) -> int:
        return next((hit.target for hit in plane.marked(damage.HIT_BY)), 0)

    def follow_track(self, table: Table, plane: Plane, track: str, ask: Ask) -> Table:
        if track != "ecm":
            return table
        # A rematch starts from the set-up choices.
        return table.update(plane, options={**plane.options, track: plane.count(track)})

    def follow(self, before: Table, table: Table, plane: Plane) -> Table:
        return victory.reopen_if_not_fought_out(damage.note_damage(table, plane))
