"""Made-up games with a story to tell."""

from companion.ledger import posting, write_ups
from companion.ledger.league import enrolling, rounds
from companion.ledger.posting import Crew
from companion.ledger.write_ups import Writer
from tests.ledger.club import load
from tests.views.test_debrief import a_kill, ended, stored

CREWS = {1: Crew("Ann", "Blue"), 2: Crew("Bo", "Red"), 3: Crew("Bo", "Pink")}


def posted_from_the_radar(campaign, organiser="Ada"):
    """A game of two turns in which Ann's Blue downs Bo's Red, and its result."""
    play = stored(ended(a_kill()))
    return play, posting.post_game(play.id, campaign, CREWS, by=organiser)


def a_league(season, organiser):
    """A season with imported games and a Swiss round. Returns its game on the radar, and that game's result."""
    load(season, by=organiser)
    enrolling.enrol(season, ["Ann", "Bo", "Cy", "Dee", "Ewa"])
    rounds.draw_swiss(season)
    play, result = posted_from_the_radar(season, organiser)
    write_ups.save(season, result.pk, "Out of the sun.\n\nBo never saw her.", Writer(organiser=organiser))
    return play, result
