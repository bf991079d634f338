"""Works on a club restored from packed-markers.kneeboard, in a process of its own.

Version 0.1.0 wrote that backup, which never changes. Its four made-up games stop with a noted weather, two bombs in the
air, chits to draw and a loop half flown: the markers whose text held several fields.
"""

import json
import os

import django


def state_of(game):
    from companion.play import store

    table = store.load(store.find_game(game.id))
    held = [table.details, *(plane.details for plane in table.planes), table.attempts]
    return [repr(item) for mapping in held for item in mapping.values()]


def undone_and_redone():
    """For each game: its typed state as restored, with every action undone, and with all of them redone."""
    from companion.models import Game
    from companion.play import undo

    found = {}
    for game in Game.objects.all():
        found[game.rules] = [state_of(game)]
        for step in (undo.undo, undo.redo):
            for _ in range(game.log.filter(kind="action").count()):
                step(game.id, 1)
            found[game.rules].append(state_of(game))
    return found


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "companion.settings"
    django.setup()
    print(json.dumps(undone_and_redone()))
