"""Made-up games with a story to tell."""

from companion.ledger import posting
from companion.ledger.posting import Crew
from tests.views.test_debrief import a_kill, ended, stored

CREWS = {1: Crew("Ann", "Blue"), 2: Crew("Bo", "Red"), 3: Crew("Bo", "Pink")}


def posted_from_the_radar(campaign):
    """A game of two turns in which Ann's Blue downs Bo's Red, and its result."""
    play = stored(ended(a_kill()))
    return play, posting.post_game(play.id, campaign, CREWS, by="Ada")
