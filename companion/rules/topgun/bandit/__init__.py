"""The bandit's mind. `seat.decide` is the way in for a game, and `duel.choose` for the lookup."""
