"""What a burst's quote says of the chits."""

from companion.rules.reich.gunnery import Burst, gunfire
from companion.rulesets import RULESETS


def test_a_quote_spells_out_the_chits_and_joins_rolls_that_draw_alike():
    quote = gunfire(Burst(range=0), RULESETS["reich"].charts)
    assert "1 blue and 1 red on 2–3; 2 red on a 4; 3 red on a 5; 1 blue and 3 red on a 6." in str(quote)
