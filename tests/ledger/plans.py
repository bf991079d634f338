"""A made-up campaign of the club's own, and short ways to fly it."""

import datetime

from companion.ledger import recording
from companion.ledger.book import read_book
from companion.ledger.campaigns import enlist
from companion.ledger.fixtures import open_next_mission
from companion.ledger.kinds import kind_of
from companion.ledger.plans import editing
from companion.ledger.plans.plan import END, WonBy
from companion.ledger.plans.storing import TEAM_KEYS
from companion.ledger.posting import post_game
from companion.ledger.recording import Signature
from companion.ledger.reports import Report, ReportedSortie, outcome_for
from companion.rulesets import RULESETS
from tests.cast import Play

HAWKS, OWLS = TEAM_KEYS
WHY = Signature("Ada", "A slip.")


def planned(rules, *missions, losses=False, won_by=WonBy.WINS, name="Border war"):
    """Bea flies Duchess for the Hawks, and Ivo flies Bear for the Owls."""
    campaign = editing.create(name, RULESETS[rules], "Hawks", "Owls")
    editing.set_terms(campaign, "Hawks", "Owls", won_by, losses)
    for key in missions:
        editing.add_step(campaign, key)
    enlist(campaign, "Bea", HAWKS, "Duchess")
    enlist(campaign, "Ivo", OWLS, "Bear")
    return campaign


def forked(**terms):
    """After the patrol the Hawks' win leads to 2, the Owls' to 3, and a draw ends it. Both lead to the patrol again."""
    campaign = planned("gnatz", "starter", "courier", "provocation", "starter", **terms)
    editing.set_step(campaign, 1, "blue", (2, 3, END))
    editing.set_step(campaign, 2, "blue", (4, 4, 4))
    editing.set_step(campaign, 4, "red", (END, END, END))
    return campaign


def paper(campaign, step, winner="", vp=(0, 0), lost=(0, 0)):
    """A report in which each team's pilot comes home, and it loses so many wingmen."""
    sorties = []
    for (team, player, pilot), points, losses in zip(
        (("Hawks", "Bea", "Duchess"), ("Owls", "Ivo", "Bear")), vp, lost, strict=True
    ):
        outcome = outcome_for(team, winner)
        sorties.append(ReportedSortie(team, outcome, player, pilot, "Jet", vp=points))
        sorties += [ReportedSortie(team, outcome, player, aircraft="Jet", fate="ejected")] * losses
    return Report(datetime.date(2026, 3, step), f"Step {step}", kind_of(campaign).ruleset.key, tuple(sorties))


def fly(campaign, step, winner="", **figures):
    return recording.enter(campaign, paper(campaign, step, winner, **figures), Signature())


def progress(campaign):
    return kind_of(campaign).progress(read_book(campaign))


def path(campaign):
    return [stage.number for stage in progress(campaign).stages]


class Opened(Play):
    """The campaign's next mission, as a game."""

    def __init__(self, campaign, **options):
        self.id = open_next_mission(campaign, **options).id
        self.ruleset, self.url, self._browsers = kind_of(campaign).ruleset, f"/games/{self.id}/", {}

    def names(self, side):
        return [plane.name for plane in self.table.planes_of(side)]

    def won_by(self, side):
        while not self.game.over:
            self.do("end", result=side)
        return post_game(self.id)
