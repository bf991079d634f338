"""In every phase of every game, what to do next is on a phone's screen without scrolling."""

import pytest

from companion.play.perform import Command, moment_of
from companion.rulesets import RULESETS
from tests.browser.games import ServedGame

MISSIONS = {"topgun": "cowboys-1"}
# Each button that glows, as whether a finger at its middle would land on it; and the dock's words for a wait.
NEXT = """() => { document.body.classList.remove("cooling");
  const within = (element) => { const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)); };
  const glows = (button) => getComputedStyle(button).backgroundColor === "rgb(242, 181, 68)";
  const loud = [...document.querySelectorAll("#board :is(button, .button)")].filter(glows);
  const told = document.querySelector(".dock .next");
  return { loud: loud.map(within), told: Boolean(told && within(told)),
           attacks: [...document.querySelectorAll(".dock .attack")].map(within) }; }"""


def owes(game, seat):
    """Whether the game cannot go on without this seat."""
    view = game.twin.view(seat)
    return view.scorekeeper or any(debt.plane and view.controls(debt.plane) for debt in view.rulebook.owed(view))


def check(game, phone, seat):
    game.show(phone, seat)
    where = f"seat {seat} at {moment_of(game.twin.table)}"
    for scroll in (0,) if game.twin.table.over else (0, 10_000):
        phone.page.evaluate("(down) => scrollTo(0, down)", scroll)
        seen = phone.page.evaluate(NEXT)
        assert all(seen["loud"] + seen["attacks"]), where
        assert seen["loud"] or (seen["told"] and not owes(game, seat)), where


@pytest.mark.parametrize("rules", RULESETS)
def test_the_next_action_is_on_screen_in_every_phase(new_phone, server, rules):
    phone, phases = new_phone(), set()
    mission = MISSIONS.get(rules) or RULESETS[rules].missions[0].key
    for phones in (0, 1):
        game, seen = ServedGame(server, rules, mission, phones, seed=1), set()
        while True:
            table = game.twin.table
            # Each phase is looked at once with nothing owed, and once with something.
            state = ("over" if table.over else table.phase, not table.over and any(table.rulebook.owed(table)))
            if state not in seen:
                seen.add(state)
                for seat in game.players:
                    check(game, phone, seat)
            if table.over:
                break
            game.step()
        phases |= {phase for phase, _ in seen}
    # Only the radar has a set-up phase.
    assert phases >= {"over", *RULESETS[rules].phases} - {"set-up"}


@pytest.mark.parametrize("phones", [0, 1])
def test_the_radar_never_pushes_the_next_action_off_the_screen(phone, server, phones):
    game = ServedGame(server, "topgun", "cowboys-1", phones, radar=True)
    check(game, phone, 1)
    phone.sees("Set-up", ".status")
    for seat in game.players:
        game.perform(seat, Command("next"))
    check(game, phone, 1)
    for plane in game.twin.table.planes:
        game.perform(plane.seat, Command("plot", plane.number, {"code": "5-6" if plane.side == "soviet" else "5-4"}))
    if phones:
        game.perform(1, Command("next"))
    check(game, phone, 1)


def test_with_eight_planes_fire_is_beside_ready(phone, server):
    game = ServedGame(server, "topgun", "cowboys-2", phones=1)
    while game.twin.table.phase == "plot":
        game.step(avoid=["tail"])
    game.show(phone, 1)
    assert phone.page.evaluate(NEXT) == {"loud": [True], "told": True, "attacks": [True]}
    phone.tap("Fire", ".dock")
    phone.check("attackers")
    phone.tap("#attack-declare-8")
    phone.sees("F-18 D", "#sheet-title")
