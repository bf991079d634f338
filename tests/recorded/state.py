"""A table as plain values, read in the same way from the release that recorded a game and from today's engine."""

import hashlib
import json

# The release packed several fields into the text of these. What they hold shows in the play that follows.
PACKED = ("weather", "run-up", "chits", "bomb ")
# The kinds of marker and of record that each game has gained since, by its key.
NEW_KINDS = {
    "topgun": ("unflown",),
    "gnatz": ("lost", "fought out", "gaps given"),
    "squadron": ("start", "run", "gaps-told", "roll-told"),
    "jetcopter": ("crash hits", "driver died", "cargo gone", "cargo fell"),
    "reich": ("at-speed", "stalled", "escape"),
}


def new_kinds(table):
    return NEW_KINDS[table.rulebook.key] if hasattr(table, "rulebook") else ()


def markers(held, new):
    return sorted(
        [marker.kind, marker.target, marker.since, marker.value, "" if marker.kind.startswith(PACKED) else marker.text]
        for marker in held.values()
        if not marker.kind.startswith("roll:") and marker.kind not in new
    )


def sheet(plane, turn, new):
    records = (record for record in plane.records.values() if record.turn == turn and record.kind not in new)
    return {
        "name": plane.name,
        "seat": plane.seat,
        "state": [plane.status, plane.fate, plane.hidden],
        "tracks": plane.tracks,
        "markers": markers(plane.markers, new),
        "records": {record.kind: record for record in records},
    }


def result(table):
    """How the game stands: its verdict, its scores, and what became of each plane."""
    standing = {
        "turn": table.turn,
        "over": table.over,
        "winner": table.winner,
        "verdict": table.verdict,
        "scores": list(table.scores.values()),
        "planes": [[plane.name, plane.status, plane.fate] for plane in table.planes],
    }
    return json.loads(json.dumps(standing))


def fingerprint(table):
    """A few letters that change with anything on the table."""
    new = new_kinds(table)
    sheets = [sheet(plane, table.turn, new) for plane in table.planes]
    whole = [result(table), table.phase, markers(table.markers, new), sheets]
    return hashlib.sha256(json.dumps(whole, sort_keys=True).encode()).hexdigest()[:8]
