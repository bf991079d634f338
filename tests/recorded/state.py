"""A table as plain values, read in the same way from the release that recorded a game and from today's engine."""

import hashlib
import json

# The release packed several fields into the text of these. What they hold shows in the play that follows.
PACKED = ("weather", "run-up", "chits", "bomb ")


def markers(held):
    return sorted(
        [marker.kind, marker.target, marker.since, marker.value, "" if marker.kind.startswith(PACKED) else marker.text]
        for marker in held.values()
        if not marker.kind.startswith("roll:")
    )


def sheet(plane, turn):
    return {
        "name": plane.name,
        "seat": plane.seat,
        "state": [plane.status, plane.fate, plane.hidden],
        "tracks": plane.tracks,
        "markers": markers(plane.markers),
        "records": {record.kind: record for record in plane.records.values() if record.turn == turn},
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
    whole = [result(table), table.phase, markers(table.markers), [sheet(plane, table.turn) for plane in table.planes]]
    return hashlib.sha256(json.dumps(whole, sort_keys=True).encode()).hexdigest()[:8]
