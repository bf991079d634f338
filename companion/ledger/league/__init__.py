"""A season's players, rounds and pairings."""
