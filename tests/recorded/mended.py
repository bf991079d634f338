"""Faults of release 0.1.0 that its recorded games hold. A replay stops at the step where today's mend parts from it.

Each game's function is given the table before a step that now differs, and returns the fault, or nothing.
"""


def in_any_game(table, seat, action, choices):
    if action == "adjust":
        return "A correction left scores, boxes or fuel as they were."
    if action == "next" and any(each.on_paper for each in table.seats):
        return "A turn did not wait for the keeper of the seats on paper."
    return ""


def topgun(table, seat, action, choices):
    if action == "end" and any(plane.marker("choice") for plane in table.planes):
        return "Ending the game skipped damage that was still to be chosen."
    return ""


def gnatz(table, seat, action, choices):
    by_a_guest = not any(each.host for each in table.seats if each.number == seat)
    if action in ("moved", "fire") and by_a_guest and any(table.seat_of(plane).on_paper for plane in table.flying):
        return "Another phone's move passed over the jets on paper, or ended the turn, without their keeper."
    return ""


def squadron(table, seat, action, choices):
    if action in ("bomb", "torpedo", "fire") and {"level", "gap"} & set(choices):
        return "The levels given for an attack were forgotten, and were not checked against the sheets."
    if action == "start-up":
        return "Seats stayed ready though an aircraft had come back into the fight."
    return ""


def jetcopter(table, seat, action, choices):
    on_table = [plane for plane in table.planes if plane.status in ("flying", "landed")]
    if action in ("fly", "leave") and any(plane.marker("no driver") for plane in on_table):
        return "A jetcopter flew on with no driver."
    if action in ("fly", "leave", "finish", "end") and any(plane.marker("crash hits") for plane in on_table):
        return "The hits from a crash were never asked for."
    if action in ("finish", "end") and any(plane.destroyed and plane.count("cargo") for plane in table.planes):
        return "A wreck's cargo vanished."
    return ""


def reich(table, seat, action, choices):
    ending = action == "end" or (action == "next" and table.terms.ends_when.holds(table))
    if ending and any(debt.action == "write-off" for debt in table.rulebook.owed(table)):
        return "The game ended without asking about a gliding plane."
    return ""


BY_GAME = {"topgun": topgun, "gnatz": gnatz, "squadron": squadron, "jetcopter": jetcopter, "reich": reich}


def fault_at(rules, table, seat, action, choices):
    return in_any_game(table, seat, action, choices) or BY_GAME[rules](table, seat, action, choices)
